"""The card of the player to move, in two columns."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import zip_longest
from math import ceil
from typing import NamedTuple

from rich.text import Text, TextType

from advisor import Card
from advisor.rules.boxes import Box
from advisor.rules.rule_sets import Rules
from advisor.rules.sheet import alike_name

from ....text.lines import apart, first_fitting, left, muted
from ....text.names import shown
from ....text.plots import bar
from .cells import Cell, Frame, Label, bonus_figure, bonus_tip, box_cells, box_labels, card_frame, pace_text
from .chances import box_figures
from .panel import BoxPanel, Row, box_row, with_tip
from .view import TableView

_GUTTER = Text(" ")
_LOWER_LEAD = 2
"""The lower boxes' names are longer, so a column of their own is wider by this much."""
_BONUS_ROWS = 2
_FIGURE = 6


class Columns(NamedTuple):
    """The upper boxes on the left and the lower on the right, unless the right would grow too long."""

    left: list[Box | None]
    """None stands for a row of the upper bonus."""
    right: list[Box | None]
    height: int

    def row_of(self, box: Box) -> int:
        return (self.left if box in self.left else self.right).index(box)


def card_columns(rules: Rules) -> Columns:
    upper: list[Box | None] = [*rules.upper, *[None] * (_BONUS_ROWS if rules.upper_bonus else 0)]
    lower = len(rules.lower) + bool(rules.yahtzee_bonus)
    height = max(len(upper), ceil((len(upper) + lower + 1) / 2))
    moved = lower + 1 - height if lower > height else 0
    return Columns([*upper, *rules.lower[:moved]], list(rules.lower[moved:]), height)


class Entry(NamedTuple):
    """A box's place on the card."""

    label: Label
    cell: Cell
    figure: str | None
    """Its chance or its cost, on a card that shows them."""


class OwnCard(NamedTuple):
    frame: Frame
    entries: dict[str, Entry]
    card: Card
    bonus_chance: str
    yahtzee_bonus: int
    cursor: Box | None


class ScoreCard(BoxPanel[OwnCard]):
    def __init__(self, view: TableView, with_chances: bool = False) -> None:
        """`with_chances` is for a table too narrow for their own panel."""
        self._with_chances = with_chances
        super().__init__(view)
        self._columns = card_columns(self.rules)
        self.styles.height = self._columns.height + 2

    def select(self, view: TableView) -> OwnCard:
        game, figures = view.game, box_figures(view) if self._with_chances else {}
        title = f"{shown(game.seat.name)}'s card" if len(game.seats) > 1 else "Your card"
        if figures:
            title += ", and chances" if game.rolls_left else ", and each box's cost"
        shorts = {name: figure.short for name, figure in figures.items()}
        entries = {
            label.box.name: Entry(label, cell, shorts.get(label.box.name, "") if figures else None)
            for label, cell in zip(box_labels(view), box_cells(view, game.to_move), strict=True)
        }
        sheet = game.sheets[game.to_move]
        frame = card_frame(view, title)
        return OwnCard(frame, entries, sheet.card, bonus_figure(view), sheet.yahtzee_bonus, view.cursor)

    def titles(self, width: int) -> tuple[TextType, TextType]:
        return self.shown.frame.titles(width)

    def rows(self, width: int, height: int) -> Iterable[Row]:
        (_, entries, card, chance, yahtzee_bonus, cursor), columns = self.shown, self._columns

        def entry(box: Box, width: int) -> Text:
            return _entry(entries[box.name], self.highlight(box, entries[box.name].label.cursor), width)

        lead = 0 if any(box and not box.face for box in columns.left) else _LOWER_LEAD
        narrow = (width - len(_GUTTER) - lead) // 2
        wide = width - len(_GUTTER) - narrow
        bonus = iter(_bonus(card, chance, narrow))
        first = [entry(box, narrow) if box else next(bonus) for box in columns.left]
        second = [entry(box, wide) for box in columns.right if box]
        if yahtzee_bonus:
            extra = Text.styled(f"{yahtzee_bonus} ", "bold good")
            second.append(apart(muted(f" {alike_name(self.rules)} bonus"), extra, wide))
        with_total, room = (second, wide) if len(second) < columns.height else (first, narrow)
        row, blank = columns.row_of(cursor) if cursor else None, Text(" " * narrow)
        if with_total is second and self.rules.upper_bonus:  # Level with the total, the bonus stands apart.
            gap, under = columns.height - len(first), len(self.rules.upper)
            first[under:under] = [blank] * gap
            if row and cursor in columns.left[under:]:
                row += gap
        total = Text.styled(f" Total{card.score:>{room - 7}} ", "bold")
        with_total += [*[blank] * (columns.height - len(with_total) - 1), total]
        rows = [(start, _GUTTER, end) for start, end in zip_longest(first, second, fillvalue=blank)]
        return self.scrolled(rows, height, row)


@lru_cache(maxsize=1024)
def _entry(entry: Entry, highlight: str, width: int) -> Text:
    end = Text.assemble(
        entry.cell, ("" if entry.figure is None else entry.figure.rjust(_FIGURE), "muted"), " "
    )
    return box_row(apart(entry.label.text(width - end.cell_len - 1), end, width), entry.label.box, highlight)


@lru_cache(maxsize=16)
def _bonus(card: Card, chance: str, width: int) -> list[Text]:
    """The two rows of the upper bonus."""
    goal, label = card.rules.upper_goal, Text(" Bonus ")
    if not card.bonus_in_play:
        cell = Text.styled(f"{card.upper_bonus} ", "bold good") if card.upper_bonus else muted("missed ")
    else:
        cell = Text(f"{card.upper} of {goal} ")
        label += bar(card.upper / goal, width - label.cell_len - cell.cell_len - 1, "accent", reach=1)
    under = first_fitting(width - 1, _with_chance(card, chance)) if chance else muted(_pace(card))
    rows = apart(label, cell, width), left(Text(" ") + under, width)
    return [with_tip(row, bonus_tip(card.rules)) for row in rows]


def _with_chance(card: Card, chance: str) -> list[Text]:
    """The chance of the bonus and then the pace or, until there is one, what the bonus is."""
    endings = [f" chance of +{card.rules.upper_bonus}", " chance"]
    if card.pace is not None and any(box.face for box in card.filled_boxes):
        endings[:1] = f" chance, {pace_text(card.pace)}", f" ({pace_text(card.pace)})"
    return [Text.assemble(chance, muted(ending)) for ending in endings]


def _pace(card: Card) -> str:
    if not card.bonus_in_play:
        return f"{card.upper} of {card.rules.upper_goal} made"
    if card.pace is None or not any(box.face for box in card.filled_boxes):
        return f"{card.rules.upper_goal} here earns {card.rules.upper_bonus}"
    return (
        f"{abs(card.pace)} {'ahead of' if card.pace > 0 else 'behind the'} pace"
        if card.pace
        else "right on pace"
    )
