"""One position, answered on the table and then explained."""

from collections.abc import Callable
from typing import ClassVar, NamedTuple

from rich.text import Text
from textual.binding import Binding, BindingType

from advisor import Advice
from advisor.game.game import Game
from advisor.learn.drills import Puzzle
from advisor.rules.position import Move

from ...text.lines import muted
from ..table.keys import CURSOR_KEYS, HOLD_KEYS, LOOKING_KEYS, ROLL, SCORE, SECTION_KEYS
from ..table.screen import TableScreen
from ..table.widgets.view import TableView

_FOR_ANSWERING = ("roll", "by_place", "by_face", "release", "score", "reveal")
_FOR_LOOKING = ("why", "detail", "cards", "spread", "copy")


class _Answer(NamedTuple):
    move: Move | None
    """None if the player gave up."""
    right: bool
    advice: Advice


class PuzzleScreen(TableScreen[bool]):
    """A puzzle on the table. Its result is True if the player asks for the next puzzle."""

    BINDINGS: ClassVar[list[BindingType]] = [
        ROLL,
        *HOLD_KEYS,
        SCORE,
        *CURSOR_KEYS,
        *SECTION_KEYS,
        Binding("h,a", "reveal", "Give up", tooltip="Give up and see the answer"),
        Binding("n", "following", "Next", tooltip="Go on to the next one"),
        *LOOKING_KEYS,
        Binding("escape", "leave", "Back", tooltip="Go back"),
    ]

    def __init__(
        self,
        puzzle: Puzzle,
        name: str,
        title: str,
        answered: Callable[[bool], object],
        tally: Callable[[], str] | None = None,
    ) -> None:
        """With a `tally` it is one of a series."""
        super().__init__()
        self.puzzle, self._game, self._title = puzzle, puzzle.game(name), title
        self._answered, self._tally = answered, tally
        self._held: frozenset[int] = frozenset()
        self._answer: _Answer | None = None

    @property
    def game(self) -> Game:
        return self._game

    @property
    def held(self) -> frozenset[int]:
        return self._held

    def view(self) -> TableView:
        view = TableView(self._game, self._held, self.cursor, numbered=not self.by_face and not self._answer)
        view.badge = muted(tally) if self._tally and (tally := self._tally()) else None
        target = self.puzzle.target
        if self._answer is None:
            aim = (
                "the most points"
                if target is None
                else f"{target} or more: {target - self._game.card.score} to go"
            )
            how = (
                "Hold dice and roll, or score a box." if self._game.rolls_left else "Choose the box to score."
            )
            view.heading, view.prompt = self._title, [Text(f"Find the best move for {aim}."), muted(how)]
            return view
        move, right, view.advice = self._answer
        view.odds, view.goal, view.yours = True, target, move
        if move is None or not view.advice.of(move).cost:
            view.rival = self.puzzle.tempting
        view.heading = "The answer" if move is None else "Right!" if right else "Not the best"
        view.tone = "bad" if move and not right else "good"
        return view

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        answered = self._answer is not None
        if action == "following":
            return answered and self._tally is not None
        if action in (_FOR_ANSWERING if answered else _FOR_LOOKING):
            return False
        return super().check_action(action, parameters)

    def hold(self, held: frozenset[int]) -> None:
        if self._answer is None:
            self._game.check_hold()
            self._held = held
            self.show()

    def attempt(self, move: Move) -> None:
        if self._answer is None:
            self._game.check(move)
            self._settle(move, self.puzzle.is_solved_by(move))

    def _settle(self, move: Move | None, right: bool) -> None:
        self._answer = _Answer(move, right, self.puzzle.advice())
        try:
            self._answered(right)
        finally:
            self.changed()

    def action_reveal(self) -> None:
        self._held = frozenset()
        self._settle(None, False)

    def action_following(self) -> None:
        self.dismiss(True)

    def action_leave(self) -> None:
        self.dismiss(False)
