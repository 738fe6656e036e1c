"""Ranked moves, the reasons for them, and their wording."""
