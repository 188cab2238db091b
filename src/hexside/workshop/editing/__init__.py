"""The scenario editor's work on files: from a file to a draft, and back."""
