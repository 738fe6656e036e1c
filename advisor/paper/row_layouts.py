"""Sheets with a header, whose rows are each a box, a card or a game's totals."""

from collections.abc import Iterator
from typing import NamedTuple

from ..errors import MalformedError, quoted
from ..game.seats import name_key
from ..rules.boxes import Box
from ..rules.spelling import spelling_key
from . import cells
from .cells import LEAST_TOTAL, SUMS, Meaning
from .dates import readings
from .grid import Row
from .parsing import Cell, ParsedCard, SheetReader
from .plan import Doubt
from .score_rows import ABSENT, SUMMARIES, SummaryRows, classify_columns, score_rows

_NON_SCORE_COLUMNS = ("winner", "handicap", "bot")
_SUMS_UP = "it sums up the rows above"


def _player_column(reader: SheetReader, header: Row) -> int | None:
    """Find the column of names, which may also be the first, with no heading."""
    column = reader.column(header, "player")
    return 0 if column is None and not header.texts[0] else column


class _CardInRows(NamedTuple):
    """A card whose rows are being gathered."""

    card: ParsedCard
    boxes: set[str]
    sums: dict[int, Cell]
    """The last figure in each column of sums, as a total may stand on every row, or grow from row to row."""


def row_per_box(reader: SheetReader, rows: list[Row]) -> Iterator[ParsedCard]:
    """Read a sheet with a row for each box of each card."""
    header, meanings = rows[0], reader.meanings(rows[0])
    box_at = meanings.index("box")
    points_at = meanings.index("points")
    player_at = _player_column(reader, header)

    def left_out(row: Row) -> str:
        meaning, text = reader.meaning(row.text(box_at)), row.text(points_at)
        if isinstance(meaning, Box):
            return ""
        if not row.text(box_at) and spelling_key(row.texts[0]) in SUMMARIES:
            return _SUMS_UP
        if meaning == "ignore" or (meaning is None and not cells.is_figure(text)):
            return "it holds no score"
        return ""

    lines = score_rows(reader, rows, left_out, "a box")
    beside = [at for at, meaning in enumerate(meanings) if meaning in (*SUMS, *_NON_SCORE_COLUMNS)]
    used = {at for at in (box_at, points_at, player_at, *beside) if at is not None}
    for at in classify_columns(reader, header, lines, used, player_at):
        reader.skip_column(at, header.texts[at], "each row's points are in another column")
    begun: dict[tuple[str, str, str], _CardInRows] = {}
    cards, player = [], ""
    for row, game, date in lines:
        label = row.text(box_at)
        player = row.text(player_at) or player
        meaning, key = reader.meaning(label), (game, date, name_key(player))
        if key not in begun or (
            isinstance(meaning, Box) and len(begun[key].boxes) == len(reader.rules.boxes)
        ):
            begun[key] = _CardInRows(ParsedCard(row.number, game, date, player), set(), {})
            cards.append(begun[key])
        current = begun[key]
        current.card.cells.append(Cell(row.number, points_at, label, meaning, row.text(points_at)))
        if isinstance(meaning, Box):
            current.boxes.add(meaning.name)
        for at in filter(row.text, beside):
            current.sums[at] = Cell(row.number, at, header.texts[at], meanings[at], row.text(at))
    for each in cards:
        each.card.cells += each.sums.values()
        yield each.card


