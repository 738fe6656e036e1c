"""Sheets with a header, whose rows are each a box, a card or a game's totals."""

from collections.abc import Callable, Iterator
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from ..errors import MalformedError, quoted
from ..game.seats import name_key
from ..rules.boxes import Box
from ..rules.spelling import spelling_key
from . import cells
from .cells import SUMS, Meaning
from .dates import readings
from .grid import Row
from .parsing import Cell, ParsedCard, SheetReader, filled_down, title_of

_NON_SCORE_COLUMNS = ("winner", "handicap", "bot")
_SUMMARIES = {"total", "totals", "sum", "average", "averages", "avg", "mean", "median", "maximum", "wins"}
_EXTREMES = dict.fromkeys(("best", "max", "high", "highest", "top", "record"), max)
_EXTREMES |= dict.fromkeys(("worst", "min", "minimum", "low", "lowest"), min)
_LEAST_TOTAL = 40
"""The least that the highest figure in a column of totals can be."""
_ABSENT = "it has no scores, so that player did not play"


class ScoreRow(NamedTuple):
    """A row of scores, with the game and the date that hold for it."""

    row: Row
    game: str
    date: str


def _score_rows(
    reader: SheetReader, rows: list[Row], left_out: Callable[[Row, list[Row]], str]
) -> list[ScoreRow]:
    """Return the rows under the header, without those that `left_out` gives a reason for."""
    header, plan = rows[0], reader.plan
    kept: list[Row] = []
    # A date or a game that is written only once may stand beside someone who was away.
    placed: list[tuple[ScoreRow, bool]] = []
    titles = {"game": "", "date": ""}
    for row in rows[1:]:
        if row.texts == header.texts:
            plan.skip_row(row.number, "it repeats the header")
        elif (why := left_out(row, kept)) and (title := title_of(row)):
            titles |= {"game": "", title[0]: title[1]}
            plan.used += 1
        elif why:
            plan.skip_row(row.number, why)
            if why == _ABSENT:
                placed.append((ScoreRow(row, **titles), False))
        else:
            kept.append(row)
            placed.append((ScoreRow(row, titles["game"], titles["date"]), True))
    plan.used += 1 + len(kept)
    below = [line.row for line, _ in placed]
    games = filled_down(reader, "game", below, reader.column(header, "game"))
    dates = filled_down(reader, "date", below, reader.column(header, "date"), games)
    return [
        ScoreRow(line.row, game or line.game, date or line.date)
        for (line, counts), game, date in zip(placed, games, dates, strict=True)
        if counts
    ]


def _is_summary(label: str, row: Row, above: list[Row], scored: list[int]) -> bool:
    """Return whether a row sums up those above. Max is also a name, so such a row must hold their best."""
    word = spelling_key(label.strip(":"))
    if word not in _EXTREMES or not above:
        return word in _SUMMARIES
    if word == "max" and (len(above) < 2 or len(scored) < 3 or row.texts[0] not in ("", label)):
        return False
    for at in scored:
        written = cells.points(row.text(at))
        column = (cells.points(each.text(at)) for each in reversed(above))
        # The search stops at the first score that beats it.
        if written is not None and any(each and _EXTREMES[word](each, written) != written for each in column):
            return False
    return all(any(each.text(at) == row.text(at) for each in above) for at in scored if row.text(at))


def _player_column(reader: SheetReader, header: Row) -> int | None:
    """Find the column of names, which may also be the first, with no heading."""
    column = reader.column(header, "player")
    return 0 if column is None and not header.texts[0] else column


