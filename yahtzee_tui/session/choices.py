"""What a player can choose from before sending a command: a box's points, where an entry goes, a goal."""

from collections.abc import Iterable
from contextlib import suppress

from advisor import IllegalError
from advisor.advice.plans import win_method
from advisor.game import corrections
from advisor.game.events import Goal
from advisor.game.game import Game
from advisor.rules.boxes import Box, possible_points
from advisor.rules.card import Entry
from advisor.rules.sheet import possible_entries

from ..store import StoreError
from ..store.people import personal_best
from ..text.names import entries_text, shown
from ..view.model import Data
from . import commands as do
from .permissions import HOST, Sender
from .session import Session
from .solves import NO_ADVICE, TOO_EARLY


class Points(Data, frozen=True):
    points: int
    yahtzee_bonus: int
    """What a further Yahtzee adds, if these points come with one."""


class PointsChoice(Data, frozen=True):
    """The points that a box can take."""

    player: str
    label: str
    options: tuple[Points, ...]
    """Those without a further Yahtzee come first."""
    in_words: str
    note: str


class Destination(Data, frozen=True):
    """A place to which a misplaced entry can go."""

    label: str
    note: str
    box: str
    seat: int


class GoalChoice(Data, frozen=True):
    offers: tuple[tuple[str, Goal], ...]
    notes: tuple[str, ...]


def _points_choice(game: Game, seat: int, box: Box, entries: Iterable[Entry]) -> PointsChoice:
    entries = sorted(entries, key=lambda entry: (entry.yahtzee_bonus, entry.points))
    options = tuple(Points(entry.points, entry.yahtzee_bonus) for entry in entries)
    note = f"A first roll pays {box.first_roll} more." if box.first_roll else ""
    player = shown(game.seats[seat].name)
    return PointsChoice(player, box.label, options, entries_text(entries, game.rules), note)


def points_to_write(session: Session, box_name: str, seat: int | None = None) -> PointsChoice:
    """Return what a seat, or else the mover, could write in a box. After a last roll, the dice decide."""
    game, box = session.game, session.rules.box(box_name)
    game.check_going()
    seat = game.to_move if seat is None else seat
    is_free = game.setup.has_real_dice and (game.rolls_left or seat != game.to_move)
    entries = possible_entries(game.cards[seat], box) if is_free else [game.check_score(box_name)]
    return _points_choice(game, seat, box, entries)


def points_to_correct(session: Session, seat: int, box_name: str) -> PointsChoice:
    """Return what a filled box could have taken at the time."""
    game = session.game
    return _points_choice(game, seat, game.rules.box(box_name), corrections.choices(game, seat, box_name))


def points_to_move(session: Session, seat: int, box_name: str, to: str) -> PointsChoice | None:
    """Return the points to choose from, if an entry's own are impossible in the box that it moves to."""
    game, target = session.game, session.rules.box(to)
    possible = possible_points(target, game.rules.dice)
    has_its_dice = to in corrections.dice_points(game, seat, session.rules.box(box_name))
    if game.sheets[seat].points[box_name] in possible or has_its_dice or not game.setup.has_real_dice:
        return None
    return _points_choice(game, seat, target, map(Entry, possible))


def misplaced_entry(session: Session, viewer: Sender = HOST) -> tuple[int, str] | None:
    """Return the seat and box of a viewer's last entry, if it can be moved but no longer undone."""
    game, view = session.game, session.view(viewer)
    here = view.own_seats.intersection(game.playing)
    own_turns = (turn for turn in reversed(game.turns) if turn.seat in here and not game.seats[turn.seat].bot)
    last = next(own_turns, None)
    if (
        last
        and not (game.over or game.setup.has_real_dice or "undo" in view.actions)
        and corrections.movable(game, last.seat)
    ):
        return last.seat, last.box.name
    return None


def destinations(session: Session, seat: int, box_name: str) -> list[Destination]:
    """List the other boxes, and then the other cards, to which an entry can go."""
    game, source = session.game, session.rules.box(box_name)
    corrections.check_movable(game, seat, source)
    filled = game.sheets[seat].points
    with_its_dice = corrections.dice_points(game, seat, source)
    found = []
    for box in game.rules.boxes:
        if box == source or not (game.setup.has_real_dice or box.name in with_its_dice):
            continue
        note = "open"
        if box.name in filled:
            note = f"swap with its {filled[box.name]}"
        elif box.name in with_its_dice:
            note = f"for {with_its_dice[box.name]}"
        found.append(Destination(box.label, note, box.name, seat))
    if game.setup.has_real_dice and not (game.setup.kind.paper or session.saved.invitation):
        for other in game.playing:
            if other != seat and not game.seats[other].bot:
                theirs = game.sheets[other].points.get(box_name)
                note = "the same box" if theirs is None else f"swap with its {theirs}"
                found.append(Destination(f"{shown(game.seats[other].name)}'s card", note, box_name, other))
    return found


def goals(session: Session, viewer: Sender = HOST) -> GoalChoice:
    """Return what the mover could play for, besides a target of their own."""
    game = session.game
    session.check(do.SetGoal(None), viewer)
    if not session.is_solvable:
        raise IllegalError(NO_ADVICE)
    offers: list[tuple[str, Goal]] = []
    notes = [
        f"You have {game.card.score}. The advice then goes for the best chance of getting there."
        " You can play on while that is worked out."
    ]
    with suppress(StoreError):
        best = personal_best(session.store, game.seat.name, game.rules, game.setup.has_real_dice)
        if best and viewer is HOST:  # The history is this keyboard's own.
            offers.append((f"Your personal best, {best}", best))
    if game.rivals:
        method = win_method(game)
        offers.append(("The win", "win"))
        notes.append(f"If you play for the win: {method.sentence if method else TOO_EARLY}")
    return GoalChoice((*offers, ("The most points on average", None)), tuple(notes))
