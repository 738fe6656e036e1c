"""The chances of winning in words, and as a chart of the whole game."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence

from rich.text import Text

from advisor.advice.words import about, percent
from advisor.bots.winning import Moment
from advisor.game.game import Game
from advisor.learn.review import Review
from advisor.rules.dice import in_words
from advisor.solver.win.chances import WinChances

from ..store.mistakes import FEWEST
from .course import AXIS_ROWS, blunders, turn_axis
from .lines import muted
from .names import shown
from .plots import CHART_MARGIN
from .seats import colour

ASSUMED = (
    "Each bot is counted as it plays, and a person with full advice as following it. Anyone else is counted"
    f" at their own strength, or as an ordinary player until they have finished {in_words(FEWEST)} games"
    " without it. Ties are shared."
)
_EIGHTHS = " ▁▂▃▄▅▆▇█"


def chance_text(chance: float, error: float, digits: int = 0) -> str:
    return about(chance) if error and 0 < chance < 1 else percent(chance, digits)


def margin_text(error: float) -> str:
    """Return an estimate's error, to follow a caption."""
    return f" ±{error:.0%}" if error else ""


def assumed_of_people(win: WinChances) -> str:
    """Say what the chances assume of people, in words that follow a caption."""
    lost = [strategy.lost for strategy in win.strategies if not strategy.bot]
    if not lost:
        return ""
    if set(lost) == {0}:
        return f" if {'people' if lost[1:] else 'you'} play perfectly"
    if set(lost) == {None}:
        return f" for {'ordinary players' if lost[1:] else 'an ordinary player'}"
    return " at each one's strength" if lost[1:] else " at your strength"


def win_chance_lines(game: Game, win: WinChances) -> list[str]:
    """Return a line for each player, and one for what is assumed."""
    texts = [
        f"{shown(game.seats[at].name)}: {chance_text(chance, win.error, 1)}{margin_text(win.error)}"
        for at, chance in zip(game.playing, win.chances, strict=True)
    ]
    return [*texts, ASSUMED]


def course_title(game: Game, moments: Sequence[Moment], seat: int) -> str:
    error = max(moment.error for moment in moments)
    return f"{shown(game.seats[seat].name)}'s chance to win{margin_text(error)}"


def _starts(moments: Sequence[Moment], turns: range, columns: int) -> list[int]:
    """Return each moment's first column. Those of a round are spread evenly over it."""
    counts = Counter(moment.turn for moment in moments)
    seen = Counter[int]()
    starts = []
    for moment in moments:
        time = moment.turn - turns.start + seen[moment.turn] / counts[moment.turn]
        starts.append(int(time / len(turns) * columns))
        seen[moment.turn] += 1
    return starts


def win_chart(review: Review, moments: Sequence[Moment], seat: int, width: int, height: int) -> list[Text]:
    """Return the seat's chance as a level that rises and falls, behind which a faint line marks one half."""
    turns = range(moments[0].turn, moments[-1].turn + 1)
    columns, rows = width - CHART_MARGIN, height - AXIS_ROWS
    starts, fell = _starts(moments, turns, columns), blunders(review, [seat])
    marked = [start for start, moment in zip(starts, moments, strict=True) if moment.step - 1 in fell]
    # Only a certainty is drawn empty or full.
    levels = [
        0 if not chance else rows * 8 if chance == 1 else min(max(round(chance * rows * 8), 1), rows * 8 - 1)
        for chance in (moments[bisect_right(starts, x) - 1].chances[seat] for x in range(columns))
    ]
    style = colour(review.game, seat)
    labels = {rows // 2: "50%", 0: "0%", rows - 1: "100%"}
    lines = []
    for row in reversed(range(rows)):
        behind = (" " if row != rows // 2 else "╌" if rows % 2 else "_", "faint")
        cells = [
            (_EIGHTHS[min(level - 8 * row, 8)], style) if level > 8 * row else behind for level in levels
        ]
        lines.append(Text.assemble(muted(f"{labels.get(row, ''):>4} "), ("│", "faint"), *cells))
    return [*lines, *turn_axis(turns, columns, marked)]
