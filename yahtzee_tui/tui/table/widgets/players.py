"""Who stands where, and what they last did."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from rich.text import Text, TextType

from ....text.lines import apart, first_fitting, left, muted, right
from ....text.seats import Player
from ....view.model import PastTurn, Span, View, Wordings
from ...widgets.content import as_text
from .panel import Controls, Panel

LOG_TITLES = "Last turns", ""

_NAME_WIDTH, _LISTED_NAME_WIDTH, _TOTAL_WIDTH, _WIN_WIDTH = 11, 16, 4, 5
_ROOM_FOR_WIN, _ROOM_FOR_DICE, _ROOM_FOR_TURN = 16, 33, 42
_GUTTER = 2
_LONGEST_TURN = len("30 in Three of a kind")


class PlayerLine(NamedTuple):
    player: Player
    total: int
    is_playing: bool
    is_moving: bool
    win_chance: Span
    last_turn: PastTurn | None


class PlayersContents(NamedTuple):
    lines: tuple[PlayerLine, ...]
    win_caption: Wordings


class PlayersPanel(Panel[PlayersContents]):
    """The players, in a row each while they fit, and then in columns with less about each."""

    def select(self, view: View, controls: Controls) -> PlayersContents:
        last_turns = {turn.seat: turn for turn in view.past_turns}
        mover = None if view.is_over else view.mover
        lines = (
            PlayerLine(
                seat.player, seat.total, seat.is_playing, at == mover, seat.win_chance, last_turns.get(at)
            )
            for at, seat in enumerate(view.seats)
        )
        return PlayersContents(tuple(lines), view.win_caption)

    def titles(self, width: int) -> tuple[TextType, TextType]:
        if self.shown.win_caption and self._cell_width >= _ROOM_FOR_WIN:
            return "Players", first_fitting(width, self.shown.win_caption).lower()
        return "Players", "tab: every card"

    def on_mount(self) -> None:
        self.tooltip = "Click, or press tab, to see every card."

    async def on_click(self) -> None:
        await self.run_action("screen.cards")

    @property
    def _columns(self) -> int:
        return ceil(len(self.shown.lines) / max(self.size.height, 1))

    @property
    def _cell_width(self) -> int:
        return (self.size.width + _GUTTER) // self._columns - _GUTTER

    def rows(self, width: int, height: int) -> Iterable[Text]:
        cells = [self._cell(line, self._cell_width) for line in self.shown.lines]
        rows = ceil(len(cells) / self._columns)
        return (Text(" " * _GUTTER).join(cells[row::rows]) for row in range(rows))

    def _cell(self, line: PlayerLine, width: int) -> Text:
        total = Text.styled(str(line.total), "bold" if line.is_playing else "strike muted")
        style = "bold underline" if line.is_moving else ""
        win = as_text(line.win_chance)
        if width < _ROOM_FOR_WIN:
            return apart(line.player.label(width - total.cell_len - 1, style), total, width)
        if not self.styles.border_top[0] and width >= 2 * _ROOM_FOR_WIN:
            if "%" in win:
                win.append(" to win", "muted")  # There is no frame to say so.
            return apart(line.player.label(width - 18, style), total + right(win, 13), width)
        longest_name = name_width = width - _TOTAL_WIDTH - _WIN_WIDTH
        if width >= _ROOM_FOR_TURN:
            longest_name = _LISTED_NAME_WIDTH
            name_width = max(each.player.label(longest_name).cell_len for each in self.shown.lines)
        cell = left(line.player.label(longest_name, style), name_width) + right(total, _TOTAL_WIDTH)
        if room := width - name_width - _TOTAL_WIDTH - _WIN_WIDTH:
            cell += left(muted(first_fitting(room, _took(line.last_turn))), room)
        return cell + right(win, _WIN_WIDTH)


def _took(turn: PastTurn | None) -> Wordings:
    if turn is None:
        return ("",)
    _, took, short = turn.summary
    return f"  took {took}", f"  {took}", f" {took}", f" {short}"


class LogContents(NamedTuple):
    players: tuple[Player, ...]
    turns: tuple[PastTurn, ...]
    turn_number: int


def log_contents(view: View) -> LogContents:
    return LogContents(tuple(seat.player for seat in view.seats), view.past_turns, view.turn_number)


def log_rows(log: LogContents, width: int, height: int) -> Iterator[Text]:
    """Give the latest turns, newest first. Those before the last round are dimmed."""
    if not log.turns and log.turn_number == 1:
        yield muted("No turn played yet.")
    elif not log.turns:
        yield muted(f"Play starts here, at turn {log.turn_number}.")
    for age, turn in enumerate(log.turns[::-1][:height]):
        yield _log_row(turn, log.players, width, "muted" if age >= len(log.players) else "")


class TurnLog(Panel[LogContents]):
    def select(self, view: View, controls: Controls) -> LogContents:
        return log_contents(view)

    def titles(self, width: int) -> tuple[TextType, TextType]:
        return LOG_TITLES

    def rows(self, width: int, height: int) -> Iterator[Text]:
        return log_rows(self.shown, width, height)


@lru_cache(maxsize=128)
def _log_row(turn: PastTurn, players: tuple[Player, ...], width: int, style: str) -> Text:
    row = Text()
    if len(players) > 1:
        longest_name = max(width - _LONGEST_TURN - 1, 7) if width < _ROOM_FOR_DICE else _NAME_WIDTH
        labels = [player.label(longest_name) for player in players]
        row = left(labels[turn.seat], max(label.cell_len for label in labels) + 1)
    row.append(first_fitting(width - row.cell_len, turn.summary[:2]), style)
    if width >= _ROOM_FOR_DICE and row.cell_len + len(turn.dice) < width:
        return apart(row, muted(turn.dice), width)
    return row
