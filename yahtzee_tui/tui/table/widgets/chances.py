"""Each open box's chance; with no rolls left, its cost; and without advice, what is at stake."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from rich.cells import cell_len
from rich.text import Text, TextType
from textual import events

from advisor import Advice, Position, Score
from advisor.advice.words import fine_percent, loss, percent
from advisor.game.game import Game
from advisor.odds.chances import chances_with, mean_points
from advisor.rules.boxes import Box
from advisor.rules.dice import Dice, spaced

from ....text.advice import odds_label
from ....text.boxes import box_in_brief
from ....text.lines import apart, left, wrap
from ....text.names import goal_text
from ....text.plots import bar
from ....text.stakes import at_stake
from .cells import Cell, best_odds, box_name
from .panel import BoxPanel, Row, box_row
from .view import TableView

_LABELS, _FIGURE, _SHORTEST_BAR = 16, 5, 7


class Figure(NamedTuple):
    """What is known of a box: a chance to draw as a bar, or else words."""

    short: str
    words: Cell | None = None
    share: float = 0
    reach: float = 0
    """The chance with the box's own best hold."""
    label: str = ""
    """What the chance is of, if not just of the box."""


def box_figures(view: TableView) -> Mapping[str, Figure]:
    """The figure of each box that the turn can end in, by name; none if the player is to get none."""
    game = view.game
    if view.pars:
        return {name: Figure(str(par), Cell(f"par {par}")) for name, par in view.pars.items()}
    if game.over or not view.odds or view.boxes_first:
        return {}
    if game.rolls_left:
        return _chances(game.position, game.kept(view.held) if view.held else None)
    return _costs(view, view.advice) if view.advice else {}


@lru_cache(maxsize=32)
def _chances(position: Position, hold: Dice | None) -> Mapping[str, Figure]:
    best = {name: odds.chance for name, odds in best_odds(position).items()}
    chances = best if hold is None else chances_with(position, hold)
    figures = {}
    for box in position.card.boxes_in_turn:
        if box.takes_any:
            figures[box.name] = Figure("", Cell(f"averages {mean_points(position, box, hold):.1f}", "muted"))
        else:
            chance = chances[box.name]
            label = odds_label(position.card, box) if box.face else ""
            figures[box.name] = Figure(percent(chance, 0), None, float(chance), float(best[box.name]), label)
    return figures


def _costs(view: TableView, advice: Advice) -> Mapping[str, Figure]:
    figures = {box.name: Figure("", Cell("not allowed", "muted")) for box in view.game.card.boxes_in_turn}
    for ranked in advice.moves:
        if not isinstance(ranked.move, Score):
            continue
        if advice.is_best(ranked.move):
            figure = Figure("best", Cell("▲ best", "bold good"))
        elif view.goal is None:
            figure = Figure(loss(ranked.cost), Cell(f"costs {loss(ranked.cost).removeprefix('−')}"))
        else:
            figure = Figure(percent(ranked.value, 0), Cell(fine_percent(ranked.value)))
        figures[ranked.move.box] = figure
    return figures


class Chances(NamedTuple):
    titles: tuple[str, str]
    boxes: tuple[Box, ...]
    figures: Mapping[str, Figure]
    cursor: Box | None
    game: Game | None
    """Where there are no figures, and the player knows the boxes: the game whose stakes are shown."""
    crib: tuple[str, ...] = ()


class ChancesPanel(BoxPanel[Chances]):
    def select(self, view: TableView) -> Chances:
        figures, boxes = box_figures(view), view.game.card.open_boxes
        if figures or view.boxes_first or view.game.over:
            return Chances(
                _titles(view) if figures else ("What the boxes pay", ""),
                boxes,
                figures,
                view.cursor,
                None,
            )
        title, *crib = view.crib or ("At stake",)
        return Chances((title, ""), boxes, figures, None, view.game, tuple(crib))

    def titles(self, width: int) -> tuple[TextType, TextType]:
        return self.shown.titles

    def meta_under(self, event: events.MouseEvent) -> dict[str, Any]:
        """Only a row's name tells its box, so that the rows can share their bars and figures."""
        return self.get_style_at(self.gutter.left, event.y).meta

    def rows(self, width: int, height: int) -> Iterable[Row]:
        _, boxes, figures, cursor, game, crib = self.shown
        if crib:
            return [row for paragraph in crib for row in (Text(), *wrap(paragraph, width))][1 : height + 1]
        if game:
            return at_stake(game, width)[:height]
        longest = max(cell_len(box.label) for box in self.rules.boxes)
        names = max(min(longest, width - 1 - _SHORTEST_BAR - _FIGURE), _LABELS)
        rows: list[Row] = []
        for box in boxes:
            pieces = _pieces(box, figures.get(box.name), bool(figures), names, width)
            rows.append(box_row(Text().join(pieces), box, "hover") if box == self.hovered else pieces)
        upper = sum(bool(box.face) for box in boxes)
        if 0 < upper < len(boxes) < height:
            rows.insert(upper, Text())
        return self.scrolled(rows, height, boxes.index(cursor) if cursor in boxes else None)


def _titles(view: TableView) -> tuple[str, str]:
    game = view.game
    if view.pars:
        return "The pars", ""
    if not game.rolls_left and view.goal is None:
        return "Which box?", "points off the final score"
    if not game.rolls_left:
        return "Which box?", f"your chance {goal_text(view.goal)}"
    if view.held:
        return f"Chances, holding {spaced(game.kept(view.held))}", "╌╌ with its own best hold"
    return "Chances this turn", "if you go for that box"


def _pieces(box: Box, figure: Figure | None, others: bool, names: int, width: int) -> tuple[Text, ...]:
    """A box's row. It is dimmed if it has no figure while `others` have."""
    if figure is None:
        return (_in_words(box, Cell(box_in_brief(box), "muted"), "muted" * others, names, width),)
    if figure.words:
        return (_in_words(box, figure.words, "", names, width),)
    room = max(width - names - 1 - _FIGURE, 1)
    drawn = _bar(round(figure.share * room * 2), round(figure.reach * room), room, figure.share == 1)
    return (
        _name(box, figure.label, names),
        drawn,
        Text.styled(figure.short.rjust(_FIGURE), "" if figure.share else "muted"),
    )


@lru_cache(maxsize=256)
def _in_words(box: Box, words: Cell, style: str, names: int, width: int) -> Text:
    name = box_name(box, names)
    end = left(Text.styled(*words), width - 1 - min(cell_len(name), names), pad=False)
    return box_row(apart(Text.styled(name, style), end, width), box, "")


@lru_cache(maxsize=64)
def _name(box: Box, label: str, width: int) -> Text:
    return box_row(left(label or box_name(box, width), width) + " ", box, "")


@lru_cache(maxsize=1024)
def _bar(half_cells: int, reach: int, width: int, sure: bool) -> Text:
    return bar(half_cells / 2 / width, width, "good" if sure else "bar", reach / width)
