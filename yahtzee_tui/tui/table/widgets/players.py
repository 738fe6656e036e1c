"""Who stands where, and what they last did."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from rich.text import Text, TextType

from advisor.game.game import Game, Turn
from advisor.rules.dice import ordered, spaced
from advisor.rules.rule_sets import Rules
from advisor.solver.win.chances import WinChances

from ....text.lines import apart, first_fitting, left, muted, right
from ....text.names import turn_text
from ....text.seats import Player
from ....text.winning import assumed_of_people, chance_text, margin_text
from .cells import Cell
from .panel import Panel
from .view import TableView

_NAME, _LISTED_NAME, _TOTAL, _WIN = 11, 16, 4, 5
_ROOM_FOR_WIN, _ROOM_FOR_DICE, _ROOM_FOR_TURN = 16, 33, 42
_GUTTER = 2
_LONGEST_TURN = len("30 in Three of a kind")


class Standing(NamedTuple):
    player: Player
    score: int
    playing: bool
    moving: bool
    win: Cell
    last_turn: Turn | None


class Standings(NamedTuple):
    seats: tuple[Standing, ...]
    captions: tuple[str, ...]
    """Wordings of what the chances of winning are, the fullest first."""


def standings(view: TableView) -> Standings:
    game, win = view.game, _current(view.win, view.game)
    wins = dict.fromkeys(game.playing, Cell(""))
    if win and win.chances:
        cells = (Cell(chance_text(chance, win.error), "muted" * win.old) for chance in win.chances)
        wins = dict(zip(game.playing, cells, strict=True))
    last_turns = {turn.seat: turn for turn in game.turns}
    seats = (
        Standing(
            Player.of(game, at),
            card.score,
            at in wins,
            at == game.to_move and not game.over,
            wins.get(at, Cell("left", "muted")),
            last_turns.get(at),
        )
        for at, card in enumerate(game.racing_cards)
    )
    return Standings(tuple(seats), _captions(win, game) if win else ("",))


def _current(win: WinChances | None, game: Game) -> WinChances | None:
    """A dialog keeps the chances that it was opened with, so they go when a box is corrected in it."""
    if win is None or game.over or len(win.cards) != len(game.playing):
        return None
    return win if win.old or win.cards == tuple(game.racing_cards[at] for at in game.playing) else None


def _captions(win: WinChances, game: Game) -> tuple[str, ...]:
    # Between two turns the chances are old for a moment only, and a word that came and went would distract.
    if win.old and (game.dice or not win.chances):
        doing = "updating" if win.chances else "solving"
        return f"Chance to win: {doing}", f"To win: {doing}", doing.capitalize()
    endings = (margin_text(win.error) + assumed for assumed in (assumed_of_people(win), ""))
    return tuple(start + ending for ending in endings for start in ("Chance to win", "To win"))


class PlayersPanel(Panel[Standings]):
    """The players, in a row each while they fit, and then in columns with less about each."""

    select = staticmethod(standings)

    def titles(self, width: int) -> tuple[TextType, TextType]:
        caption = first_fitting(width, self.shown.captions) if self._cell_width >= _ROOM_FOR_WIN else ""
        return "Players", caption.lower() or "tab: every card"

    def on_mount(self) -> None:
        self.tooltip = "Click, or press tab, to see every card."

    async def on_click(self) -> None:
        await self.run_action("screen.cards")

    @property
    def _columns(self) -> int:
        return ceil(len(self.shown.seats) / max(self.size.height, 1))

    @property
    def _cell_width(self) -> int:
        return (self.size.width + _GUTTER) // self._columns - _GUTTER

    def rows(self, width: int, height: int) -> Iterable[Text]:
        cells = [self._cell(seat, self._cell_width) for seat in self.shown.seats]
        rows = ceil(len(cells) / self._columns)
        return (Text(" " * _GUTTER).join(cells[row::rows]) for row in range(rows))

    def _cell(self, seat: Standing, width: int) -> Text:
        total = Text.styled(str(seat.score), "bold" if seat.playing else "strike muted")
        style, win = "bold underline" * seat.moving, Text.styled(*seat.win)
        if width < _ROOM_FOR_WIN:
            return apart(seat.player.label(width - total.cell_len - 1, style), total, width)
        if not self.styles.border_top[0] and width >= 2 * _ROOM_FOR_WIN:
            win.append(" to win" * ("%" in win), "muted")  # There is no frame to say so.
            return apart(seat.player.label(width - 18, style), total + right(win, 13), width)
        if width < _ROOM_FOR_TURN:
            most = names = width - _TOTAL - _WIN
        else:
            most, names = (
                _LISTED_NAME,
                max(each.player.label(_LISTED_NAME).cell_len for each in self.shown.seats),
            )
        cell = left(seat.player.label(most, style), names) + right(total, _TOTAL)
        if room := width - names - _TOTAL - _WIN:
            cell += left(muted(first_fitting(room, _took(seat.last_turn))), room)
        return cell + right(win, _WIN)


def _took(turn: Turn | None) -> list[str]:
    """Wordings of a player's last turn, the fullest first."""
    if turn is None:
        return [""]
    took, short = (f"{turn.entry.points} in {name}" for name in (turn.box.label, turn.box.short))
    return [f"  took {took}", f"  {took}", f" {took}", f" {short}"]


class Turns(NamedTuple):
    rules: Rules
    players: tuple[Player, ...]
    turns: tuple[Turn, ...]
    turn_number: int


class TurnLog(Panel[Turns]):
    """The latest turns, newest first."""

    def select(self, view: TableView) -> Turns:
        game = view.game
        players = tuple(Player.of(game, at) for at in range(len(game.seats)))
        return Turns(game.rules, players, game.turns, game.turn_number)

    def titles(self, width: int) -> tuple[TextType, TextType]:
        return "Last turns", ""

    def rows(self, width: int, height: int) -> Iterator[Text]:
        rules, players, turns, number = self.shown
        if not turns:
            yield muted("No turn played yet." if number == 1 else f"Play starts here, at turn {number}.")
        for age, turn in enumerate(turns[::-1][:height]):
            yield _logged(turn, rules, players, width, "muted" * (age >= len(players)))


@lru_cache(maxsize=128)
def _logged(turn: Turn, rules: Rules, players: tuple[Player, ...], width: int, style: str) -> Text:
    most = max(width - _LONGEST_TURN - 1, 7) if width < _ROOM_FOR_DICE else _NAME
    row = Text()
    if len(players) > 1:
        row = left(players[turn.seat].label(most), max(each.label(most).cell_len for each in players) + 1)
    wordings = turn_text(turn, rules), f"{turn.entry.points} in {turn.box.label}"
    row.append(first_fitting(width - row.cell_len, wordings), style)
    dice = muted(spaced(ordered(turn.dice)))
    return apart(row, dice, width) if row.cell_len + dice.cell_len < width >= _ROOM_FOR_DICE else row
