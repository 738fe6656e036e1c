"""Taking moves back and putting them back.

A hint or a first try belongs to its decision, and is there again whenever play returns to it.
"""

from dataclasses import replace

from msgspec import structs

from advisor import IllegalError, Score
from advisor.game.events import NO_NOTE, Event, Joined, Note, Played, Rolled, Scored
from advisor.game.game import Game
from advisor.game.seats import Seat
from advisor.game.table import joined
from advisor.rules.dice import contains, spaced

from ..store.saved import Saved


def _decision(game: Game) -> str:
    return f"{game.to_move}/{game.turn_number}/{game.rolls_left}/{spaced(game.position.dice)}"


def _gone_to(saved: Saved, game: Game, undone: list[tuple[int, Event | Seat]]) -> Saved:
    """Move to another decision, with no dice held, and with any hint or first try that it had before."""
    traces = {**saved.undo.traces, **({} if saved.note == NO_NOTE else {_decision(saved.game): saved.note})}
    note = traces.get(_decision(game), NO_NOTE).fitting(game.position)
    undo = replace(saved.undo, undone=tuple(undone), traces=traces)
    return replace(saved, game=game, held=frozenset(), note=note, undo=undo)


def after_undo(saved: Saved) -> Saved:
    """Undo the last thing that a person did."""
    game, before = saved.game, saved.game.undone()
    event = game.events[len(before.events)]
    # Help with what followed a move is help with that move, once it is open again.
    helped_since = saved.note.hint and before.to_move == game.to_move and bool(before.dice)
    entry = before.to_move, game.setup.seats[-1] if isinstance(event, Joined) else event
    saved = _gone_to(saved, before, [entry, *saved.undo.undone] if game.setup.has_real_dice else [])
    if not isinstance(event, Played):
        return saved
    first_try = event.note.first_try or saved.note.first_try
    first_boxes = dict(saved.undo.first_boxes)
    if isinstance(event, Scored) and not game.setup.has_real_dice:
        # One undo is a slip of the finger. A second compares boxes by the chances that they led to.
        level, comparing = before.seat.advice, _decision(before) in first_boxes
        first_box = first_boxes.setdefault(_decision(before), event.box)
        if level == "coach" or (comparing and level != "full"):
            first_try = first_try or Score(first_box)
    note = Note(event.note.hint or saved.note.hint or helped_since, first_try)
    return replace(saved, note=note, undo=replace(saved.undo, first_boxes=first_boxes))


def _waiting(saved: Saved) -> list[tuple[int, Event | Seat]]:
    """Return the mover's undone entries. Each seat's wait for it, however the order of play has changed."""
    return [entry for entry in saved.undo.undone if entry[0] == saved.game.to_move]


def redone(saved: Saved) -> Game:
    """Return the game with the next undone entry, less whatever no longer fits the corrected dice."""
    game, waiting = saved.game, _waiting(saved)
    if game.over or not waiting:
        raise IllegalError("there is nothing to put back")
    _, event = waiting[0]
    if isinstance(event, Seat):
        return joined(game, event)
    if isinstance(event, Rolled) and not contains(game.dice, event.kept or ()):
        event = structs.replace(event, kept=None)
    if isinstance(event, Played):
        event = structs.replace(event, note=event.note.fitting(game.position))
    return game.play(event)


def after_event(saved: Saved, after: Game) -> Saved:
    """Move one event further. The event takes the place of whatever undone entries it stands for."""
    game, event, undone = saved.game, after.events[-1], list(saved.undo.undone)
    if isinstance(event, Played):
        # A roll takes the place of an undone roll, and a box that of the rest of its turn.
        for entry in _waiting(saved):
            fills_box = isinstance(entry[1], Played) and not isinstance(entry[1], Rolled)
            if fills_box and isinstance(event, Rolled):
                break
            undone.remove(entry)
            if fills_box or (isinstance(event, Rolled) and isinstance(entry[1], Rolled)):
                break
        return _gone_to(saved, after, undone)
    for entry in undone:
        if entry[1] == event or (isinstance(entry[1], Seat) and isinstance(event, Joined)):
            undone.remove(entry)
            break
    if (after.seat, after.dice) != (game.seat, game.dice):
        return _gone_to(saved, after, undone)
    # The turn goes on, with its held dice and its note.
    return after_correction(replace(saved, undo=replace(saved.undo, undone=tuple(undone))), after)


def after_passing(saved: Saved, game: Game) -> Saved:
    """Move to another seat's decision. Undone entries go on waiting for their own seats."""
    return _gone_to(saved, game, list(saved.undo.undone))


def after_correction(saved: Saved, game: Game) -> Saved:
    """Change the game around the decision that is being made."""
    return replace(saved, game=game, note=saved.note.fitting(game.position))