def _classify_columns(
    reader: SheetReader, header: Row, lines: list[ScoreRow], used: set[int], player_at: int | None
) -> list[int]:
    """Classify every column, and return the unknown ones that hold figures, which could be points."""
    figures = []
    for at in range(max(len(row.texts) for row in (header, *(line.row for line in lines)))):
        heading, meaning = header.text(at), reader.meaning(header.text(at))
        if at in used or meaning in ("game", "date", "rules", "finished"):
            reader.take(heading, "player" if at == player_at else meaning)
            continue
        texts = [line.row.text(at) for line in lines]
        heading = heading or f"#{at + 1}"
        if not any(texts):
            reader.take(header.text(at), None)
        elif meaning is not None:
            reader.skip_column(heading, "the games do not need it")
        elif other := cells.other_rules(header.text(at)):
            raise MalformedError(f"row {header.number}: {quoted(heading)} is a box under --rules {other}")
        elif player_at is None and not any(map(cells.is_figure, texts)) and not reader.options.player:
            reader.ask_meaning(
                heading, f"is the column {quoted(heading)} the players' names?", "player", "ignore"
            )
        elif _looks_like_game_id(lines, texts, player_at):
            reader.ask_meaning(
                heading, f"does the column {quoted(heading)} tell the games apart?", "game", "ignore"
            )
        elif header.text(at) and any(map(cells.points, texts)):
            figures.append(at)
        else:
            reader.skip_column(heading, "it holds no points")
    return figures


def _looks_like_game_id(lines: list[ScoreRow], texts: list[str], player_at: int | None) -> bool:
    """Whether a column groups the rows into games that the dates alone would not tell apart."""
    if not all(texts) or any(line.game for line in lines):
        return False
    runs = [[line for _, line in run] for _, run in groupby(zip(texts, lines, strict=True), itemgetter(0))]
    names = [{name_key(line.row.text(player_at)) for line in run} for run in runs]
    if any(not 1 < len(seats) == len(run) for seats, run in zip(names, runs, strict=True)):
        return False
    return any(
        run[0].date == before[-1].date and name_key(run[0].row.text(player_at)) not in seats
        for before, seats, run in zip(runs, names, runs[1:], strict=False)
    )


def row_per_box(reader: SheetReader, rows: list[Row]) -> Iterator[ParsedCard]:
    """Read a sheet with a row for each box of each card."""
    header, meanings = rows[0], reader.meanings(rows[0])
    box_at = meanings.index("box")
    points_at = meanings.index("points")
    player_at = _player_column(reader, header)

    def left_out(row: Row, above: list[Row]) -> str:
        meaning, text = reader.meaning(row.text(box_at)), row.text(points_at)
        if isinstance(meaning, Box):
            return ""
        if not row.text(box_at) and spelling_key(row.texts[0]) in _SUMMARIES:
            return "it sums up the rows above"
        if meaning == "ignore" or (meaning is None and not cells.is_figure(text)):
            return "it holds no score"
        return ""

    lines = _score_rows(reader, rows, left_out)
    beside = [at for at, meaning in enumerate(meanings) if meaning in (*SUMS, *_NON_SCORE_COLUMNS)]
    used = {at for at in (box_at, points_at, player_at, *beside) if at is not None}
    for at in _classify_columns(reader, header, lines, used, player_at):
        reader.skip_column(header.texts[at], "each row's points are in another column")
    begun: dict[tuple[str, str, str], tuple[ParsedCard, set[str], dict[int, Cell]]] = {}
    cards, player = [], ""
    for row, game, date in lines:
        label = row.text(box_at)
        player = row.text(player_at) or player
        meaning, key = reader.meaning(label), (game, date, name_key(player))
        if key not in begun or (isinstance(meaning, Box) and len(begun[key][1]) == len(reader.rules.boxes)):
            begun[key] = ParsedCard(row.number, game, date, player), set(), {}
            cards.append(begun[key])
        card, boxes, sums = begun[key]
        card.cells.append(Cell(row.number, label, meaning, row.text(points_at)))
        if isinstance(meaning, Box):
            boxes.add(meaning.name)
        # A total may stand on every row, or grow from row to row, so the last one counts.
        sums |= {
            at: Cell(row.number, header.texts[at], meanings[at], row.text(at))
            for at in beside
            if row.text(at)
        }
    for card, _, sums in cards:
        card.cells += sums.values()
        yield card


