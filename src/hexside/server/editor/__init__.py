"""The scenario editor's pages and requests."""
