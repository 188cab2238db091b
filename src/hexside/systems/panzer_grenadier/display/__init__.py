"""What the table shows of Panzer Grenadier, from one side's picture of the game."""
