"""What every sheet with a header needs: which rows hold scores, and what the other columns are."""

from collections.abc import Callable, Container
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from ..errors import quoted
from ..game.seats import name_key
from ..rules.spelling import spelling_key
from . import cells
from .dates import readings
from .derived import ColumnTally
from .grid import Row
from .parsing import SheetReader, filled_down, title_of
from .plan import Doubt

SUMMARIES = {"total", "totals", "sum", "average", "averages", "avg", "mean", "median", "maximum", "wins"}
_EXTREMES = {"best", "high", "highest", "top", "record", "worst", "min", "minimum", "low", "lowest"}
_FEWEST_ABOVE_A_SUMMARY = 4
ABSENT = "it has no scores, so that player did not play"


class ScoreRow(NamedTuple):
    """A row of scores, with the game and the date that hold for it."""

    row: Row
    game: str
    date: str


def score_rows(
    reader: SheetReader, rows: list[Row], left_out: Callable[[Row], str], role: str
) -> list[ScoreRow]:
    """Return the rows under the header that hold scores, each with its game and date.

    `left_out` gives the reason to pass a row over, or else nothing.
    """
    header = rows[0]
    reader.use_row(header, "headings")
    reader.sheet.header = reader.sheet.header or header.number
    # Someone who was away is kept for a moment, as a date that is written only once may stand beside them.
    placed: list[ScoreRow] = []
    absent = set()
    titles = {"game": "", "date": ""}
    for row in rows[1:]:
        why = "it repeats the header" if row.texts == header.texts else left_out(row)
        if not why or reader.is_wanted(row):
            reader.use_row(row, role)
            placed.append(ScoreRow(row, **titles))
        elif title := title_of(row):
            what, text = title
            titles |= {"game": "", what: text}
            reader.use_row(row, what)
        else:
            reader.skip_row(row, why)
            if why == ABSENT:
                placed.append(ScoreRow(row, **titles))
                absent.add(row.number)
    below = [line.row for line in placed]
    games = filled_down(reader, "game", below, reader.column(header, "game"))
    dates = filled_down(reader, "date", below, reader.column(header, "date"), games)
    return [
        ScoreRow(line.row, game or line.game, date or line.date)
        for line, game, date in zip(placed, games, dates, strict=True)
        if line.row.number not in absent
    ]


class SummaryRows:
    """A test for rows that sum up those above. It must be shown each row in turn."""

    def __init__(self, reader: SheetReader, rows: list[Row], scored: list[int]) -> None:
        self._reader, self._tally, self._last_rows = reader, ColumnTally(scored), rows[-3:]
        self._own_columns = [reader.column(rows[0], what) for what in ("date", "game")]
        self._labels: set[str] = set()

    def __call__(self, label: str, row: Row) -> bool:
        word, tally = spelling_key(label.strip(":")), self._tally
        if word in SUMMARIES:
            return True
        is_new = word not in self._labels and not cells.is_figure(label)
        self._labels.add(word)
        has_a_game = any(row.text(at) not in ("", label) for at in self._own_columns) or readings(label)
        if matched := (tally.columns_summed_up_by(row) if is_new and not has_a_game else 0):
            is_clear = matched > 1 and tally.rows > 1
            if word in _EXTREMES or (is_clear and not tally.may_be_a_poor_card(row)):
                return True
            is_likely = (matched > 1 or tally.rows >= _FEWEST_ABOVE_A_SUMMARY) and row in self._last_rows
            if (is_clear or is_likely) and self._asks(row):
                return True
        tally.add(row)
        return False

    def _asks(self, row: Row) -> bool:
        answers = {"ignore": "Leave it out", "scores": "It is a coincidence: they are scores"}
        question = f"row {row.number}: does it only sum up the rows above?"
        doubt = Doubt(
            f"summary/{self._reader.sheet.name} {row.number}",
            question,
            "--yes to leave it out, or give it a date",
            answers,
        )
        return (
            self._reader.is_wanted(row) or self._reader.plan.choose(doubt, self._reader.options) == "ignore"
        )


def classify_columns(
    reader: SheetReader,
    header: Row,
    lines: list[ScoreRow],
    used: set[int],
    player_at: int | None,
    done: Container[int] = (),
) -> list[int]:
    """Classify every column, and return the unknown ones that hold figures. Those in `done` are settled."""
    figures = []
    for at in range(max(len(row.texts) for row in (header, *(line.row for line in lines)))):
        heading, meaning = header.text(at), reader.meaning(header.text(at))
        if at in used or at in done or meaning in ("game", "date", "rules", "finished"):
            if at not in done:
                reader.use_column(at, heading, "player" if at == player_at else meaning)
            continue
        texts = [line.row.text(at) for line in lines]
        if not any(texts):
            reader.use_column(at, heading, None)
        elif meaning is not None:
            reader.skip_column(at, heading, "the games do not need it")
        elif not heading:
            reader.skip_column(at, heading, "it has no heading")
        elif player_at is None and not any(map(cells.is_figure, texts)) and not reader.options.player:
            reader.ask_meaning(
                heading, f"is the column {quoted(heading)} the players' names?", "player", "ignore"
            )
        elif _looks_like_game_id(lines, texts, player_at):
            reader.ask_meaning(
                heading, f"does the column {quoted(heading)} tell the games apart?", "game", "ignore"
            )
        elif any(map(cells.points, texts)):
            figures.append(at)
        else:
            reader.skip_column(at, heading, "it holds no points")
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
