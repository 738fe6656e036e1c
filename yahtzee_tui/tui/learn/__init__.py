"""Lessons, drills, puzzles and the review of a game."""
