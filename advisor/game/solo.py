"""One player's game, with nothing but what a program needs to step through it."""

import secrets
from dataclasses import dataclass, field

from ..errors import IllegalError
from ..rules.card import Card
from ..rules.dice import Dice, ordered
from ..rules.position import Hold, Move, Position
from ..rules.rule_sets import Rules
from .setup import seeded_faces


@dataclass(frozen=True)
class SoloGame:
    """A game that waits for its player's next move. Begin one with `SoloGame.of`."""

    position: Position
    """The position to move in, which has dice until the game is over."""
    _seed: str = field(repr=False)

    @classmethod
    def of(cls, rules: str | Rules = "yahtzee", *, seed: int | str | None = None) -> "SoloGame":
        """Begin a game, with its first roll made. A seed gives the same dice as in the app."""
        waiting = cls(Position(Card.of(rules)), secrets.token_hex() if seed is None else str(seed))
        return waiting._rolled(())

    @property
    def over(self) -> bool:
        return not self.position.card.open

    @property
    def score(self) -> int:
        return self.position.card.score

    def play(self, move: Move) -> "SoloGame":
        """Return the game after a move and the roll that follows it.

        An illegal move is refused with the reason.
        """
        if self.over:
            raise IllegalError("the game is over")
        card, move = self.position.card, self.position.legal(move)
        if isinstance(move, Hold):
            return self._rolled(move.dice)
        box = card.rules.box(move.box)
        scored = SoloGame(Position(card.after(box, self.position.entry(box))), self._seed)
        return scored if scored.over else scored._rolled(())

    def _rolled(self, hold: Dice) -> "SoloGame":
        card, rolls_left = self.position.card, self.position.rolls_left - 1
        rules = card.rules
        fallen = seeded_faces(
            self._seed, 0, len(card.filled_boxes) + 1, rules.rolls - rolls_left, rules.dice - len(hold)
        )
        return SoloGame(Position(card, ordered(hold + fallen), rolls_left), self._seed)
