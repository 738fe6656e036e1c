"""What the coach and the first game's guide say about a move."""

from typing import TYPE_CHECKING

from advisor import Advice, Hold
from advisor.game.events import Note
from advisor.game.game import Game
from advisor.rules.dice import spaced
from advisor.rules.position import Move

from ..store import Store
from ..text.names import points_text

if TYPE_CHECKING:
    from advisor.learn.cures import Cure

_WORTH_A_WORD = 2
"""The cost in points from which the guide asks before all the dice are rolled again."""


def cure_of(store: Store, game: Game, move: Move) -> "Cure | None":
    """The rule that would have found the best move, for the mover's own page."""
    from advisor.learn.cures import cure_for  # The course is much to load, and few games need it.

    from ..store.learning import step_of

    return cure_for(game.position, move, step_of(store, game.seat.name, game.rules))


def verdict_on(cost: float | None, note: Note) -> str:
    """Only a first try without help is praised."""
    if cost:
        return f"Coach: that cost {points_text(cost)}."
    if cost is None or note.hint:
        return ""
    return "Coach: that is better." if note.first_try else "Coach: the best move."


def guides_question(advice: Advice, move: Move) -> str | None:
    """A newcomer who presses space twice has not meant to roll everything away."""
    best = advice.moves[0].move
    if move != Hold(()) or advice.of(move).cost < _WORTH_A_WORD:
        return None
    worth = f"{spaced(best.dice)} is worth holding" if isinstance(best, Hold) else "they are worth scoring"
    return f"No dice are held, and {worth}. Roll all five again?"
