"""Dice, boxes and cards: what may be played, and what it scores."""
