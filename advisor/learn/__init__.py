"""What a player can learn from their games."""
