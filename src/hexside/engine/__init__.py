"""Decisions, dice, events, switches, odds and victory. Knows no particular game."""
