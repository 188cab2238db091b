"""The lobby's quick battle."""
