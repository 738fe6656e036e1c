"""A moment of decision, and the two kinds of move."""

from collections.abc import Iterable
from dataclasses import dataclass

from ..errors import IllegalError, MalformedError, quoted
from .boxes import Box
from .card import Card, Entry
from .dice import Dice, contains, every_die, ordered, read_faces, read_hand, spaced, sub_holds


@dataclass(frozen=True)
class Hold:
    """The move that keeps these dice, sorted, and rolls the rest."""

    dice: Dice


@dataclass(frozen=True)
class Score:
    """The move that fills the box with this name."""

    box: str


Move = Hold | Score

_EVERY_ROLL = -1


@dataclass(frozen=True)
class Position:
    """A card, sorted dice and the rolls left; before a turn's first roll, no dice and every roll."""

    card: Card
    dice: Dice = ()
    rolls_left: int = _EVERY_ROLL

    def __post_init__(self) -> None:
        if self.rolls_left == _EVERY_ROLL:
            object.__setattr__(self, "rolls_left", self.card.rules.rolls)

    @classmethod
    def of(
        cls,
        dice: str | Iterable[int] | None = None,
        *,
        rolls_left: int | None = None,
        card: Card | None = None,
    ) -> "Position":
        """Return a checked position, by default on an empty official card and after the first roll."""
        card = card or Card.of()
        if dice is None:
            return cls(card)
        hand = ordered(read_hand(dice, card.rules.dice))
        most = card.rules.rolls - 1
        if rolls_left is None:
            rolls_left = most
        if rolls_left not in range(most + 1):
            possible = {0: "no", 1: "0 or 1", 2: "0, 1 or 2"}.get(most, f"0 to {most}")
            raise IllegalError(f"with dice on the table {possible} rolls are left, not {rolls_left}")
        if not card.open:
            raise IllegalError("every box is filled, so there is nothing left to play")
        return cls(card, hand, rolls_left)

    @property
    def is_first_roll(self) -> bool:
        return self.rolls_left == self.card.rules.rolls - 1

    def entries(self) -> dict[str, Entry]:
        """Return what the dice would earn in each legal box."""
        return self.card.entries_for(self.dice, self.is_first_roll) if self.dice else {}

    def entry(self, box: Box) -> Entry:
        """Return what the dice would earn in a box. One that they may not go in is refused."""
        return self.card.entry(box, self.dice, self.is_first_roll)

    def moves(self) -> list[Move]:
        boxes = self.card.legal_boxes(self.dice) if self.dice else ()
        return [*(Score(box.name) for box in boxes), *map(Hold, self.holds())]

    def legal(self, move: Move) -> Move:
        """Return the move as `moves` spells it; one that may not be made is refused with the reason."""
        if not isinstance(move, Move):
            raise MalformedError(f"a move is a Hold or a Score, not {quoted(move)}")
        if not self.dice:
            raise IllegalError("there is no move to choose before the dice are rolled")
        if isinstance(move, Score):
            box = self.card.rules.box(move.box)
            if refusal := self.card.refusal(box, self.dice):
                raise IllegalError(refusal)
            return Score(box.name)
        hold = ordered(read_faces(move.dice, len(self.dice)))
        if not self.rolls_left:
            raise IllegalError("no rolls are left, so a box must be scored")
        if not contains(self.dice, hold):
            raise IllegalError(f"the dice {spaced(self.dice)} do not include {spaced(hold)}")
        if hold == self.dice:
            raise IllegalError(f"holding {every_die(len(hold))} is no move; score a box")
        return Hold(hold)

    def kept(self, move: Move) -> Dice:
        """Return the dice that a move does not roll."""
        return move.dice if isinstance(move, Hold) else self.dice

    def holds(self) -> list[Dice]:
        """Return the legal holds. Keeping all the dice is no move: scoring is."""
        if not self.dice or not self.rolls_left:
            return []
        return [hold for hold in sub_holds(self.dice) if hold != self.dice]
