"""A game: a set-up and its events. A move gives a new game, so resuming, undoing and reviewing are replay."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from ..errors import IllegalError
from ..rules.boxes import Box
from ..rules.card import Card, Entry
from ..rules.dice import FACES, Dice, contains, dice_in_words, every_die, ordered, places, spaced
from ..rules.position import Hold, Move, Position, Score
from ..rules.rule_sets import Rules
from ..rules.sheet import Sheet, written_entry
from .events import (
    NO_NOTE,
    Copied,
    Ended,
    Event,
    Joined,
    Left,
    Note,
    Passed,
    Played,
    Returned,
    Rolled,
    Scored,
    Skipped,
    Written,
)
from .seats import BOT_MARK, Seat
from .setup import Setup, Start, seeded_faces


class Turn(NamedTuple):
    """A turn that has been played."""

    seat: int
    box: Box
    entry: Entry
    dice: Dice
    """The last dice of the turn. They are empty if only the points were written down."""


class Standing(NamedTuple):
    seat: int
    place: int
    """The place from 1. Equal scores share a place."""
    score: int
    """The score with any head start."""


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
    waiting: Mapping[int, frozenset[int]] = field(default_factory=dict, compare=False)
    """The seats that were skipped, each with those who are to play before it does."""
    paused: Mapping[int, tuple[Dice, int]] = field(default_factory=dict, compare=False)
    """The dice and the rolls left of each seat that was skipped in the middle of its turn."""
    last_undoable: int | None = field(default=None, compare=False)
    """The index of the latest event that was neither a bot's move nor a mere passing of the turn."""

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
        """The seats as they are now. `setup.seats` has the people whom bots stand in for."""
        return tuple(
            Seat(f"{seat.name} {BOT_MARK}", self.left[at], handicap=seat.handicap)
            if self.left.get(at)
            else seat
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

    @cached_property
    def racing_cards(self) -> tuple[Card, ...]:
        """The cards with their head starts in their scores, as they count for the win."""
        pairs = zip(self.cards, self.setup.seats, strict=False)
        return tuple(
            replace(card, score=card.score + seat.handicap) if seat.handicap else card for card, seat in pairs
        )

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
        """Whether the game was played to the last box."""
        return not self.card.open

    def standings(self) -> list[Standing]:
        """Return every seat, the best first. Seats that were left empty come last."""
        ranks = [(at not in self.playing, -card.score) for at, card in enumerate(self.racing_cards)]
        order = sorted(ranks)
        seats = sorted(range(len(ranks)), key=ranks.__getitem__)
        return [Standing(at, order.index(ranks[at]) + 1, -ranks[at][1]) for at in seats]

    @property
    def leaders(self) -> tuple[int, ...]:
        return tuple(each.seat for each in self.standings() if each.place == 1)

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that have won. There are none unless the game is finished."""
        return self.leaders if self.finished else ()

    def own_cards(self) -> list[Card]:
        """Return the cards that the player to move has had, the present one first."""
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
        return self.position.entry(self.rules.box(box))

    def check(self, move: Move) -> None:
        if isinstance(move, Hold):
            self.check_roll(move.dice)
        else:
            self.check_score(move.box)

    def play(self, event: Event) -> "Game":
        """Return the game after an event, which is checked against the rules."""
        self.check_going()
        is_incidental = isinstance(event, Passed) or (self.seat.bot and isinstance(event, Played))
        last_undoable = self.last_undoable if is_incidental else len(self.events)
        return replace(self._after(event), events=(*self.events, event), last_undoable=last_undoable)

    def _after(self, event: Event) -> "Game":
        match event:
            case Rolled(dice, kept):
                self.check_roll(kept)
                if len(dice) != self.rules.dice:
                    raise IllegalError(f"a hand is {dice_in_words(self.rules.dice)}, not {len(dice)}")
                if not set(dice) <= set(FACES):
                    raise IllegalError(f"a die shows 1 to {FACES[-1]}, so {spaced(dice)} cannot be rolled")
                if kept and not contains(dice, kept):
                    raise IllegalError(f"{spaced(kept)} was kept, but is not among {spaced(dice)}")
                return replace(self, dice=dice, rolls_left=self.rolls_left - 1)
            case Scored(box):
                return self._filled(event, self.check_score(box), self.dice)
            case Written(box, points, extra):
                if not self.setup.has_real_dice:
                    raise IllegalError("the program rolls the dice in this game, so they decide the points")
                return self._filled(event, written_entry(self.card, self.rules.box(box), points, extra), ())
            case Copied(sheet):
                if not self.setup.kind.paper or self.sheets[self.to_move].points or sheet.card.open:
                    raise IllegalError("only a full paper card can be copied, onto a blank one")
                return replace(self, sheets=self._with_sheet(sheet))._next_turn()
            case Left():
                return self._after_leaving(event)
            case Joined():
                if len(self.sheets) == len(self.setup.seats):
                    raise IllegalError("no latecomer is waiting for a seat")
                return replace(self, sheets=(*self.sheets, Game.replay(self.setup).sheets[0]))._reseated()
            case Returned(seat):
                if seat not in self.left:
                    raise IllegalError("that player has not left")
                return replace(
                    self, left={at: bot for at, bot in self.left.items() if at != seat}
                )._reseated()
            case Skipped():
                return self._after_skipping()
            case Passed(seat):
                return self._after_passing(seat)
            case Ended():
                return replace(self, dice=(), rolls_left=self.rules.rolls)

    def _with_sheet(self, sheet: Sheet) -> tuple[Sheet, ...]:
        return (*self.sheets[: self.to_move], sheet, *self.sheets[self.to_move + 1 :])

    def _filled(self, event: Scored | Written, entry: Entry, dice: Dice) -> "Game":
        box = self.rules.box(event.box)
        sheets = self._with_sheet(self.sheets[self.to_move].after(box, entry))
        turns = (*self.turns, Turn(self.to_move, box, entry, dice))
        waiting = {at: others - {self.to_move} for at, others in self.waiting.items()}
        return replace(self, sheets=sheets, turns=turns, waiting=waiting)._next_turn()

    def _next_turn(self) -> "Game":
        """Give the turn to the first seat with the most open boxes, so that one that is behind catches up."""
        due = {at for at in self.playing if self.sheets[at].card.open}
        waiting = {at: others & due for at, others in self.waiting.items() if others & due}
        to_move = max(
            (at for at in self.playing if at not in waiting), key=lambda at: len(self.cards[at].open)
        )
        return replace(self, waiting=waiting)._with_turn_at(to_move)

    def _with_turn_at(self, seat: int) -> "Game":
        """Give a seat the turn. One that was broken off in the middle goes on from where it stood."""
        paused = dict(self.paused)
        dice, rolls_left = paused.pop(seat, ((), self.rules.rolls))
        return replace(self, to_move=seat, dice=dice, rolls_left=rolls_left, paused=paused)

    def _reseated(self) -> "Game":
        """Carry on after a change of seats. A turn that has begun goes on, unless its seat is now empty."""
        return self if self.dice and self.to_move in self.playing else self._next_turn()

    def _after_skipping(self) -> "Game":
        others = frozenset(at for at in self.playing if self.cards[at].open) - {self.to_move, *self.waiting}
        if not others:
            raise IllegalError("nobody else has a turn to play meanwhile")
        # Whoever was waiting for this seat now waits for the same players as it does.
        waiting = {at: (before - {self.to_move}) or others for at, before in self.waiting.items()}
        paused = {**self.paused, self.to_move: (self.dice, self.rolls_left)}
        return replace(self, waiting={**waiting, self.to_move: others}, paused=paused)._next_turn()

    def _after_passing(self, seat: int) -> "Game":
        if not self.setup.has_real_dice:
            raise IllegalError("the program rolls the dice in this game, so the turns go in order")
        if seat not in self.playing or not self.cards[seat].open:
            raise IllegalError("that card has no box left to fill")
        waiting = {at: others for at, others in self.waiting.items() if at != seat}
        paused = {**self.paused, self.to_move: (self.dice, self.rolls_left)} if self.dice else self.paused
        return replace(self, waiting=waiting, paused=paused)._with_turn_at(seat)

    def _after_leaving(self, event: Left) -> "Game":
        if event.seat not in self.playing:
            raise IllegalError("that player is not in the game")
        if not self.cards[event.seat].open:
            raise IllegalError("that card is full, so its score stands")
        if event.bot and self.seats[event.seat].bot:
            raise IllegalError("a bot has that seat already")
        if not event.bot and len(self.playing) == 1:
            raise IllegalError("nobody would be left to play; end the game instead")
        return replace(self, left={**self.left, event.seat: event.bot})._reseated()

    def kept(self, held: frozenset[int]) -> Dice:
        return ordered(self.dice[at] for at in held)

    def waiting_faces(self) -> Dice:
        """Return the faces that the seed has for the next roll."""
        number = self.rules.rolls - self.rolls_left + 1
        return seeded_faces(
            self.setup.seed, self.setup.dice_of + self.to_move, self.turn_number, number, self.rules.dice
        )

    def roll(self, held: frozenset[int], note: Note = NO_NOTE, fallen: Dice | None = None) -> "Game":
        """Roll the dice that are not in the held places, or put real dice that have `fallen` there."""
        fresh = iter(self.waiting_faces() if fallen is None else fallen)
        dice = tuple(self.dice[at] if at in held else next(fresh) for at in range(self.rules.dice))
        return self.play(Rolled(dice, self.kept(held), note))

    def move(self, move: Move, note: Note = NO_NOTE) -> "Game":
        """Return the game after a move, with the seed's dice if it is a hold."""
        if isinstance(move, Score):
            return self.play(Scored(move.box, note))
        self.check_roll(move.dice)
        return self.roll(places(self.dice, move.dice), note)

    def steps(self) -> Iterator[tuple["Game", Event]]:
        """Yield each event, with the game as it stood before it."""
        game = Game.replay(self.setup)
        for event in self.events:
            yield game, event
            game = game.play(event)

    def undo_step(self) -> int:
        """Return the index of the event that an undo would take back."""
        if self.last_undoable is None:
            raise IllegalError("there is nothing to undo")
        event, *since = self.events[self.last_undoable :]
        if isinstance(event, Copied):
            raise IllegalError("a paper card has no turns to undo; correct its boxes instead")
        # Rolls that a bot made after a change of seats could become a person's.
        taken = [event] if isinstance(event, Played) else since
        if not self.setup.has_real_dice and any(isinstance(each, Rolled) for each in taken):
            raise IllegalError("a roll cannot be undone")
        return self.last_undoable

    @cached_property
    def can_undo(self) -> bool:
        try:
            self.undo_step()
        except IllegalError:
            return False
        return True

    def undone(self) -> "Game":
        """Return the game before the last thing that a person did; bots' moves since then go too."""
        step, setup = self.undo_step(), self.setup
        if isinstance(self.events[step], Joined):
            setup = replace(setup, seats=setup.seats[:-1], late=setup.late - 1)
        return Game.replay(setup, self.events[:step])

    def with_seat(self, at: int, seat: Seat) -> "Game":
        seats = (*self.setup.seats[:at], seat, *self.setup.seats[at + 1 :])
        return self.with_setup(seats=seats)

    def with_setup(self, **changes: Any) -> "Game":
        """Return the game with changes to its set-up, of a kind that needs no replay."""
        return replace(self, setup=replace(self.setup, **changes))


FIRST_ROLL = Hold(())