def row_per_card(reader: SheetReader, rows: list[Row]) -> Iterator[ParsedCard]:
    """Read a sheet with a row for each card, of which only the total may be written."""
    header, meanings, rules = rows[0], reader.meanings(rows[0]), reader.rules
    player_at = _player_column(reader, header)
    finished_at = reader.column(header, "finished")
    columns = _score_columns(reader, rows)
    scored = [at for at, meaning in columns.items() if meaning not in _NON_SCORE_COLUMNS]
    is_history = {"id", "seat", "mode", "remark"} <= set(header.texts)

    is_summary = SummaryRows(reader, rows, scored)

    def left_out(row: Row) -> str:
        name = row.text(player_at)
        texts = [row.text(at) for at in scored]
        if is_summary(name or next(filter(None, row.texts)), row):
            return _SUMS_UP
        if row.text(finished_at).casefold() in ("false", "no", "0"):
            return "that game was not finished"
        if is_history and "left" in row.text(header.texts.index("remark")):
            return "that player left the game"
        if all(cells.is_blank(text) or cells.points(text) == 0 for text in texts):
            return ABSENT if name and any(row.texts[1:]) else "it holds no score"
        return ""

    lines = score_rows(reader, rows, left_out, "a card")
    if is_history:  # As `yahtzee history --csv` writes it.
        lines = [line._replace(game=line.row.text(header.texts.index("id"))) for line in lines]
    unknown = classify_columns(
        reader, header, lines, {at for at in (*columns, player_at) if at is not None}, player_at
    )
    boxes = [box for box in rules.boxes if box in meanings]
    if len(boxes) > 1 and (missing := [box.label for box in rules.boxes if box not in boxes]):
        raise MalformedError(f"row {header.number}: no column is headed {', '.join(missing)}")
    # An unknown figure goes on each card with no meaning, and the card's total then tells whether it counts.
    columns |= dict.fromkeys(unknown)
    for at, meaning in columns.items():
        reader.use_column(at, header.texts[at], meaning)
    for row, game, date in lines:
        written = [
            Cell(row.number, at, header.texts[at], meaning, row.text(at)) for at, meaning in columns.items()
        ]
        yield ParsedCard(row.number, game, date, row.text(player_at), written)


def _score_columns(reader: SheetReader, rows: list[Row]) -> dict[int, Meaning]:
    """Find the columns of scores.

    Score is taken for the total if there is no other, and it is high enough.
    """
    meanings = reader.meanings(rows[0])
    has_boxes = sum(isinstance(meaning, Box) for meaning in meanings) > 1
    kinds = (*SUMS, *_NON_SCORE_COLUMNS) if has_boxes else ("total", *_NON_SCORE_COLUMNS)
    columns = {
        at: each for at, each in enumerate(meanings) if each in kinds or (has_boxes and isinstance(each, Box))
    }
    # In a history of several rule sets, Yatzy stands beside Yahtzee, and only one of them is filled.
    filled = {at: each for at, each in columns.items() if any(row.text(at) for row in rows[1:])}
    columns = {at: each for at, each in columns.items() if at in filled or each not in filled.values()}
    for at in (at for at, meaning in enumerate(meanings) if meaning == "points"):
        if "total" not in columns.values() and holds_totals(rows[1:], at):
            columns[at] = "total"
    return columns


def holds_totals(rows: list[Row], at: int) -> bool:
    return any((cells.points(row.text(at)) or 0) >= LEAST_TOTAL for row in rows)


