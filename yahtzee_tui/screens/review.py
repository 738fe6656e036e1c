"""The review of a game, and stepping through it on the table."""

from advisor import Hold, IllegalError
from advisor.advice.moves import for_points
from advisor.advice.words import loss, signed
from advisor.game.game import Game
from advisor.learn.drills import puzzle_from
from advisor.learn.review import Decision, Review, review
from advisor.rules.dice import places
from advisor.rules.rule_sets import Rules

from ..text import ledger
from ..text.lines import Line, Part, Span, line, muted, wrap
from ..text.names import move_text, player
from ..widgets.view import TableView
from .page import BACK, Host, Key, NotYetError
from .pager import Pager
from .puzzle import PuzzlePage
from .table import TablePage


class ReviewPage(Pager):
    title = "Review"
    working = "Reviewing"

    def __init__(self, host: Host, game: Game) -> None:
        super().__init__(host)
        self._game = game
        self._review: Review | None = None
        self.tab = next((at for at, seat in enumerate(game.seats) if not seat.bot), 0)
        self.jobs.start("review", lambda progress: review(game, progress), self._reviewed)

    def _reviewed(self, result: Review) -> None:
        self._review = result

    @property
    def rules(self) -> Rules:
        return self._game.rules

    def tabs(self) -> list[Part]:
        return [player(self._game, at, 12) for at in range(len(self._game.seats))]

    def own_keys(self) -> list[Key]:
        moving = [
            key._replace(label={"Tab": "Player", "Scroll": "Move"}.get(key.label, key.label))
            for key in super().own_keys()
        ]
        return [
            Key("enter", "open", "On the table", "See it on the table"),
            Key("r", "retry", "Retry", "Retry this decision"),
            *moving,
        ]

    def run(self, action: str) -> None:
        if self._review is None and action not in ("back", "quit"):
            raise NotYetError
        super().run(action)

    def content(self, width: int, height: int) -> list[Line]:
        if self._review is None:
            return []
        body = ledger.player_review(
            self._review, self.tab, width, plot=5 if height < 28 else 10, answers=False
        )
        return [*wrap(ledger.headline(self._review), width), *body]

    def action_step(self, step: str) -> None:
        if self._review:
            self.host.open(ReplayPage(self.host, self._review, int(step)))

    def action_retry(self) -> None:
        self.action_open()
        if isinstance(replay := self.host.page, ReplayPage):
            replay.action_retry()


class ReplayPage(TablePage):
    """A mistake's answer stays hidden until it has been retried or asked for."""

    def __init__(self, host: Host, reviewed: Review, step: int) -> None:
        super().__init__(host)
        self._review = reviewed
        self._games = [before for before, _ in reviewed.game.steps()]
        self._decisions = sorted(
            (d for each in reviewed.players for d in each.decisions), key=lambda d: d.step
        )
        self._luck = {roll.step: roll.luck for each in reviewed.players for roll in each.rolls}
        self._at = max(at for at, decision in enumerate(self._decisions) if decision.step <= step or not at)
        self._revealed: set[int] = set()

    @property
    def decision(self) -> Decision:
        return self._decisions[self._at]

    @property
    def game(self) -> Game:
        return self._games[self.decision.step]

    @property
    def held(self) -> frozenset[int]:
        tried = self.decision.tried
        return places(self.game.dice, tried.dice) if isinstance(tried, Hold) else frozenset()

    @property
    def _hiding(self) -> bool:
        return ledger.is_mistake(self.decision) and self._at not in self._revealed

    def own_keys(self) -> list[Key]:
        return [
            Key("right space l", "go 1", "Step", "Step forward; ← steps back", "←→"),
            Key("left", "go -1"),
            Key("n", "mistake", "Next mistake", "Go to the next mistake"),
            Key("r", "retry", "Retry", "Retry this decision"),
            Key("h", "reveal", "Answer" if self._hiding else "", "Show the answer"),
            BACK,
            *self.looking_keys(),
            *self.box_keys()[1:],
        ]

    def wheel(self, step: int) -> None:
        self.action_go(str(step))

    def view(self) -> TableView:
        decision, game = self.decision, self.game
        tried = decision.tried
        cursor = None if isinstance(tried, Hold) else game.rules.box(tried.box)
        view = TableView(game, self.held, self.moved_cursor or cursor, odds=not self._hiding, chosen=tried)
        view.title = f"Review: decision {self._at + 1} of {len(self._decisions)}"
        cost = f" ({loss(decision.tried_cost)})" if decision.tried_cost else ""
        played = line(move_text(tried, game.position, short=True), ", ", ledger.grade(decision), f"{cost}. ")
        luck = self._luck.get(decision.step)
        view.status = "" if luck is None else muted(f"Luck of this roll: {signed(luck)}")
        if self._hiding:
            view.panel = [
                "",
                line(Span("r", "accent bold"), " to retry, ", Span("h", "accent bold"), " for the answer."),
            ]
            view.message = [played]
        else:
            view.advice = for_points(game.position)
            view.message = [*(line(played, why) for why in self.explanation(view)), played]
        return view

    def action_go(self, step: str) -> None:
        if not 0 <= self._at + int(step) < len(self._decisions):
            raise IllegalError(f"this is the game's {'last' if int(step) > 0 else 'first'} decision")
        self._at += int(step)

    def action_mistake(self) -> None:
        mistakes = [at for at, decision in enumerate(self._decisions) if ledger.is_mistake(decision)]
        if not mistakes:
            raise IllegalError("this game has no mistakes")
        self._at = next((at for at in mistakes if at > self._at), mistakes[0])

    def action_reveal(self) -> None:
        self._revealed.add(self._at)

    def action_retry(self) -> None:
        at, puzzle = self._at, puzzle_from(self._review.game, self.decision)
        self.host.open(
            PuzzlePage(self.host, puzzle, self.game.seat.name, "Retry", lambda _: self._revealed.add(at))
        )
