"""From a person's orders to the engine's actions."""
