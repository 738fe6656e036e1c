"""Conditions that several queries share. `migrations` has the tables."""

from advisor.game.seats import DELETED
from advisor.game.setup import KINDS

TYPED = f"mode IN {tuple(mode for mode, kind in KINDS.items() if kind.has_real_dice)}"
STUDY = "mode = 'study'"
PRIVATE_DICE = "mode IN ('ordinary', 'real-dice', 'scorepad')"
"""The condition that a game's seed was drawn at random, so that no other game has it."""
PERSON = f"bot IS NULL AND player NOT LIKE '{DELETED}%'"
"""The condition that a seat is someone who has records of their own."""
COUNTED = f"finished AND NOT ended_early AND NOT gone AND NOT {STUDY}"
"""The condition that a seat, joined to its game, has a score that belongs in averages."""
