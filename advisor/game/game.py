"""Seats and events. A move gives a new game, so resuming, undoing and reviewing are all replay."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from hashlib import sha256
from typing import Literal, NamedTuple

from ..errors import IllegalError
from ..rules.card import Card, Entry
from ..rules.dice import DICE, ROLLS, Dice, contains, ordered, places, spaced
from ..rules.position import Hold, Move, Position, Score
from ..rules.rule_sets import Box, Rules
from ..rules.sheet import Sheet
from .seats import Seat

Goal = int | Literal["win"] | None
"""A target score, the win, or (None) the most points."""

MODES = ("ordinary", "seeded", "daily", "real-dice", "study")


@dataclass(frozen=True)
class Note:
    """How a move came about, which the review needs to grade it fairly."""

    hint: bool = False
    first_try: Move | None = None
    goal: Goal = None
    best_for_goal: bool = False


NO_NOTE = Note()


@dataclass(frozen=True)
class Rolled:
    dice: Dice
    """All five, in the order they lie."""
    kept: Dice | None = ()
    """None when real dice were typed in without saying which were kept."""
    note: Note = NO_NOTE


@dataclass(frozen=True)
class Scored:
    box: str
    note: Note = NO_NOTE


Event = Rolled | Scored


@dataclass(frozen=True)
class Start:
    """A position that was set up rather than played to."""

    sheet: Sheet
    dice: Dice = ()
    rolls_left: int = ROLLS

    @classmethod
    def of(cls, sheet: Sheet, dice: Dice, rolls_left: int) -> "Start":
        if not sheet.card.open:
            raise IllegalError("every box is filled, so there is nothing left to play")
        position = Position.of(dice or None, rolls_left=rolls_left, card=sheet.card)
        return cls(sheet, dice, position.rolls_left)


@dataclass(frozen=True)
class Setup:
    rules: Rules
    seats: tuple[Seat, ...]
    seed: str
    mode: str = "ordinary"
    start: Start | None = None
    rematch: int = 0
    """How many games this table has played before; the seats have moved round once for each."""


class Turn(NamedTuple):
    seat: int
    box: Box
    entry: Entry
    dice: Dice


def faces(seed: str, seat: int, turn: int, roll: int) -> Dice:
    """The faces waiting for a roll, of which it takes as many as it needs from the front.

    They follow from these four values alone, so quitting or undoing never buys new dice.
    """
    number = int.from_bytes(sha256(f"{seed}/{seat}/{turn}/{roll}".encode()).digest(), "big")
    return tuple(number // 6**place % 6 + 1 for place in range(DICE))


@dataclass(frozen=True)
class Game:
    """A set-up and its events; the other fields follow from those."""

    setup: Setup
    events: tuple[Event, ...]
    sheets: tuple[Sheet, ...] = field(compare=False)
    dice: Dice = field(default=(), compare=False)
    rolls_left: int = field(default=ROLLS, compare=False)
    turns: tuple[Turn, ...] = field(default=(), compare=False)

    @classmethod
    def replay(cls, setup: Setup, events: Iterable[Event] = ()) -> "Game":
        start = setup.start or Start(Sheet.blank(setup.rules))
        game = cls(setup, (), (start.sheet,) * len(setup.seats), start.dice, start.rolls_left)
        for event in events:
            game = game.play(event)
        return game

    @property
    def rules(self) -> Rules:
        return self.setup.rules

    @property
    def seats(self) -> tuple[Seat, ...]:
        return self.setup.seats

    @property
    def to_move(self) -> int:
        return len(self.turns) % len(self.seats)

    @property
    def seat(self) -> Seat:
        return self.seats[self.to_move]

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple(sheet.card for sheet in self.sheets)

    @property
    def card(self) -> Card:
        return self.sheets[self.to_move].card

    @property
    def rivals(self) -> tuple[Card, ...]:
        return tuple(card for at, card in enumerate(self.cards) if at != self.to_move)

    @property
    def position(self) -> Position:
        return Position(self.card, ordered(self.dice), self.rolls_left)

    @property
    def turn_number(self) -> int:
        return min(len(self.card.filled_boxes) + 1, len(self.rules.boxes))

    @property
    def over(self) -> bool:
        return not self.card.open

    @property
    def winners(self) -> tuple[int, ...]:
        best = max(card.score for card in self.cards)
        return tuple(at for at, card in enumerate(self.cards) if self.over and card.score == best)

    def own_cards(self) -> list[Card]:
        """The cards that the player to move has had, the present one first."""
        cards = [Game.replay(self.setup).card]
        for turn in self.turns[self.to_move :: len(self.seats)]:
            cards.append(cards[-1].after(turn.box, turn.entry))
        return cards[::-1]

    def check_hold(self) -> None:
        if not self.dice:
            raise IllegalError("the game is over" if self.over else "roll the dice before holding any")
        if not self.rolls_left:
            raise IllegalError("no rolls are left: choose a box")

    def check_roll(self, kept: Dice | None) -> None:
        if self.over:
            raise IllegalError("the game is over")
        if not self.rolls_left:
            raise IllegalError("no rolls are left: choose a box")
        if not self.dice and kept != ():
            raise IllegalError("nothing can be kept before the first roll")
        if kept and not contains(self.dice, kept):
            raise IllegalError(f"the dice {spaced(ordered(self.dice))} do not include {spaced(kept)}")
        if kept and len(kept) == DICE:
            raise IllegalError("all five dice are held: release one to roll, or choose a box")

    def check_score(self, box: str) -> Entry:
        if self.over:
            raise IllegalError("the game is over")
        if not self.dice:
            raise IllegalError("roll the dice before choosing a box")
        return self.card.entry(self.rules.box(box), self.dice)

    def check(self, move: Move) -> None:
        if isinstance(move, Hold):
            self.check_roll(move.dice)
        else:
            self.check_score(move.box)

    def play(self, event: Event) -> "Game":
        """The game after an event, which is checked against the rules."""
        events = (*self.events, event)
        if isinstance(event, Rolled):
            self.check_roll(event.kept)
            if event.kept and not contains(event.dice, event.kept):
                raise IllegalError(f"{spaced(event.kept)} was kept, but is not among {spaced(event.dice)}")
            return replace(self, events=events, dice=event.dice, rolls_left=self.rolls_left - 1)
        entry, box, at = self.check_score(event.box), self.rules.box(event.box), self.to_move
        sheets = (*self.sheets[:at], self.sheets[at].after(box, entry), *self.sheets[at + 1 :])
        return Game(self.setup, events, sheets, turns=(*self.turns, Turn(at, box, entry, self.dice)))

    def kept(self, held: frozenset[int]) -> Dice:
        return ordered(self.dice[at] for at in held)

    def roll(self, held: frozenset[int], note: Note = NO_NOTE, fallen: Dice | None = None) -> "Game":
        """Roll the dice that are not in the held places, or put real dice that have `fallen` there."""
        if fallen is None:
            fallen = faces(self.setup.seed, self.to_move, self.turn_number, ROLLS - self.rolls_left + 1)
        fresh = iter(fallen)
        dice = tuple(self.dice[at] if at in held else next(fresh) for at in range(DICE))
        return self.play(Rolled(dice, self.kept(held), note))

    def move(self, move: Move, note: Note = NO_NOTE) -> "Game":
        if isinstance(move, Score):
            return self.play(Scored(move.box, note))
        self.check_roll(move.dice)
        return self.roll(places(self.dice, move.dice), note)

    def steps(self) -> Iterator[tuple["Game", Event]]:
        """Each event, with the game as it stood before it."""
        game = Game.replay(self.setup)
        for event in self.events:
            yield game, event
            game = game.play(event)

    def undone(self) -> "Game":
        """The game before a person's last move; bots' moves since then go too."""
        for before, event in reversed(list(self.steps())):
            if before.seat.bot:
                continue
            if isinstance(event, Rolled) and self.setup.mode != "real-dice":
                raise IllegalError("a roll cannot be undone")
            return before
        raise IllegalError("there is nothing to undo")

    def with_seat(self, at: int, seat: Seat) -> "Game":
        seats = (*self.seats[:at], seat, *self.seats[at + 1 :])
        return replace(self, setup=replace(self.setup, seats=seats))


FIRST_ROLL = Hold(())
