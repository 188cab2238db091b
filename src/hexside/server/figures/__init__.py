"""The page of the user's own unit lists and charts."""
