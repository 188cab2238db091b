"""An umpire's changes to the pieces."""
