"""The score card: one row for each box, one column for each player shown."""

from collections.abc import Sequence
from typing import Literal

from advisor import Score
from advisor.advice.words import about, percent, signed
from advisor.rules.card import Card, Entry
from advisor.rules.rule_sets import Box, Rules

from ..text.lines import Line, Part, Span, apart, first_fitting, fit, line, muted, restyled
from ..text.names import colour, player
from .view import TableView

Row = Box | Literal["head", "head with totals", "rule", "bonus", "extra", "total"]

LABELS = 18
"""The width of the labels, with the cursor."""
_WIDEST_COLUMN = 16
_NEEDS = 24


def card_rows(rules: Rules, height: int) -> list[Row]:
    """The fullest layout that fits. The tightest puts the totals beside the names."""
    upper: list[Row] = [*rules.upper, "bonus"]
    extra: list[Row] = ["extra"] if rules.yahtzee_bonus else []
    layouts: list[list[Row]] = [
        ["head", "rule", *upper, "rule", *rules.lower, *extra, "rule", "total"],
        ["head", *upper, *rules.lower, *extra, "total"],
        ["head", *upper, *rules.lower, "total"],
    ]
    tightest: list[Row] = ["head with totals", *upper, *rules.lower]
    return next((rows for rows in layouts if len(rows) <= height), tightest)


def has_room_for_needs(players: int, width: int) -> bool:
    return width >= LABELS + _NEEDS + 12 * players


def box_needs(box: Box) -> str:
    if box.face:
        return f"sum of the {box.face}s"
    if box.runs:
        shape = f"{len(box.runs[0])} in a row" if len(box.runs) > 1 else "".join(map(str, box.runs[0]))
    else:
        shape = " + ".join(map(str, box.groups)) + " alike" if box.groups else "any dice"
    pays = {"all dice": "sum of all", "matching dice": "their sum"}.get(str(box.pays), box.pays)
    return f"{shape}: {pays}"


