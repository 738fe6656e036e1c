"""A bot's moves at the table."""

from advisor.advice.plans import Plan
from advisor.bots.players import play_bot
from advisor.game.game import Rolled
from advisor.rules.dice import places

from ..store.games import Saved


def move_bot(saved: Saved, plan: Plan | None) -> None:
    """One move. The dice that the bot kept stay marked as held, for people to see."""
    before = saved.game
    saved.game = play_bot(before, before.seat.bot or "perfect", plan)
    event = saved.game.events[-1]
    saved.held = places(before.dice, event.kept or ()) if isinstance(event, Rolled) else frozenset()
