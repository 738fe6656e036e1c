"""One position, answered on the table and then explained."""

from collections.abc import Callable
from typing import ClassVar, NamedTuple

from rich.text import Text
from textual.binding import Binding, BindingType

from advisor import Advice
from advisor.bots.pocket.pages import pocket_page
from advisor.game.game import Game
from advisor.learn.cures import Cure, cure_for
from advisor.learn.drills import Puzzle
from advisor.rules.position import Move

from ...text.lines import muted
from ..table.keys import CURSOR_KEYS, HOLD_KEYS, LOOKING_KEYS, ROLL, SCORE, SECTION_KEYS
from ..table.screen import TableScreen
from ..table.widgets.view import TableView

_FOR_ANSWERING = ("roll", "by_place", "by_face", "release", "score", "reveal")
_FOR_LOOKING = ("why", "detail", "cards", "spread", "copy")


class Posed(NamedTuple):
    """A puzzle, with what its screen says around it."""

    puzzle: Puzzle
    title: str
    step: int | None = None
    """How far the player's page goes. By default it is whole."""
    crib: tuple[str, ...] = ()
    """A title and paragraphs to keep in sight until it is answered."""
    with_pars: bool = False
    is_exception: bool = False


class _Answer(NamedTuple):
    move: Move | None
    """None if the player gave up."""
    right: bool
    advice: Advice
    cure: Cure | None


class PuzzleScreen(TableScreen[bool]):
    """A puzzle on the table. Its result is True if the player asks for the next puzzle."""

    BINDINGS: ClassVar[list[BindingType]] = [
        ROLL,
        *HOLD_KEYS,
        SCORE,
        *CURSOR_KEYS,
        *SECTION_KEYS,
        Binding("h,a", "reveal", "Give up", tooltip="Give up and see the answer"),
        Binding("enter,n", "following", "Next", key_display="⏎", tooltip="Go on"),
        *LOOKING_KEYS,
        Binding("escape", "leave", "Back", tooltip="Go back"),
    ]

    def __init__(
        self,
        posed: Posed,
        name: str,
        answered: Callable[[bool], object],
        tally: Callable[[], str] | None = None,
    ) -> None:
        """With a `tally` it is one of a series."""
        super().__init__()
        self.posed, self.puzzle, self._game = posed, posed.puzzle, posed.puzzle.game(name)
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
            view.heading, view.prompt = self.posed.title, [Text(f"Find the best move for {aim}."), muted(how)]
            view.crib, view.pars = self.posed.crib, self._pars()
            return view
        move, right, view.advice, cure = self._answer
        view.odds, view.goal, view.yours = True, target, move
        if move is None or not view.advice.of(move).cost:
            view.rival = self.puzzle.tempting
        view.heading = "The answer" if move is None else "Right!" if right else "Not the best"
        view.heading += " Other rule" * (self.posed.is_exception and right)
        view.tone = "bad" if move and not right else "good"
        if cure:
            view.rule, view.status = (cure.rule, f"{cure.title}. Press d for why."), cure.source
        return view

    def _pars(self) -> dict[str, int]:
        if not self.posed.with_pars:
            return {}
        return {box.name: pocket_page(self.rules).par(box, self.rules) for box in self._game.card.open_boxes}

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        answered = self._answer is not None
        if action == "following":
            return answered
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

    def _explained(self, move: Move | None, right: bool) -> _Answer:
        """The rules are for points, so a puzzle with a target has none."""
        faults = [*([move] if move and not right else []), self.puzzle.tempting]
        faults *= self.puzzle.target is None
        cures = (cure_for(self._game.position, fault, self.posed.step) for fault in faults)
        return _Answer(move, right, self.puzzle.advice(), next(filter(None, cures), None))

    def _settle(self, move: Move | None, right: bool) -> None:
        self._answer = self._explained(move, right)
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


class ExampleScreen(PuzzleScreen):
    """A puzzle that is answered from the start, beside the move that tempts."""

    def __init__(self, posed: Posed, name: str) -> None:
        super().__init__(posed, name, lambda _: None)
        self._answer = self._explained(None, True)

    def view(self) -> TableView:
        view = super().view()
        view.heading, view.yours, view.pars = self.posed.title, self.puzzle.tempting, self._pars()
        return view
