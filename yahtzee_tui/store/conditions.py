"""Conditions that several queries share. `migrations` has the tables."""

from advisor.game.setup import KINDS

TYPED = f"mode IN {tuple(mode for mode, kind in KINDS.items() if kind.typed)}"
STUDY = "mode = 'study'"
COUNTED = f"finished AND NOT ended_early AND NOT gone AND NOT {STUDY}"
"""Of a seat joined to its game: its score belongs in averages."""
