"""A game as a set-up and its events, and the format that it is exported in."""
