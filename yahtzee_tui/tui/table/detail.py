"""The position in full: the reason's figures, every move, exact chances and their working."""

from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from advisor import Advice
from advisor.advice.words import counted
from advisor.odds.patterns import Question
from advisor.rules.dice import spaced
from advisor.rules.rule_sets import Rules

from ...text import advice as report
from ...text import working
from ...text.lines import muted, wrap
from ...text.questions import answer
from ..reading import TabbedDialog
from ..widgets.report import Writer
from .widgets.view import TableView


class DetailDialog(TabbedDialog):
    """Without advice in the view, only the tabs that give no move away."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("b", "next_box", "Next box", tooltip="Show the working for the next open box"),
        Binding("d", "close", show=False),
    ]

    def __init__(self, view: TableView, first: str = "") -> None:
        pages = self._advice_pages(view, view.advice) if view.advice and view.advised else {}
        super().__init__({**pages, "Chances": self._chances, "Working": self._working}, first)
        self._view, game = view, view.game
        boxes = game.card.boxes_in_turn
        self._box = view.cursor if view.cursor in boxes else boxes[0]
        rolled = f"{spaced(game.position.dice)}, {counted(game.rolls_left, 'roll')} left"
        self.heading = rolled if game.dice else "Before the roll"

    @property
    def rules(self) -> Rules:
        return self._view.game.rules

    @staticmethod
    def _advice_pages(view: TableView, advice: Advice) -> dict[str, Writer]:
        def why(width: int) -> list[Text]:
            method = [Text(), *wrap(muted(view.method), width)] if view.method else []
            return [*report.why(advice, view.goal, view.argued, width), *method]

        return {
            "Why": why,
            "Every move": lambda width: report.every_move(advice, view.goal, width, view.yours),
        }

    def _chances(self, width: int) -> list[Text]:
        view, game, held = self._view, self._view.game, self._view.held
        table = report.box_table(game.position, game.kept(held) if held else None, width, view.preferred)
        bonus = (
            [] if (chance := view.bonus_chance) is None else [*wrap(report.bonus_line(chance), width), Text()]
        )
        return [*table, Text(), *bonus, *report.face_table(game.position, width)]

    def _working(self, width: int) -> list[Text]:
        position = self._view.game.position
        if not position.rolls_left:
            return wrap("No rolls are left, so there is no chance to work out.", width)
        if self._box.takes_any:
            return report.averages(position, self._box, width)
        question = Question.about_box(position, self._box, self._view.preferred)
        return [*answer(question, width), *working.working(question, width)]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "next_box" or (self.is_mounted and self.page == "Working")

    def action_next_box(self) -> None:
        boxes = self._view.game.card.boxes_in_turn
        self._box = boxes[(boxes.index(self._box) + 1) % len(boxes)]
        self.show_page()
