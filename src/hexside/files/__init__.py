"""Reading and writing what users keep: maps, scenarios, cases and records."""
