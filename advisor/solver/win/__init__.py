"""Chances of winning, and best play for the win."""
