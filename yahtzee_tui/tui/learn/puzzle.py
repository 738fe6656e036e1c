"""One position, answered on the table and then explained."""

from collections.abc import Callable
from typing import ClassVar, NamedTuple

from msgspec import structs
from textual.binding import Binding, BindingType

from advisor import Advice
from advisor.bots.pocket.pages import pocket_page
from advisor.learn.drills import Mark, Puzzle
from advisor.learn.mistakes import skill_of
from advisor.learn.rules_of_thumb import par_working, quoted_rule
from advisor.learn.skills import PARS, skills_under
from advisor.rules.position import Move, Score
from advisor.rules.rule_sets import Rules

from ...view.describe import describe
from ...view.details import Details
from ...view.model import Crib, Prompt, Span, View
from ...view.scene import Scene, highest_box
from ..table.keys import CURSOR_KEYS, HOLD_KEYS, LOOKING_KEYS, ROLL, ROLL_UNLISTED, SCORE, SECTION_KEYS
from ..table.screen import TableScreen

_FOR_ROLLING = ("roll", "by_place", "by_face", "release")
_FOR_ANSWERING = (*_FOR_ROLLING, "score", "reveal")
_FOR_LOOKING = ("why", "detail", "cards", "spread", "copy")


class PosedPuzzle(NamedTuple):
    """A puzzle, with what its screen says around it."""

    puzzle: Puzzle
    title: str
    taught: frozenset[str] = frozenset()
    """The skills that the player has been taught. To follow one of them is never wrong."""
    crib: Crib | None = None
    """What to keep in sight until it is answered."""
    with_pars: bool = False


class _Answer(NamedTuple):
    move: Move | None
    """None if the player gave up."""
    mark: Mark
    advice: Advice
    rule: str
    skill: str
    """The title of the skill that the position turned on, or that the answer lacked."""


_HEADINGS: dict[Mark, Prompt] = {
    "right": Prompt("Right!", tone="good"),
    "by the course": Prompt("As taught, but not best", short_heading="As taught"),
    "wrong": Prompt("Not the best", tone="bad"),
}


class PuzzleScreen(TableScreen[bool]):
    """A puzzle on the table. Its result is True if the player asks for the next puzzle."""

    BINDINGS: ClassVar[list[BindingType]] = [
        ROLL,
        ROLL_UNLISTED,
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
        posed: PosedPuzzle,
        name: str,
        answered: Callable[[Mark], object],
        tally: Callable[[], str] | None = None,
    ) -> None:
        """Pose a puzzle to a player. With a `tally` it is one of a series."""
        super().__init__()
        self.posed, self.puzzle, self._game = posed, posed.puzzle, posed.puzzle.game(name)
        self._answered, self._tally = answered, tally
        self._held: frozenset[int] = frozenset()
        self._answer: _Answer | None = None

    @property
    def rules(self) -> Rules:
        return self._game.rules

    def scene(self) -> Scene:
        scene = Scene(
            self._game, self._held, moved_cursor=self.moved_cursor, resting_cursor=highest_box(self._game)
        )
        if self._answer is None:
            return structs.replace(scene, numbers_dice=not self.holds_by_face, pars=self._pars())
        move, _, advice, rule, _ = self._answer
        return structs.replace(
            scene,
            shows_odds=True,
            advice=advice,
            goal=self.puzzle.target,
            ranked_by=self.puzzle.target,
            yours=move,
            tempting=None if move and advice.of(move).cost else self.puzzle.tempting,
            rule=rule,
        )

    def details(self) -> Details:
        return Details(self.scene())

    @property
    def view(self) -> View:
        tally = self._tally() if self._tally else ""
        view = describe(self.scene())
        return structs.replace(
            view,
            badge=Span(tally, "muted") if tally else None,
            prompt=self.prompt(),
            crib=self.posed.crib if self._answer is None else view.crib,
            status=(self._answer.skill,) if self._answer and self._answer.skill else (),
        )

    def prompt(self) -> Prompt:
        if self._answer is None:
            return self._question()
        if self._answer.move is None:
            return Prompt("The answer", tone="good")
        return _HEADINGS[self._answer.mark]

    def _question(self) -> Prompt:
        aim = "the most points"
        if (target := self.puzzle.target) is not None:
            aim = f"{target} or more: {target - self._game.card.score} to go"
        how = "Hold dice and roll, or score a box." if self._game.rolls_left else "Choose the box to score."
        return Prompt(self.posed.title, ((Span(f"Find the best move for {aim}."),), (Span(how, "muted"),)))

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
        if action in _FOR_ROLLING and not self._game.rolls_left:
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
            self._settle(move, self.puzzle.mark(move, self.posed.taught))

    def _explained(self, move: Move | None, mark: Mark) -> _Answer:
        """Find the skill and the rule behind the answer. A puzzle with a target has no rule."""
        puzzle, advice = self.puzzle, self.puzzle.advice()
        position, best = puzzle.position, advice.moves[0].move
        fault = position.legal(move) if move and mark != "right" else puzzle.tempting
        skill, rule = puzzle.skill(), ""
        if puzzle.target is None:
            skill, rule = skill_of(position, best, fault), quoted_rule(position, fault)
        if self.posed.with_pars and isinstance(best, Score) and isinstance(fault, Score):
            working = par_working(
                pocket_page(self.rules), position, self.rules.box(best.box), self.rules.box(fault.box)
            )
            skill, rule = PARS, working
        return _Answer(move, mark, advice, rule, skills_under(self.rules)[skill].title if skill else "")

    def _settle(self, move: Move | None, mark: Mark) -> None:
        self._answer = self._explained(move, mark)
        try:
            self._answered(mark)
        finally:
            self.changed()

    def action_reveal(self) -> None:
        self._held = frozenset()
        self._settle(None, "wrong")

    def action_following(self) -> None:
        self.dismiss(True)

    def action_leave(self) -> None:
        self.dismiss(False)


class ExampleScreen(PuzzleScreen):
    """A puzzle that is answered from the start, beside the move that tempts."""

    def __init__(self, posed: PosedPuzzle, name: str) -> None:
        super().__init__(posed, name, lambda _: None)
        self._answer = self._explained(None, "right")

    def scene(self) -> Scene:
        return structs.replace(super().scene(), yours=self.puzzle.tempting, pars=self._pars())

    def prompt(self) -> Prompt:
        return Prompt(self.posed.title, tone="good")
