"""Screens: what is on show, which keys it takes, and what they do."""
