"""Before a game: its players, its rules, or a position to start from."""
