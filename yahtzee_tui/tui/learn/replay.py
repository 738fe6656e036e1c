"""Stepping through a reviewed game on the table."""

from dataclasses import replace
from typing import ClassVar

from msgspec import structs
from textual.binding import Binding, BindingType

from advisor import Hold, IllegalError
from advisor.advice.moves import for_points
from advisor.advice.phrases import move_as_subject
from advisor.advice.reasons import risk_of
from advisor.advice.words import signed
from advisor.game.game import Game
from advisor.learn.drills import puzzle_from
from advisor.learn.review import Decision, Review
from advisor.learn.rules_of_thumb import quoted_rule
from advisor.rules.dice import places
from advisor.rules.rule_sets import Rules

from ...text.ledger import is_mistake
from ...text.names import points_text
from ...view.describe import describe
from ...view.details import Details
from ...view.model import Crib, Prompt, Span, View, key_offer
from ...view.scene import Scene
from ..table.keys import CURSOR_KEYS, LOOKING_KEYS
from ..table.screen import TableScreen
from .puzzle import PosedPuzzle, PuzzleScreen


class ReplayScreen(TableScreen[None]):
    """A game's decisions, one by one. A mistake's answer is hidden until it is retried or asked for."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,space,l", "go(1)", "Step", key_display="←→", tooltip="Step forward; ← steps back"),
        Binding("left", "go(-1)", show=False),
        Binding("n", "mistake", "Next mistake", tooltip="Go to the next mistake"),
        Binding("r", "retry", "Retry", tooltip="Retry this decision"),
        Binding("h", "reveal", "Answer", tooltip="Show the answer"),
        *LOOKING_KEYS,
        *CURSOR_KEYS,
    ]

    def __init__(self, reviewed: Review, step: int, retry: bool = False) -> None:
        super().__init__()
        self._review, self._retry_at_once = reviewed, retry
        self._games = [before for before, _ in reviewed.game.steps()]
        self._decisions = sorted(
            (d for each in reviewed.players for d in each.decisions), key=lambda d: d.step
        )
        self._luck = {roll.step: roll.luck for each in reviewed.players for roll in each.rolls}
        self._at = max(at for at, decision in enumerate(self._decisions) if decision.step <= step or not at)
        self._revealed: set[int] = set()

    def on_mount(self) -> None:
        if self._retry_at_once:
            self.call_later(self.action_retry)

    def on_screen_resume(self) -> None:
        self._go_to(self._at)

    @property
    def decision(self) -> Decision:
        return self._decisions[self._at]

    @property
    def game(self) -> Game:
        # Where stopping early was not recorded, the decision has no rolls left.
        return replace(self._games[self.decision.step], rolls_left=self.decision.position.rolls_left)

    @property
    def rules(self) -> Rules:
        return self._review.game.rules

    @property
    def _hiding(self) -> bool:
        return is_mistake(self.decision) and self._at not in self._revealed

    def _scene(self) -> Scene:
        game = self.game
        tried = self.decision.tried
        return Scene(
            game,
            held=places(game.dice, tried.dice) if isinstance(tried, Hold) else frozenset(),
            moved_cursor=self.moved_cursor,
            resting_cursor=None if isinstance(tried, Hold) else game.rules.box(tried.box),
            shows_odds=not self._hiding,
            advice=None if self._hiding else for_points(game.position),
            yours=tried,
            rule=quoted_rule(game.position, tried) if is_mistake(self.decision) else "",
        )

    def details(self) -> Details:
        return Details(self._scene())

    @property
    def view(self) -> View:
        luck = self._luck.get(self.decision.step)
        risk = risk_of(self.decision.position, self.decision.tried) if self._hiding else ""
        view = describe(self._scene())
        return structs.replace(
            view,
            badge=Span(f"move {self._at + 1} of {len(self._decisions)}", "muted"),
            prompt=self._prompt(),
            crib=Crib("What was at risk", (risk,)) if risk else view.crib,
            status=() if luck is None else (f"roll's luck {signed(luck)}",),
        )

    def _prompt(self) -> Prompt:
        decision, heading = self.decision, self.decision.grade.capitalize()
        if not self._hiding:
            return Prompt(heading, tone="bad" if is_mistake(decision) else "good")
        cost = (
            f"{move_as_subject(decision.tried, self.game.position)} cost {points_text(decision.tried_cost)}."
        )
        retry = key_offer("r", "Try it again", "retry")
        reveal = key_offer("h", "Show the answer", "reveal")
        return Prompt(heading, ((Span(cost),), (*retry, Span("\n"), *reveal)), "bad")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return {"reveal": self._hiding, "why": not self._hiding}.get(action, True)

    def _go_to(self, at: int) -> None:
        if at != self._at:
            self._at, self.moved_cursor = at, None
        self.changed()

    def action_wheel(self, step: int) -> None:
        self.action_go(step)

    def action_go(self, step: int) -> None:
        if not 0 <= self._at + step < len(self._decisions):
            raise IllegalError(f"this is the game's {'last' if step > 0 else 'first'} decision")
        self._go_to(self._at + step)

    def action_mistake(self) -> None:
        mistakes = [at for at, decision in enumerate(self._decisions) if is_mistake(decision)]
        if not mistakes:
            raise IllegalError("this game has no mistakes")
        self._go_to(next((at for at in mistakes if at > self._at), mistakes[0]))

    def action_reveal(self) -> None:
        self._revealed.add(self._at)
        self._go_to(self._at)

    def action_retry(self) -> None:
        at, puzzle = self._at, puzzle_from(self._review.game, self.decision)
        posed = PosedPuzzle(puzzle, "Retry")
        self.app.push_screen(PuzzleScreen(posed, self.game.seat.name, lambda _: self._revealed.add(at)))
