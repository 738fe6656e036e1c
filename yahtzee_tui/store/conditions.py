"""Conditions that several queries share. `migrations` has the tables."""

from advisor.game.seats import DELETED
from advisor.game.setup import KINDS

TYPED = f"mode IN {tuple(mode for mode, kind in KINDS.items() if kind.typed)}"
STUDY = "mode = 'study'"
PERSON = f"bot IS NULL AND player NOT LIKE '{DELETED}%'"
"""Of a seat: someone who has records of their own."""
COUNTED = f"finished AND NOT ended_early AND NOT gone AND NOT {STUDY}"
"""Of a seat joined to its game: its score belongs in averages."""
