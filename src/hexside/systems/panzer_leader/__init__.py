"""Panzer Leader, with PanzerBlitz as an edition of it."""
