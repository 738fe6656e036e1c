"""What stands in a card's cells, and what is said of the box under the cursor."""

from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text

from advisor import Score
from advisor.advice.words import percent
from advisor.odds.chances import box_odds
from advisor.rules.boxes import Box
from advisor.rules.card import par_dice
from advisor.rules.dice import in_words, spaced
from advisor.rules.rule_sets import Rules

from ....text.boxes import box_needs, box_pays
from ....text.lines import first_fitting
from ...widgets.content import KEY
from .view import TableView

best_odds = lru_cache(maxsize=8)(box_odds)
"""Each open box's best chance, worked out once for a position."""


class Cell(NamedTuple):
    """Words and their style. Unlike `Text` it is a frozen value, so rows can be remembered by it."""

    text: str
    style: str = ""


class Label(NamedTuple):
    """The start of a box's row."""

    box: Box
    cursor: bool
    key: str
    style: str

    def text(self, width: int) -> Text:
        name = box_name(self.box, width - 1 - len(self.key))
        return Text.assemble(("▸" if self.cursor else " ", "accent"), (self.key, KEY), (name, self.style))


class Frame(NamedTuple):
    """What is written on a card's frame."""

    title: str
    badge: Text | None
    notes: tuple[str, ...]
    """Wordings of what is said of the box under the cursor, the fullest first."""
    note_style: str = ""

    def titles(self, width: int) -> tuple[Text, Text]:
        title = Text.assemble(self.title, *((" · ", self.badge) if self.badge else ()))
        return title, Text.styled(first_fitting(width, self.notes), self.note_style)


def box_name(box: Box, width: int) -> str:
    return box.label if cell_len(box.label) <= width else box.short


def box_labels(view: TableView) -> tuple[Label, ...]:
    game, advised = view.game, _advised_box(view)
    dimmed = () if game.over or view.cursor_seat is not None else game.sheets[game.to_move].points
    return tuple(
        Label(
            box,
            view.cursor is not None and box.name == view.cursor.name,
            f"{view.box_keys.get(box.name, ' ')} " if view.box_keys else "",
            "muted" if box.name in dimmed else "bold good" * (box.name == advised),
        )
        for box in game.rules.boxes
    )


def box_cells(view: TableView, seat: int) -> tuple[Cell, ...]:
    """For each box, what a player scored there; or, with a plus, what the dice on the table would score."""
    game, cells = view.game, dict[str, Cell]()
    if seat == game.to_move and game.dice:
        cells = {box.name: Cell("×", "bad") for box in game.card.boxes_in_turn}
        for name, entry in game.card.entries(game.dice).items():
            cells[name] = Cell(f"+{entry.total}", "info" if entry.total else "muted")
        if advised := _advised_box(view):
            cells[advised] = Cell(f"▲{cells[advised].text}", "bold good")
    cells |= {name: Cell(str(points), "bold") for name, points in game.sheets[seat].points.items()}
    empty = Cell("·", "faint")
    return tuple(cells.get(box.name, empty) for box in game.rules.boxes)


def _advised_box(view: TableView) -> str | None:
    return move.box if isinstance(move := view.advised, Score) else None


def bonus_figure(view: TableView) -> str:
    chance = view.bonus_chance
    return "" if chance is None else percent(chance, 0)


def pace_text(pace: int) -> str:
    return f"{abs(pace)} {'ahead' if pace > 0 else 'behind'}" if pace else "on pace"


def bonus_tip(rules: Rules) -> str:
    tip = f"{rules.upper_goal} points in the boxes above earn a bonus of {rules.upper_bonus}."
    if par := par_dice(rules):
        tip += f" {in_words(par).capitalize()} of each face is just enough: that is the pace."
    return f"{tip} Its chance is for the best play after your hold, or after the box under the cursor."


def card_frame(view: TableView, title: str) -> Frame:
    """A frame whose note says what the cursor's box takes, and which dice to hold for it."""

    def frame(*notes: str, style: str = "") -> Frame:
        return Frame(title, view.badge, notes, style)

    game, box = view.game, view.cursor
    if box is None or game.over or box.name not in game.card.open:
        return frame("")
    rule = f"{box_needs(box)}: {box_pays(box)}"
    if not game.dice:
        return frame(rule)
    if (entry := game.card.entries(game.dice).get(box.name)) is None:
        legal = game.card.legal_boxes(game.dice)[0]
        if box not in game.card.boxes_in_turn:
            return frame(f"{rule} · {legal.label} comes first", rule)
        return frame(f"this joker must go in {legal.label if legal.face else 'a lower box'}", style="bad")
    if bonus := entry.total - entry.points:
        return frame(f"{entry.points} points and a bonus of {bonus}")
    if not (view.odds and game.rolls_left) or box.takes_any:
        return frame(rule)
    odds = best_odds(game.position, view.preferred)[box.name]
    if odds.chance in (0, 1) or odds.hold == game.position.dice:
        return frame(rule)
    hold = f"hold {spaced(odds.hold)}" if odds.hold else "reroll all"
    best = f"{hold} for {percent(odds.chance, 0)}"
    return frame(f"{rule} · {best}", f"{rule} · {hold}", f"{box_needs(box)} · {hold}", hold)
