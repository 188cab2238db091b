"""Orders, as people give them, and their expansion into the actions of the rules."""
