"""The base rules, a module a chapter. They never name a switch."""
