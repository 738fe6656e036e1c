"""Taking moves back, without letting that become free advice."""

from dataclasses import replace

from advisor import Score
from advisor.game.game import Event, Game, Note, Rolled, Scored
from advisor.rules.dice import contains

from ..store.games import Saved


class Undone:
    """The moves that were taken back."""

    def __init__(self) -> None:
        self._to_put_back: list[Event] = []
        self._first_boxes: dict[tuple[Event, ...], Score] = {}

    @property
    def can_put_back(self) -> bool:
        return bool(self._to_put_back)

    def take_back(self, saved: Saved) -> None:
        game = saved.game
        before = game.undone()
        event = game.events[len(before.events)]
        first_try = event.note.first_try
        if isinstance(event, Scored) and game.setup.mode != "real-dice":
            # One undo is a slip of the finger. A second compares boxes by the chances that they led to.
            level, comparing = before.seat.advice, before.events in self._first_boxes
            first_box = self._first_boxes.setdefault(before.events, Score(event.box))
            if level == "coach" or (comparing and level != "full"):
                first_try = first_try or first_box
        self._to_put_back.append(event)
        saved.game, saved.held, saved.note = before, frozenset(), Note(event.note.hint, first_try)

    def put_back(self, game: Game) -> Game:
        """The game with the next undone entry, less whatever no longer fits the corrected dice."""
        event = self._to_put_back[-1]
        note = event.note
        if note.first_try not in game.position.moves():
            note = replace(note, first_try=None)
        if isinstance(event, Rolled) and not contains(game.dice, event.kept or ()):
            return game.play(Rolled(event.dice, None, note))
        return game.play(replace(event, note=note))

    def played(self, event: Event) -> None:
        """An entry takes the place of the undone one. If it is of another kind, the rest no longer follow."""
        if self._to_put_back and type(self._to_put_back.pop()) is not type(event):
            self._to_put_back.clear()
