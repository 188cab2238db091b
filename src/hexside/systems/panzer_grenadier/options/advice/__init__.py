"""What the switches tell computer players. Nothing here is a rule. Worth is counted in steps."""
