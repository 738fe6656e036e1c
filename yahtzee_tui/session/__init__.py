"""A game in progress, whether on screen or in plain lines."""
