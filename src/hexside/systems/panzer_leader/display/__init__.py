"""What the table shows: views, offers and previews."""
