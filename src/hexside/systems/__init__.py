"""The game systems. Only the catalog imports one."""
