"""The lower part of the sidebar: each open box's figure, or else what is at stake, or the last turns."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from rich.cells import cell_len
from rich.text import Text, TextType
from textual import events

from ....text.lines import apart, left, muted, with_gaps, wrap
from ....text.plots import bar
from ....view.model import BoxFigure, BoxInfo, Crib, Span, Stake, View
from ...widgets.content import as_text
from .cells import box_name
from .panel import BoxPanel, Controls, Row, box_row
from .players import LOG_TITLES, LogContents, log_contents, log_rows

_NAME_WIDTH, _FIGURE_WIDTH, _SHORTEST_BAR = 16, 5, 7
_PLAYERS_WITH_A_ROW_EACH = 3


class BoxFigures(NamedTuple):
    titles: tuple[str, str]
    boxes: tuple[tuple[BoxInfo, BoxFigure | None], ...]
    cursor: str | None


class Stakes(NamedTuple):
    title: str
    stakes: tuple[Stake, ...]


ChancesContents = BoxFigures | Stakes | Crib | LogContents


class ChancesPanel(BoxPanel[ChancesContents]):
    def __init__(self, view: View, with_log: bool = False) -> None:
        """Make the panel. `with_log` is for a table on which the last turns have no panel of their own."""
        self._with_log = with_log
        super().__init__(view)

    def select(self, view: View, controls: Controls) -> ChancesContents:
        if self._with_log and _wants_the_log(view):
            return log_contents(view)
        if view.crib or view.stakes:
            return view.crib or Stakes(view.figures_title, view.stakes)
        boxes = tuple((row.box, row.figure) for row in view.rows if row.is_open)
        return BoxFigures((view.figures_title, view.figures_footnote), boxes, view.cursor)

    def titles(self, width: int) -> tuple[TextType, TextType]:
        if isinstance(self.shown, LogContents):
            return LOG_TITLES
        return self.shown.titles if isinstance(self.shown, BoxFigures) else (self.shown.title, "")

    def meta_under(self, event: events.MouseEvent) -> dict[str, Any]:
        """Look at the start of the row. Only its name tells the box, so that rows can share their bars."""
        return self.get_style_at(self.gutter.left, event.y).meta

    def rows(self, width: int, height: int) -> Iterable[Row]:
        match self.shown:
            case LogContents():
                return log_rows(self.shown, width, height)
            case Crib(_, paragraphs):
                return with_gaps(wrap(paragraph, width) for paragraph in paragraphs)
            case Stakes(_, stakes):
                return fitted([_stake_rows(stake, width) for stake in stakes], height)
            case BoxFigures():
                return self._box_rows(self.shown, width, height)

    def _box_rows(self, figures: BoxFigures, width: int, height: int) -> Iterable[Row]:
        longest = max(cell_len(box.label) for box in self.rules.boxes)
        name_width = max(min(longest, width - 1 - _SHORTEST_BAR - _FIGURE_WIDTH), _NAME_WIDTH)
        has_figures = any(figure for _, figure in figures.boxes)
        rows: list[Row] = []
        for box, figure in figures.boxes:
            pieces = _pieces(box, figure, has_figures, name_width, width)
            rows.append(box_row(Text().join(pieces), box, "hover") if box == self.hovered else pieces)
        names = [box.name for box, _ in figures.boxes]
        upper = len([box for box, _ in figures.boxes if box.face])
        if 0 < upper < len(names) < height:
            rows.insert(upper, Text())
        return self.scrolled(rows, height, names.index(figures.cursor) if figures.cursor in names else None)


def _wants_the_log(view: View) -> bool:
    """Show the last turns while others play, and until the next roll if the players' rows omit them."""
    is_crowded = len(view.seats) > _PLAYERS_WITH_A_ROW_EACH and any(seat.is_bot for seat in view.seats)
    return not view.is_own_turn or (is_crowded and not view.has_dice)


def fitted(blocks: list[list[Text]], height: int) -> list[Text]:
    """Return blocks of rows with gaps between. Short of room, the gaps go, and then the last blocks."""
    if len(spaced := with_gaps(blocks)) <= height:
        return spaced
    while len(blocks) > 1 and sum(map(len, blocks)) > height:
        blocks = blocks[:-1]
    return [row for block in blocks for row in block]


@lru_cache(maxsize=32)
def _stake_rows(stake: Stake, width: int) -> list[Text]:
    boxes = (apart(muted(label), as_text(needed), width) for label, needed in stake.rows)
    return [*wrap(as_text(stake.sentence), width), *boxes]


def _pieces(
    box: BoxInfo, figure: BoxFigure | None, others_have_figures: bool, name_width: int, width: int
) -> tuple[Text, ...]:
    """Return the pieces of a box's row."""
    if figure is None:
        style = "muted" if others_have_figures else ""
        return (_row_of_words(box, Span(box.brief_rule, "muted"), style, name_width, width),)
    if figure.words:
        return (_row_of_words(box, figure.words, "", name_width, width),)
    room = max(width - name_width - 1 - _FIGURE_WIDTH, 1)
    return (
        _name(box, figure.label, name_width),
        _bar(round(figure.chance * room * 2), round(figure.best_chance * room), room, figure.chance == 1),
        Text.styled(figure.short.rjust(_FIGURE_WIDTH), "" if figure.chance else "muted"),
    )


@lru_cache(maxsize=256)
def _row_of_words(box: BoxInfo, words: Span, style: str, name_width: int, width: int) -> Text:
    name = box_name(box, name_width)
    end = left(as_text(words), width - 1 - min(cell_len(name), name_width), pad=False)
    return box_row(apart(Text.styled(name, style), end, width), box, "")


@lru_cache(maxsize=64)
def _name(box: BoxInfo, label: str, width: int) -> Text:
    return box_row(left(label or box_name(box, width), width) + " ", box, "")


@lru_cache(maxsize=1024)
def _bar(half_cells: int, reach: int, width: int, is_certain: bool) -> Text:
    return bar(half_cells / 2 / width, width, "good" if is_certain else "bar", reach / width)
