"""The parts of Company Dice."""