def scorecard(
    view: TableView, rows: Sequence[Row], seats: Sequence[int], width: int, labels: int = LABELS
) -> list[Line]:
    game = view.game
    needs = _NEEDS if has_room_for_needs(len(seats), width) else 0
    column = min((width - labels - needs) // len(seats), _WIDEST_COLUMN)
    entries = game.card.entries(game.dice) if game.dice else {}
    lines = []
    for row in rows:
        if row == "rule":
            lines.append(line(Span(f" {'─' * (width - 1)}", "faint")))
            continue
        cells = [
            fit(_cell(view, row, at, entries, column - 1, "extra" not in rows), column, ">") for at in seats
        ]
        takes = fit(muted(f" {box_needs(row)}" if isinstance(row, Box) else ""), needs)
        drawn = fit(line(fit(_label(view, row, entries, labels), labels), takes, *cells), width)
        if isinstance(row, Box):
            drawn = restyled(drawn, "cursor" if row == view.cursor else "", f"box {row.name}")
        lines.append(drawn)
    return lines


def _label(view: TableView, row: Row, entries: dict[str, Entry], width: int) -> Part:
    game = view.game
    if isinstance(row, Box):
        advised = view.advised == Score(row.name)
        usable = game.over or row.name in (entries or game.card.open)
        name = first_fitting(width - 2, row.label, row.short)
        marks = Span("▸" if row == view.cursor else " ", "accent"), Span("►" if advised else " ", "good")
        return line(*marks, restyled(name, "good bold" if advised else "" if usable else "muted"))
    turn = f"{game.turn_number} of {len(game.rules.boxes)}"
    turns = ("",) if game.over else (f"Turn {turn}", f"Turn {game.turn_number}")
    words = {
        "head": turns,
        "head with totals": turns,
        "bonus": ("Upper bonus", "Upper") if game.over else ("Bonus (pace)", "Bonus"),
        "extra": ("Yahtzee bonus", "Y bonus"),
        "total": ("Total",),
    }[row]
    return line("  ", restyled(first_fitting(width - 2, *words), "bold" if row == "total" else "muted"))


def _cell(view: TableView, row: Row, at: int, entries: dict[str, Entry], width: int, folded: bool) -> Part:
    game, sheet = view.game, view.game.sheets[at]
    moving = at == game.to_move and not game.over
    total = Span(str(sheet.card.score), f"bold {colour(game, at)}")
    if row == "head":
        return player(game, at, width, "bold underline" if moving and game.rivals else "")
    if row == "head with totals":
        owner = line(player(game, at, width - len(total.text) - 2), ":") if game.rivals else muted("Total")
        return line(owner, " ", total) if width > 8 else total
    if row == "bonus":
        return _bonus(sheet.card, width)
    if row == "extra":
        return str(sheet.yahtzee_bonus) if sheet.yahtzee_bonus else muted("0")
    if not isinstance(row, Box):
        return total
    if row.name in sheet.points:
        points, extra = (
            sheet.points[row.name],
            sheet.yahtzee_bonus * (folded and row == game.rules.five_alike),
        )
        newest = bool(game.turns) and game.turns[-1][:2] == (at, row)
        written = first_fitting(width, f"{points}+{extra}" if extra else str(points), str(points + extra))
        return restyled(written, "bold underline" if newest and not game.over else "")
    if not (moving and game.dice):
        return Span("·", "faint")
    if row.name not in entries:
        return first_fitting(width, Span("× barred", "bad"), Span("×", "bad"))
    entry = entries[row.name]
    bonus = f"+{entry.total - entry.points}" if entry.total > entry.points else ""
    style = "info bold" if entry.points else "muted"
    return restyled(
        first_fitting(width, f"({entry.points}{bonus})", f"({entry.total})", f"+{entry.total}"), style
    )


def _bonus(card: Card, width: int) -> Line:
    if card.upper_bonus:
        state = Span(f"+{card.upper_bonus}", "good bold")
    elif not card.bonus_in_play:
        return first_fitting(width, muted(f"{card.upper}, missed"), muted("missed"), muted(str(card.upper)))
    else:
        style = "good" if card.pace > 0 else "bad" if card.pace < 0 else "muted"
        state = Span(f"({signed(card.pace, 0) if card.pace else '±0'})", style)
    totals = f"{card.upper}/{card.rules.upper_goal} ", f"{card.upper} ", str(card.upper), ""
    bare = state._replace(text=state.text.strip("()"))
    return first_fitting(width, *(line(muted(total), state) for total in totals), bare)


def win_text(view: TableView, at: int) -> Span:
    win = view.win
    if win is None:
        return Span("…" if view.racing else "", "faint")
    text = about(win.chances[at]) if win.estimated else percent(win.chances[at], 0)
    return Span(text, "muted" if _is_stale(view) else "")


def _is_stale(view: TableView) -> bool:
    """The chances still answer for the cards as they stood a turn ago."""
    return view.win is not None and view.win.cards != view.game.cards


def win_title(view: TableView) -> str:
    return "win" + " ±1%" * bool(view.win and view.win.estimated) + " (old)" * _is_stale(view)


def standings(view: TableView, width: int) -> list[Line]:
    """Everyone's total and chance of winning, the leader first."""
    game = view.game
    lines = [apart("", muted("total  win" if view.racing else "total     "), width)]
    for at in sorted(range(len(game.seats)), key=lambda at: -game.cards[at].score):
        figures = line(Span(str(game.cards[at].score), "bold"), fit(win_text(view, at), 5, ">"))
        name = player(game, at, style="bold underline" if at == game.to_move else "")
        lines.append(restyled(apart(name, figures, width), action="cards"))
    caveats = ["win ±1%"] * bool(view.win and view.win.estimated) + ["updating"] * _is_stale(view)
    return [*lines, *(apart("", muted(caveat), width) for caveat in caveats)]
