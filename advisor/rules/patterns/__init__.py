"""Patterns: what can be asked of a hand, as values, as text and in plain words."""
