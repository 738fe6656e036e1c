"""Pages that look closer at the position on the table."""

from advisor import Distribution, distribution
from advisor.advice.words import counted
from advisor.odds.patterns import Question
from advisor.rules.dice import spaced
from advisor.rules.rule_sets import Rules
from advisor.solver.distribution import bonus_table

from ..text import advice as detail
from ..text import spread, working
from ..text.lines import Line, Part, indented, muted, shown, wrap
from ..widgets.scorecard import LABELS, card_rows, scorecard
from ..widgets.view import TableView
from .page import BACK, Host, Key, Page
from .pager import Pager


class DetailPage(Pager):
    """Without advice in the view, only the tabs that give no move away."""

    working = "Upper bonus chances"

    def __init__(self, host: Host, view: TableView, first: str = "") -> None:
        super().__init__(host)
        self._view, game = view, view.game
        self._names = ["Why", "Moves"] * bool(view.advised) + ["Odds", "Working"]
        self._box = view.cursor if view.cursor in game.card.open_boxes else game.card.open_boxes[0]
        self.tab = self._names.index(first) if first else 0
        self.title = (
            f"{spaced(game.position.dice)}, {counted(game.rolls_left, 'roll')} left"
            if game.dice
            else "Before the roll"
        )
        if view.advised and game.card.bonus_in_play and not bonus_table.ready(game.rules):
            self.jobs.start("bonus", lambda progress: bonus_table(game.rules, progress), lambda _: None)

    @property
    def rules(self) -> Rules:
        return self._view.game.rules

    def own_keys(self) -> list[Key]:
        another = [Key("b", "next_box", "Next box", "Show the working for the next open box")]
        return [*another * (self._names[self.tab] == "Working"), *super().own_keys(), Key("d", "back")]

    def action_next_box(self) -> None:
        boxes = self._view.game.card.open_boxes
        self._box, self.top = boxes[(boxes.index(self._box) + 1) % len(boxes)], 0

    def tabs(self) -> list[Part]:
        return list(self._names)

    def content(self, width: int, height: int) -> list[Line]:
        view, position = self._view, self._view.game.position
        name = self._names[self.tab]
        if name == "Odds":
            return [
                *detail.box_table(position, view.game.kept(view.held), width),
                [],
                *detail.face_table(position),
            ]
        if name == "Working" or view.advice is None:
            return self._working(width)
        if name == "Moves":
            return detail.every_move(view.advice, view.goal, width, view.yours)
        return detail.why(view.advice, view.goal, view.argued, width, stacked=width < 72)

    def _working(self, width: int) -> list[Line]:
        position = self._view.game.position
        if not position.rolls_left:
            return wrap("No rolls are left, so there is no chance to work out.", width)
        question = Question.about_box(position, self._box)
        hint = wrap(muted("This follows the cursor on the card; b goes on to the next box."), width)
        return [*working.answer(question, width), *working.working(question, width), [], *hint]


class SpreadPage(Pager):
    working = "Computing"

    def __init__(self, host: Host, view: TableView) -> None:
        super().__init__(host)
        card = view.game.card
        self.title = f"Final score of {shown(view.game.seat.name)}"
        self._spread: Distribution | None = None
        self.jobs.start("spread", lambda progress: distribution(card, progress), self._solved)

    def _solved(self, result: Distribution) -> None:
        self._spread = result

    def own_keys(self) -> list[Key]:
        return [BACK._replace(label="Back" if self._spread else "Cancel"), Key("g", "back")]

    def content(self, width: int, height: int) -> list[Line]:
        lines = wrap(
            muted("From the start of this turn, playing for points. The middle 80% stands out."),
            width,
        )
        if self._spread is None:
            return lines
        facts = spread.figures(self._spread, width)
        return [
            *lines,
            [],
            *spread.plot(self._spread, width, min(height - len(lines) - len(facts) - 4, 20)),
            [],
            *facts,
        ]


class CardsPage(Page):
    """Every player's whole card."""

    def __init__(self, host: Host, view: TableView) -> None:
        super().__init__(host)
        self._view = TableView(view.game)

    def own_keys(self) -> list[Key]:
        return [BACK, Key("tab", "back")]

    def draw(self, width: int, height: int) -> list[Line]:
        game = self._view.game
        seats = range(len(game.seats))
        frame = self.framed("Every card", width) if height >= len(game.rules.boxes) + 5 else []
        inner = min(width - 1, LABELS + 18 * len(seats))
        labels = LABELS if inner >= LABELS + 7 * len(seats) else 10
        rows = card_rows(game.rules, height - len(frame))
        return [*frame, *indented(scorecard(self._view, rows, seats, inner, labels), (width - inner) // 2)]
