"""The page of the user's house rules."""
