"""Batches of games between computer players."""