def row_per_card(reader: SheetReader, rows: list[Row]) -> Iterator[ParsedCard]:
    """Read a sheet with a row for each card, of which only the total may be written."""
    header, meanings, rules = rows[0], reader.meanings(rows[0]), reader.rules
    player_at = _player_column(reader, header)
    finished_at = reader.column(header, "finished")
    columns = _score_columns(reader, rows)
    scored = [at for at, meaning in columns.items() if meaning not in _NON_SCORE_COLUMNS]
    is_history = {"id", "seat", "mode", "remark"} <= set(header.texts)

    def left_out(row: Row, above: list[Row]) -> str:
        name = row.text(player_at)
        texts = [row.text(at) for at in scored]
        if _is_summary(name or next(filter(None, row.texts)), row, above, scored):
            return "it sums up the rows above"
        if row.text(finished_at).casefold() in ("false", "no", "0"):
            return "that game was not finished"
        if is_history and "left" in row.text(header.texts.index("remark")):
            return "that player left the game"
        if all(cells.is_blank(text) or cells.points(text) == 0 for text in texts):
            return _ABSENT if name and any(row.texts[1:]) else "it holds no score"
        return ""

    lines = _score_rows(reader, rows, left_out)
    if is_history:  # As `yahtzee history --csv` writes it.
        lines = [line._replace(game=line.row.text(header.texts.index("id"))) for line in lines]
    unknown = _classify_columns(
        reader, header, lines, {*columns, -1 if player_at is None else player_at}, player_at
    )
    boxes = [box for box in rules.boxes if box in meanings]
    if len(boxes) > 1 and (missing := [box.label for box in rules.boxes if box not in boxes]):
        other = cells.other_rules(*(header.texts[at] for at in unknown)) if unknown else None
        hint = (
            f"try --rules {other}"
            if other
            else f'name it with --column "HEADING={rules.box(missing[0]).name}"'
        )
        raise MalformedError(f"row {header.number}: no column is headed {', '.join(missing)}; {hint}")
    columns |= dict.fromkeys(unknown)
    for at, meaning in columns.items():
        reader.take(header.texts[at], meaning)
    for row, game, date in lines:
        written = [
            Cell(row.number, header.texts[at], meaning, row.text(at)) for at, meaning in columns.items()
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
    return any((cells.points(row.text(at)) or 0) >= _LEAST_TOTAL for row in rows)


def totals_across(reader: SheetReader, rows: list[Row]) -> Iterator[ParsedCard]:
    """Read totals with a row for each game and a column for each player, or the other way round."""
    header, meanings = rows[0], reader.meanings(rows[0])
    player_at = reader.column(header, "player")
    winner_at = reader.column(header, "winner")
    named = [
        at
        for at, heading in enumerate(header.texts)
        if heading
        and (meanings[at] is None or (meanings[at] == "player" and reader.meaning.was_told(heading)))
    ]
    if player_at in named or (player_at is None and any(_is_game(header.texts[at]) for at in named)):
        player_at = None if player_at in named else 0
    scored = [
        at for at in named if at != player_at and any(cells.is_figure(row.text(at)) for row in rows[1:])
    ]

    def left_out(row: Row, above: list[Row]) -> str:
        if _is_summary(next(filter(None, row.texts)), row, above, scored):
            return "it sums up the rows above"
        return "" if any(cells.is_figure(row.text(at)) for at in scored) else "it holds no score"

    lines = _score_rows(reader, rows, left_out)
    used = {at for at in (*scored, player_at, winner_at) if at is not None}
    _classify_columns(reader, header, lines, used, -1 if player_at is None else player_at)
    for at in scored:
        heading = header.texts[at]
        reader.take(heading, "player" if player_at is None else "game")
        if not (holds_totals(rows[1:], at) or reader.meaning.was_told(heading)):
            reader.ask_meaning(
                heading,
                f"{quoted(heading)} has low figures for totals, so is it a player?",
                "ignore",
                "player",
            )
    for row, game, date in lines:
        for at in (
            at for at in scored if not (cells.is_blank(row.text(at)) or cells.points(row.text(at)) == 0)
        ):
            heading = header.texts[at]
            written = [Cell(row.number, heading, "total", row.text(at))]
            if winner_at is not None:
                written.append(Cell(row.number, "", "winner", row.text(winner_at)))
            if player_at is None:
                yield ParsedCard(row.number, game, date, heading, written, row.number)
            else:
                day = heading if readings(heading) else date
                yield ParsedCard(row.number, heading, day, row.text(player_at), written, -at)


def _is_game(heading: str) -> bool:
    return cells.is_game_label(heading) or bool(readings(heading))
