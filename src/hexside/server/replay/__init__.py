"""Going through a game again, and taking records in and out."""