def totals_across(reader: SheetReader, rows: list[Row]) -> Iterator[ParsedCard]:
    """Read totals with a row for each game and a column for each player, or the other way round.

    date        Ana  Ben          player  Game 1  Game 2
    2024-01-05  210  198          Ana     210     187
    """
    header, winner_at = rows[0], reader.column(rows[0], "winner")
    player_at, scored = _columns_of_totals(reader, rows)
    is_summary = SummaryRows(reader, rows, scored)

    def left_out(row: Row) -> str:
        if is_summary(next(filter(None, row.texts)), row):
            return _SUMS_UP
        return "" if any(_is_meant_as_a_figure(row.text(at)) for at in scored) else "it holds no score"

    lines = score_rows(reader, rows, left_out, "a game" if player_at is None else "a player")
    below = [line.row for line in lines]
    kept = reader.without_derived(header, below, scored)
    if player_at is not None:
        kept = _game_columns(reader, header, below, kept)
    used = {at for at in (player_at, winner_at) if at is not None}
    classify_columns(reader, header, lines, used, -1 if player_at is None else player_at, done=scored)
    for at in kept:
        heading = header.texts[at]
        reader.use_column(at, heading, "player" if player_at is None else "game", "scores")
        if not (holds_totals(below, at) or reader.meaning.was_told(heading)):
            question = f"{quoted(heading)} has low figures for totals, so is it a player?"
            reader.ask_meaning(heading, question, "ignore", "player")
    for row, game, date in lines:
        filled = [at for at in kept if not (cells.is_blank(row.text(at)) or cells.points(row.text(at)) == 0)]
        if filled and _has_no_total(reader, row, filled):
            continue
        for at in filled:
            heading = header.texts[at]
            written = [Cell(row.number, at, heading, "total", row.text(at))]
            if winner_at is not None:
                written.append(Cell(row.number, winner_at, "", "winner", row.text(winner_at)))
            if player_at is None:
                yield ParsedCard(row.number, game, date, heading, written, block=row.number)
            else:
                day = heading if readings(heading) else date
                yield ParsedCard(row.number, heading, day, row.text(player_at), written, block=-at)


def _is_meant_as_a_figure(text: str) -> bool:
    return cells.is_figure(text) or cells.is_error(text)


def _columns_of_totals(reader: SheetReader, rows: list[Row]) -> tuple[int | None, list[int]]:
    """Return the column of names, if the players are in rows, and the columns that may hold totals."""
    header, meanings = rows[0], reader.meanings(rows[0])
    with_figures = [
        at
        for at, heading in enumerate(header.texts)
        if heading and any(_is_meant_as_a_figure(row.text(at)) for row in rows[1:])
    ]
    scored = [
        at
        for at in with_figures
        if meanings[at] in (None, "scores")
        or (meanings[at] == "player" and reader.meaning.was_told(header.texts[at]))
    ]
    player_at = next((at for at, each in enumerate(meanings) if each == "player" and at not in scored), None)
    if player_at is None and any(_is_game(header.texts[at]) for at in scored):
        player_at = 0
    return player_at, [at for at in scored if at != player_at]


def _game_columns(reader: SheetReader, header: Row, rows: list[Row], columns: list[int]) -> list[int]:
    """Return the columns that are games, in a table with a row for each player.

    Such a table may as well hold standings, so a heading that names no game is left out or asked about.
    """
    games = [at for at in columns if _is_game(header.texts[at]) or reader.meaning.was_told(header.texts[at])]
    has_counts = any(
        any(cells.is_figure(row.text(at)) for row in rows) and not holds_totals(rows, at)
        for at in range(len(header.texts))
    )
    for at in (at for at in columns if at not in games):
        if has_counts and not games:
            reader.skip_column(at, header.texts[at], "it is one of each player's statistics")
        else:
            question = f"is {quoted(header.texts[at])} one game, and no statistic such as a best score?"
            reader.ask_meaning(header.texts[at], question, "ignore", "scores")
    return games


def _has_no_total(reader: SheetReader, row: Row, filled: list[int]) -> bool:
    """Whether to leave out a row whose figures are all too low for totals, as a box's or a count's are."""
    figures = [cells.number(row.text(at)) for at in filled]
    if reader.is_wanted(row) or any(each is None or each >= LEAST_TOTAL for each in figures):
        return False
    question = f"row {row.number}: these figures are low for totals, so are such rows games?"
    answers = {"ignore": "Leave them out", "scores": "They are games"}
    if (answer := reader.options.answers.get("low")) is None:
        reader.plan.ask(
            Doubt("low", question, "--rules, or --column to name each box; or take the row out", answers)
        )
    if answer != "scores":
        reader.sheet.row_roles.pop(row.number, None)
        reader.skip_row(row, "its figures are too low for totals")
    return answer != "scores"


def _is_game(heading: str) -> bool:
    return cells.is_game_label(heading) or bool(readings(heading)) or heading.isdecimal()
