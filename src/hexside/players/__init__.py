"""What a player is, the two yardstick players, and standing orders."""
