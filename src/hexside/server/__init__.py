"""HTTP, stored games and the browser client."""
