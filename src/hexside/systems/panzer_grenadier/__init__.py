"""Panzer Grenadier: its rules, switches, files, orders, display and computer player."""
