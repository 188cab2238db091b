"""What the switches tell computer players."""
