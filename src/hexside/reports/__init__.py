"""What the lab has found, as files to pass on."""
