"""A game: a set-up and its events. A move gives a new game, so resuming, undoing and reviewing are replay."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from ..errors import IllegalError
from ..rules.boxes import Box
from ..rules.card import Card, Entry
from ..rules.dice import FACES, Dice, contains, counted, every_die, ordered, places, spaced
from ..rules.position import Hold, Move, Position, Score
from ..rules.rule_sets import Rules
from ..rules.sheet import Sheet, written_entry
from .events import NO_NOTE, Copied, Ended, Event, Joined, Left, Note, Played, Rolled, Scored, Written
from .seats import Seat
from .setup import Setup, Start, faces


class Turn(NamedTuple):
    seat: int
    box: Box
    entry: Entry
    dice: Dice
    """Empty if only the points were written down."""


class Standing(NamedTuple):
    seat: int
    place: int
    """From 1. Equal scores share a place."""
    score: int


@dataclass(frozen=True)
class Game:
    """A set-up and its events; the other fields follow from those."""

    setup: Setup
    events: tuple[Event, ...]
    sheets: tuple[Sheet, ...] = field(compare=False)
    dice: Dice = field(compare=False)
    rolls_left: int = field(compare=False)
    turns: tuple[Turn, ...] = field(default=(), compare=False)
    to_move: int = field(default=0, compare=False)
    left: Mapping[int, str | None] = field(default_factory=dict, compare=False)
    """The seats whose players have gone, each with the kind of bot that took it, if one did."""
    last_deed: int | None = field(default=None, compare=False)
    """The index of the latest event that was not a bot's move."""

    @classmethod
    def replay(cls, setup: Setup, events: Iterable[Event] = ()) -> "Game":
        start = setup.start or Start(Sheet.blank(setup.rules), (), setup.rules.rolls)
        game = cls(setup, (), (start.sheet,) * (len(setup.seats) - setup.late), start.dice, start.rolls_left)
        for event in events:
            game = game.play(event)
        return game

    @property
    def rules(self) -> Rules:
        return self.setup.rules

    @cached_property
    def seats(self) -> tuple[Seat, ...]:
        """As they are now. `setup.seats` has the people whom bots stand in for."""
        return tuple(
            Seat(f"{seat.name} (bot)", self.left[at]) if self.left.get(at) else seat
            for at, seat in enumerate(self.setup.seats[: len(self.sheets)])
        )

    @cached_property
    def playing(self) -> tuple[int, ...]:
        """The seats that can still win: all but those left empty."""
        return tuple(at for at in range(len(self.sheets)) if at not in self.left or self.left[at])

    @property
    def seat(self) -> Seat:
        return self.seats[self.to_move]

    @cached_property
    def cards(self) -> tuple[Card, ...]:
        return tuple(sheet.card for sheet in self.sheets)

    @property
    def card(self) -> Card:
        return self.sheets[self.to_move].card

    @property
    def rivals(self) -> tuple[Card, ...]:
        return tuple(self.sheets[at].card for at in self.playing if at != self.to_move)

    @cached_property
    def position(self) -> Position:
        return Position(self.card, ordered(self.dice), self.rolls_left)

    @property
    def turn_number(self) -> int:
        return min(len(self.card.filled_boxes) + 1, len(self.rules.boxes))

    @property
    def has_rolls(self) -> bool:
        """Whether any dice were recorded, and so any move that could be graded."""
        return any(isinstance(event, Rolled) for event in self.events)

    @property
    def ended_early(self) -> bool:
        return bool(self.events) and isinstance(self.events[-1], Ended)

    @property
    def over(self) -> bool:
        return not self.card.open or self.ended_early

    @property
    def finished(self) -> bool:
        """Played to the last box."""
        return not self.card.open

    def standings(self) -> list[Standing]:
        """Every seat, the best first. Seats that were left empty come last."""
        ranks = [(at not in self.playing, -card.score) for at, card in enumerate(self.cards)]
        order = sorted(ranks)
        seats = sorted(range(len(ranks)), key=ranks.__getitem__)
        return [Standing(at, order.index(ranks[at]) + 1, self.cards[at].score) for at in seats]

    @property
    def leaders(self) -> tuple[int, ...]:
        return tuple(each.seat for each in self.standings() if each.place == 1)

    @property
    def winners(self) -> tuple[int, ...]:
        """Nobody, unless the game is finished."""
        return self.leaders if self.finished else ()

    def own_cards(self) -> list[Card]:
        """The cards that the player to move has had, the present one first."""
        cards = [Game.replay(self.setup).card]
        for turn in (turn for turn in self.turns if turn.seat == self.to_move):
            cards.append(cards[-1].after(turn.box, turn.entry))
        return cards[::-1]

    def check_going(self) -> None:
        if self.over:
            raise IllegalError("the game is over")

    def check_hold(self) -> None:
        self.check_going()
        if not self.dice:
            raise IllegalError("roll the dice before holding any")
        if not self.rolls_left:
            raise IllegalError("no rolls are left: choose a box")

    def check_roll(self, kept: Dice | None) -> None:
        self.check_going()
        if not self.rolls_left:
            raise IllegalError("no rolls are left: choose a box")
        if not self.dice and kept != ():
            raise IllegalError("nothing can be kept before the first roll")
        if kept and not contains(self.dice, kept):
            raise IllegalError(f"the dice {spaced(ordered(self.dice))} do not include {spaced(kept)}")
        if kept and len(kept) == self.rules.dice:
            held = f"{every_die(len(kept))} {'is' if len(kept) == 1 else 'are'} held"
            raise IllegalError(f"{held}: release one to roll, or choose a box")

    def check_score(self, box: str) -> Entry:
        self.check_going()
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
        self.check_going()
        by_bot = self.seat.bot and isinstance(event, Played)
        last_deed = self.last_deed if by_bot else len(self.events)
        return replace(self._after(event), events=(*self.events, event), last_deed=last_deed)

    def _after(self, event: Event) -> "Game":
        match event:
            case Rolled(dice, kept):
                self.check_roll(kept)
                if len(dice) != self.rules.dice:
                    raise IllegalError(f"a hand is {counted(self.rules.dice)}, not {len(dice)}")
                if not set(dice) <= set(FACES):
                    raise IllegalError(f"a die shows 1 to {FACES[-1]}, so {spaced(dice)} cannot be rolled")
                if kept and not contains(dice, kept):
                    raise IllegalError(f"{spaced(kept)} was kept, but is not among {spaced(dice)}")
                return replace(self, dice=dice, rolls_left=self.rolls_left - 1)
            case Scored(box):
                return self._filled(event, self.check_score(box), self.dice)
            case Written(box, points, extra):
                if not self.setup.typed:
                    raise IllegalError("the program rolls the dice in this game, so they decide the points")
                return self._filled(event, written_entry(self.card, self.rules.box(box), points, extra), ())
            case Copied(sheet):
                if not self.setup.kind.paper or self.sheets[self.to_move].points or sheet.card.open:
                    raise IllegalError("only a full paper card can be copied, onto a blank one")
                return self._next_turn(self._with_sheet(sheet), self.turns, self.left)
            case Left():
                return self._after_leaving(event)
            case Joined():
                if len(self.sheets) == len(self.setup.seats):
                    raise IllegalError("no latecomer is waiting for a seat")
                return self._reseated(event, (*self.sheets, Game.replay(self.setup).sheets[0]), self.left)
            case Ended():
                return replace(self, dice=(), rolls_left=self.rules.rolls)

    def _with_sheet(self, sheet: Sheet) -> tuple[Sheet, ...]:
        return (*self.sheets[: self.to_move], sheet, *self.sheets[self.to_move + 1 :])

    def _filled(self, event: Scored | Written, entry: Entry, dice: Dice) -> "Game":
        box = self.rules.box(event.box)
        sheets = self._with_sheet(self.sheets[self.to_move].after(box, entry))
        return self._next_turn(sheets, (*self.turns, Turn(self.to_move, box, entry, dice)), self.left)

    def _next_turn(
        self, sheets: tuple[Sheet, ...], turns: tuple[Turn, ...], left: Mapping[int, str | None]
    ) -> "Game":
        """It goes to the first seat with the most open boxes, so a latecomer catches up."""
        playing = (at for at in range(len(sheets)) if at not in left or left[at])
        to_move = max(playing, key=lambda at: len(sheets[at].card.open))
        return Game(self.setup, self.events, sheets, (), self.rules.rolls, turns, to_move, left)

    def _reseated(self, event: Event, sheets: tuple[Sheet, ...], left: Mapping[int, str | None]) -> "Game":
        """A turn that has begun goes on, unless its seat is now empty."""
        if self.dice and event != Left(self.to_move):
            return replace(self, sheets=sheets, left=left)
        return self._next_turn(sheets, self.turns, left)

    def _after_leaving(self, event: Left) -> "Game":
        if event.seat not in self.playing:
            raise IllegalError("that player is not in the game")
        if not self.cards[event.seat].open:
            raise IllegalError("that card is full, so its score stands")
        if event.bot and self.seats[event.seat].bot:
            raise IllegalError("a bot has that seat already")
        if not event.bot and len(self.playing) == 1:
            raise IllegalError("nobody would be left to play; end the game instead")
        return self._reseated(event, self.sheets, {**self.left, event.seat: event.bot})

    def kept(self, held: frozenset[int]) -> Dice:
        return ordered(self.dice[at] for at in held)

    def waiting_faces(self) -> Dice:
        """The faces that the seed has for the next roll."""
        number = self.rules.rolls - self.rolls_left + 1
        return faces(self.setup.seed, self.to_move, self.turn_number, number, self.rules.dice)

    def roll(self, held: frozenset[int], note: Note = NO_NOTE, fallen: Dice | None = None) -> "Game":
        """Roll the dice that are not in the held places, or put real dice that have `fallen` there."""
        fresh = iter(self.waiting_faces() if fallen is None else fallen)
        dice = tuple(self.dice[at] if at in held else next(fresh) for at in range(self.rules.dice))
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

    def undo_step(self) -> int:
        """The index of the event that an undo would take back."""
        if self.last_deed is None:
            raise IllegalError("there is nothing to undo")
        event, *since = self.events[self.last_deed :]
        if isinstance(event, Copied):
            raise IllegalError("a paper card has no turns to undo; correct its boxes instead")
        # Rolls that a bot made after a change of seats could become a person's.
        taken = [event] if isinstance(event, Played) else since
        if not self.setup.typed and any(isinstance(each, Rolled) for each in taken):
            raise IllegalError("a roll cannot be undone")
        return self.last_deed

    def undone(self) -> "Game":
        """The game before the last thing that a person did; bots' moves since then go too."""
        step, setup = self.undo_step(), self.setup
        if isinstance(self.events[step], Joined):
            setup = replace(setup, seats=setup.seats[:-1], late=setup.late - 1)
        return Game.replay(setup, self.events[:step])

    def with_seat(self, at: int, seat: Seat) -> "Game":
        seats = (*self.setup.seats[:at], seat, *self.setup.seats[at + 1 :])
        return replace(self, setup=replace(self.setup, seats=seats))


FIRST_ROLL = Hold(())
