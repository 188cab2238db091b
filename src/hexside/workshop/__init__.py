"""What users make: their scenarios, figures and house rules."""
