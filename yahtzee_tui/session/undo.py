"""Taking moves back and putting them back. All that this leaves behind is saved with the game.

A hint or a first try belongs to its decision, and is there again whenever play returns to it.
"""

from dataclasses import replace

from advisor import Score
from advisor.game.game import NO_NOTE, Event, Game, Joined, Note, Played, Rolled, Scored
from advisor.game.seats import Seat
from advisor.game.table import joined
from advisor.rules.dice import contains, spaced

from ..store.games import Saved


def _decision(game: Game) -> str:
    return f"{game.to_move}/{game.turn_number}/{game.rolls_left}/{spaced(game.position.dice)}"


def _go_to(saved: Saved, game: Game) -> None:
    if saved.note != NO_NOTE:
        saved.traces[_decision(saved.game)] = saved.note
    saved.game, saved.note = game, saved.traces.get(_decision(game), NO_NOTE).fitting(game.position)


def take_back(saved: Saved) -> None:
    game, before = saved.game, saved.game.undone()
    event = game.events[len(before.events)]
    # Help with what followed a move is help with that move, once it is open again.
    helped_since = saved.note.hint and before.to_move == game.to_move and bool(before.dice)
    _go_to(saved, before)
    saved.held = frozenset()
    if game.setup.typed:
        saved.undone.insert(0, (before.to_move, game.setup.seats[-1] if isinstance(event, Joined) else event))
    if not isinstance(event, Played):
        return
    first_try = event.note.first_try or saved.note.first_try
    if isinstance(event, Scored) and not game.setup.typed:
        # One undo is a slip of the finger. A second compares boxes by the chances that they led to.
        level, comparing = before.seat.advice, _decision(before) in saved.first_boxes
        first_box = saved.first_boxes.setdefault(_decision(before), event.box)
        if level == "coach" or (comparing and level != "full"):
            first_try = first_try or Score(first_box)
    saved.note = Note(event.note.hint or saved.note.hint or helped_since, first_try)


def _waiting(saved: Saved) -> list[tuple[int, Event | Seat]]:
    """Each seat's entries wait for that seat, however the order of play has changed."""
    return [entry for entry in saved.undone if entry[0] == saved.game.to_move]


def can_put_back(saved: Saved) -> bool:
    return not saved.game.over and bool(_waiting(saved))


def put_back(saved: Saved) -> Game:
    """The game with the next undone entry, less whatever no longer fits the corrected dice."""
    game, (_, event) = saved.game, _waiting(saved)[0]
    if isinstance(event, Seat):
        return joined(game, event)
    if isinstance(event, Rolled) and not contains(game.dice, event.kept or ()):
        event = replace(event, kept=None)
    if isinstance(event, Played):
        event = replace(event, note=event.note.fitting(game.position))
    return game.play(event)


def forget(saved: Saved, event: Event) -> None:
    """A change of seats that is made again need not be put back."""
    for entry in saved.undone:
        if entry[1] == event or (isinstance(entry[1], Seat) and isinstance(event, Joined)):
            saved.undone.remove(entry)
            return


def go_on(saved: Saved, after: Game) -> None:
    """A roll takes the place of an undone roll, and a box that of the rest of its turn. Later turns stay."""
    played = after.events[-1]
    for entry in _waiting(saved) if isinstance(played, Played) else ():
        fills_box = isinstance(entry[1], Played) and not isinstance(entry[1], Rolled)
        if fills_box and isinstance(played, Rolled):
            break
        saved.undone.remove(entry)
        if fills_box or (isinstance(played, Rolled) and isinstance(entry[1], Rolled)):
            break
    _go_to(saved, after)
