"""The `doctrine` player."""
