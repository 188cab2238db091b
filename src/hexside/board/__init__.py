"""Hexes, maps, lines between hexes and cheapest paths. Knows no rules."""
