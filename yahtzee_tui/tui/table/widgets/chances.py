"""Each open box's chance; with no rolls left, its cost; and without advice, what it takes."""

from collections.abc import Iterable
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text, TextType

from advisor import Advice, Score
from advisor.advice.words import fine_percent, loss, percent
from advisor.odds.chances import box_odds, chances_with, mean_points
from advisor.rules.boxes import Box
from advisor.rules.dice import spaced

from ....text.advice import odds_label
from ....text.boxes import box_needs
from ....text.lines import apart, left, muted, right
from ....text.names import goal_text
from ....text.plots import bar
from .cells import box_name, boxes_in_turn, has_no_odds
from .panel import BoxPanel
from .view import TableView

_LABELS, _FIGURE, _SHORTEST_BAR = 16, 5, 7


class Figure(NamedTuple):
    short: str
    share: float | None = None
    """For a bar, if the figure is a chance."""
    reach: float = 0
    """The chance with the box's own best hold."""
    in_words: Text | None = None


def box_figures(view: TableView) -> dict[Box, Figure]:
    """By open box; empty if the player is to get none."""
    game = view.game
    if game.over or not view.odds or view.boxes_first:
        return {}
    if game.rolls_left:
        return _chances(view)
    return _costs(view, view.advice) if view.advice else {}


def _chances(view: TableView) -> dict[Box, Figure]:
    position, hold = view.game.position, view.game.kept(view.held) if view.held else None
    best = {name: odds.chance for name, odds in box_odds(position).items()}
    chances = best if hold is None else chances_with(position, hold)
    figures = {}
    for box in boxes_in_turn(position.card):
        if has_no_odds(box, view.game.rules):
            mean = mean_points(position, box, hold)
            figures[box] = Figure("", in_words=muted(f"averages {mean:.1f}"))
        else:
            chance = chances[box.name]
            figures[box] = Figure(percent(chance, 0), float(chance), float(best[box.name]))
    return figures


def _costs(view: TableView, advice: Advice) -> dict[Box, Figure]:
    card = view.game.card
    figures = dict.fromkeys(boxes_in_turn(card), Figure("", in_words=muted("not allowed")))
    for box in card.legal_boxes(view.game.dice):
        ranked = advice.of(Score(box.name))
        if advice.is_best(ranked.move):
            figures[box] = Figure("best", in_words=Text.styled("▲ best", "bold good"))
        elif view.goal is None:
            words = f"costs {loss(ranked.cost).removeprefix('−')}"
            figures[box] = Figure(loss(ranked.cost), in_words=Text(words))
        else:
            figures[box] = Figure(percent(ranked.value, 0), in_words=Text(fine_percent(ranked.value)))
    return figures


class ChancesPanel(BoxPanel):
    def titles(self, width: int) -> tuple[TextType, TextType]:
        view, game = self.view, self.view.game
        if not view.odds or view.boxes_first or not (game.rolls_left or view.advice):
            return "What each box takes", ""
        if not game.rolls_left and view.goal is None:
            return "Which box?", "points off the final score"
        if not game.rolls_left:
            return "Which box?", f"your chance {goal_text(view.goal)}"
        if view.held:
            return f"Chances, holding {spaced(game.kept(view.held))}", "╌╌ with its own best hold"
        return "Chances this turn", "if you go for that box"

    def rows(self, width: int, height: int) -> Iterable[Text]:
        view, figures = self.view, box_figures(self.view)
        boxes = view.game.card.open_boxes
        longest = max(cell_len(box.label) for box in view.game.rules.boxes)
        names = max(min(longest, width - 1 - _SHORTEST_BAR - _FIGURE), _LABELS)
        rows = []
        for box in boxes:
            row = _row(box, figures.get(box), names, width)
            if figures and box not in figures:
                row.stylize("muted")
            rows.append(self.box_row(box, row))
        upper = sum(bool(box.face) for box in boxes)
        if 0 < upper < len(boxes) < height:
            rows.insert(upper, Text())
        return self.scrolled(rows, height, boxes.index(view.cursor) if view.cursor in boxes else None)


def _row(box: Box, figure: Figure | None, names: int, width: int) -> Text:
    name = box_name(box, names)
    if figure is None:
        takes = left(muted(box_needs(box)), width - 1 - min(cell_len(name), names), pad=False)
        return apart(name, takes, width)
    if figure.share is None:
        return apart(name, figure.in_words or "", width)
    colour = "good" if figure.share == 1 else "info"
    drawn = bar(figure.share, width - names - 1 - _FIGURE, colour, figure.reach)
    number = Text.styled(figure.short, "" if figure.share else "muted")
    return Text.assemble(
        left(odds_label(box) if box.face else name, names), " ", drawn, right(number, _FIGURE)
    )
