"""Who stands where, and what they last did."""

from collections.abc import Iterable
from math import ceil

from rich.text import Text, TextType

from advisor.game.game import Game
from advisor.rules.dice import ordered, spaced
from advisor.solver.win.chances import WinChances

from ....text.lines import apart, first_fitting, left, muted, right, width_of
from ....text.names import turn_text
from ....text.seats import player
from ....text.winning import assumed_of_people, chance_text, margin_text
from .panel import Panel
from .view import TableView

_NAME, _LISTED_NAME, _TOTAL, _WIN = 11, 16, 4, 5
_ROOM_FOR_WIN, _ROOM_FOR_DICE, _ROOM_FOR_TURN = 16, 33, 42
_GUTTER = 2
_LONGEST_TURN = len("30 in Three of a kind")


def _chances(view: TableView) -> WinChances | None:
    """A dialog keeps those that it was opened with, so they go when a box is corrected in it."""
    game, win = view.game, view.win
    if win is None or game.over or len(win.cards) != len(game.playing):
        return None
    return win if win.old or win.cards == tuple(game.cards[at] for at in game.playing) else None


def win_cell(view: TableView, seat: int) -> Text:
    game, win = view.game, _chances(view)
    if seat not in game.playing:
        return muted("left")
    if win is None or not win.chances:
        return Text()
    chance = win.chances[game.playing.index(seat)]
    return Text.styled(chance_text(chance, win.error), "muted" * win.old)


def win_caption(view: TableView, width: int) -> str:
    game, win = view.game, _chances(view)
    if win is None:
        return ""
    # Between two turns they are old for a moment only, and a word that came and went would distract.
    if win.old and (game.dice or not win.chances):
        doing = "updating" if win.chances else "solving"
        return first_fitting(width, [f"Chance to win: {doing}", f"To win: {doing}", doing.capitalize()])
    endings = (margin_text(win.error) + assumed for assumed in (assumed_of_people(game), ""))
    wordings = (start + ending for ending in endings for start in ("Chance to win", "To win"))
    return first_fitting(width, wordings)


def _name_width(game: Game, most: int) -> int:
    return max(width_of(player(game, at, most)) for at in range(len(game.seats)))


class PlayersPanel(Panel):
    """A row each while they fit; then columns, with less about each."""

    def titles(self, width: int) -> tuple[TextType, TextType]:
        caption = win_caption(self.view, width).lower() if self._cell_width >= _ROOM_FOR_WIN else ""
        return "Players", caption or "tab: every card"

    def on_mount(self) -> None:
        self.tooltip = "Click, or press tab, to see every card."

    async def on_click(self) -> None:
        await self.run_action("screen.cards")

    @property
    def _columns(self) -> int:
        return ceil(len(self.view.game.seats) / max(self.content_size.height, 1))

    @property
    def _cell_width(self) -> int:
        return (self.content_size.width + _GUTTER) // self._columns - _GUTTER

    def rows(self, width: int, height: int) -> Iterable[Text]:
        cells = [self._cell(at, self._cell_width) for at in range(len(self.view.game.seats))]
        rows = ceil(len(cells) / self._columns)
        return (Text(" " * _GUTTER).join(cells[row::rows]) for row in range(rows))

    def _cell(self, at: int, width: int) -> Text:
        view, game = self.view, self.view.game
        moving = at == game.to_move and not game.over
        total = Text.styled(str(game.cards[at].score), "bold" if at in game.playing else "strike muted")
        style = "bold underline" if moving else ""
        if width < _ROOM_FOR_WIN:
            return apart(player(game, at, width - total.cell_len - 1, style), total, width)
        win = win_cell(view, at)
        if not self.styles.border_top[0] and width >= 2 * _ROOM_FOR_WIN:
            win = win + muted(" to win") if "%" in win.plain else win  # There is no frame to say so.
            return apart(player(game, at, width - 18, style), total + right(win, 13), width)
        most = _LISTED_NAME if width >= _ROOM_FOR_TURN else width - _TOTAL - _WIN
        names = _name_width(game, most) if width >= _ROOM_FOR_TURN else most
        start = left(player(game, at, most, style), names) + right(total, _TOTAL)
        if width >= _ROOM_FOR_TURN:
            room = width - start.cell_len - _WIN
            start += left(muted(self._last_turn(at, room)), room)
        return start + right(win, _WIN)

    def _last_turn(self, at: int, width: int) -> str:
        turn = next((turn for turn in reversed(self.view.game.turns) if turn.seat == at), None)
        if turn is None:
            return ""
        took, short = (f"{turn.entry.points} in {name}" for name in (turn.box.label, turn.box.short))
        return first_fitting(width, [f"  took {took}", f"  {took}", f" {took}", f" {short}"])


class TurnLog(Panel):
    """The latest turns, newest first."""

    def titles(self, width: int) -> tuple[TextType, TextType]:
        return "Last turns", ""

    def rows(self, width: int, height: int) -> Iterable[Text]:
        game = self.view.game
        if not game.turns:
            yield muted("No turn played yet.")
        most = max(width - _LONGEST_TURN - 1, 7) if width < _ROOM_FOR_DICE else _NAME
        names = _name_width(game, most) + 1 if len(game.seats) > 1 else 0
        for age, turn in enumerate(game.turns[::-1][:height]):
            name = left(player(game, turn.seat, most), names) if names else Text()
            took = f"{turn.entry.points} in {turn.box.label}"
            told = first_fitting(width - names, [turn_text(turn, game.rules), took])
            start = name.append(told, "muted" if age >= len(game.seats) else "")
            dice = muted(spaced(ordered(turn.dice)))
            yield (
                apart(start, dice, width)
                if start.cell_len + dice.cell_len < width >= _ROOM_FOR_DICE
                else start
            )
