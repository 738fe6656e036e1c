"""Saying what has happened at the table, by comparing a session's state with the one before.

A comparison needs no command, so a guest is told of the host's changes in the same words as the host is.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from advisor import AdvisorError
from advisor.game.challenge import read_challenge
from advisor.game.events import Ended, Event, Joined, Left, Passed, Returned, Rolled, Scored, Skipped, Written
from advisor.game.game import Game
from advisor.rules.dice import in_words, ordered, spaced
from advisor.rules.sheet import alike_name

from ..store.saved import Saved
from ..text.names import names_of, shown, turn_text
from ..view.model import Happening, Presence
from .prompts import head_starts
from .turn import State

_CATCHES_UP = "and plays until level with the others"


@lru_cache(maxsize=8)
def card_to_beat(code: str) -> str:
    """Name the card that a challenge's code holds, as in "Ana's 231"."""
    with suppress(AdvisorError):
        card = read_challenge(code)
        return f"{shown(card.seat.name)}'s {card.card.score}"
    return ""


def opening(saved: Saved) -> Iterator[Happening]:
    """Say what the players should know as they sit down."""
    if starts := head_starts(saved.game):
        yield Happening("opening", starts)
    if saved.challenge and not saved.game.over:
        yield Happening("opening", f"You are chasing {card_to_beat(saved.challenge)}, with the same dice.")
    if saved.game.setup.kind.daily and saved.practice:
        names = names_of(saved.game, sorted(saved.practice))
        yield Happening("opening", f"This is practice for {names}, who may have seen today's dice.")


def changes_in_play(before: State, after: State) -> Iterator[Happening]:
    """Tell of the moves, undos and corrections that lead from one state of a game to the next."""
    old, new = before.saved.game, after.saved.game
    shared = min(len(old.events), len(new.events))
    if old.events[:shared] != new.events[:shared]:
        yield from _corrections(old, new)
    elif len(new.events) > shared:
        game = replace(old, setup=new.setup)
        for event in new.events[shared:]:
            following = new if len(game.events) + 1 == len(new.events) else game.play(event)
            yield from _describe_event(game, event, following)
            game = following
    elif len(old.events) > shared:
        yield from _undo(Game.replay(old.setup, old.events[:shared]), old.events[shared:])
    elif new.setup.has_real_dice and before.hold_stated and not after.hold_stated:
        yield Happening("change", "The dice are released.")


def _describe_event(before: Game, event: Event, after: Game) -> Iterator[Happening]:
    mover, name = before.to_move, shown(before.seat.name)
    match event:
        case Rolled(dice, kept):
            did = "rolls"
            if kept:
                did = f"holds {spaced(kept)} and has"
            elif before.dice:
                did = f"rerolls all {in_words(before.rules.dice)} and has"
            yield Happening("roll", f"{name} {did} {spaced(ordered(dice))}.", mover)
        case Scored() | Written():
            scored = turn_text(after.turns[-1], after.rules)
            yield Happening("score", f"{name} scores {scored}. Total {after.cards[mover].score}.", mover)
        case Skipped():
            yield Happening("change", f"{name} is skipped, and catches up later.")
        case Joined():
            yield Happening("change", f"{shown(after.seats[-1].name)} joins, {_CATCHES_UP}.")
        case Returned(seat):
            yield Happening("change", f"{shown(after.seats[seat].name)} is back, {_CATCHES_UP}.")
        case Left(seat, bot):
            card = f", and the {bot} bot plays the card on" if bot else ""
            yield Happening("people", f"{shown(before.seats[seat].name)} has left{card}.")


def _undo(game: Game, undone: Sequence[Event]) -> Iterator[Happening]:
    """Tell what was taken back, given the game as it was before those events."""
    match undone[0]:
        case Passed() if undone[1:]:
            yield from _undo(game.play(undone[0]), undone[1:])
        case Rolled(dice):
            yield Happening("change", f"Took back the roll of {spaced(ordered(dice))}.")
        case Scored(box) | Written(box):
            whose = f"{shown(game.seat.name)}'s " if game.rivals else ""
            yield Happening("change", f"Took back {whose}{game.rules.box(box).label}.")
        case Left() | Joined() | Returned() | Skipped() | Ended():
            yield Happening("change", "Took back the last change at the table.")


def _corrections(before: Game, after: Game) -> Iterator[Happening]:
    """Give the cells that differ on each card. What was emptied comes before where its entry went."""
    seats = range(min(len(before.seats), len(after.seats)))
    for seat in sorted(seats, key=lambda seat: len(before.cards[seat].open) - len(after.cards[seat].open)):
        old, new = before.sheets[seat], after.sheets[seat]
        boxes = [box for box in after.rules.boxes if old.points.get(box.name) != new.points.get(box.name)]
        boxes.sort(key=lambda box: box.name in new.points)
        cells = [f"{box.label} {new.points.get(box.name, 'open')}" for box in boxes]
        if old.yahtzee_bonus != new.yahtzee_bonus:
            cells.append(f"{alike_name(after.rules)} bonus {new.yahtzee_bonus}")
        if cells:
            name = shown(after.seats[seat].name)
            yield Happening("change", f"{name} now has {', '.join(cells)}. Total {new.card.score}.")


def changes_of_seats(before: Game, after: Game, vacant: frozenset[int]) -> Iterator[Happening]:
    """Tell of new names and head starts. A guest who takes a `vacant` seat has not been renamed."""
    if len(before.setup.seats) != len(after.setup.seats):
        return
    for seat, (old, new) in enumerate(zip(before.setup.seats, after.setup.seats, strict=True)):
        if old.name != new.name and seat not in vacant:
            yield Happening("change", f"{shown(old.name)} is now {shown(new.name)}.")
        if old.handicap != new.handicap:
            yield Happening("change", f"{shown(new.name)} has a head start of {new.handicap}.")


def changes_of_connection(before: Presence, after: Presence) -> Iterator[Happening]:
    """Tell a guest that their own connection has dropped, or is back."""
    if after.trouble and not (before.trouble or after.is_shut_out):
        yield Happening("people", f"The connection has dropped: {shown(after.trouble)}. Trying again.")
    elif before.trouble and not after.trouble:
        yield Happening("people", "Connected again.")


def comings_and_goings(before: Presence, after: Presence, game: Game) -> Iterator[Happening]:
    """Tell of the other guests who have connected or dropped out."""
    for seat in sorted(after.guests if after.invitation else after.guests - after.here):
        name = shown(game.setup.seats[seat].name)
        if seat not in after.vacant and seat not in before.guests - before.vacant:
            yield Happening("people", f"{name} has joined.")
        elif seat in before.away - after.away and (seat in game.left or game.cards[seat].filled_boxes):
            yield Happening("people", f"{name} is back.")
        elif seat in after.away - before.away - after.vacant:
            yield Happening("people", f"{name} is away. The seat waits.")
