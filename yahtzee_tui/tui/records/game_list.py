"""The history's list: a line for each game, of which only those in sight are drawn."""

from typing import ClassVar

from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Region, Size
from textual.reactive import reactive
from textual.scroll_view import ScrollView
from textual.strip import Strip

from ...store.history import Listing
from ...text.lines import apart, first_fitting, left, muted
from ...text.names import date_and_time
from ...text.records import remarks, standings
from ..widgets.content import themed

_ROOM_FOR_TIMES = 90


class GameList(ScrollView, can_focus=True, inherit_bindings=False):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "screen.open", "Open", key_display="⏎", tooltip="Review the game, or resume it"),
        Binding("down,j", "move(1)", show=False),
        Binding("up,k", "move(-1)", show=False),
        Binding("pagedown,space", "page(1)", show=False),
        Binding("pageup", "page(-1)", show=False),
        Binding("home", "end(-1)", show=False),
        Binding("end", "end(1)", show=False),
    ]

    cursor = reactive(0, always_update=True)

    def __init__(self) -> None:
        super().__init__(classes="panel")
        self.listings: list[Listing] = []
        self._digits = 1

    def list_games(self, listings: list[Listing]) -> None:
        """Show these games, and keep the cursor in its row."""
        self.listings, self.virtual_size = listings, Size(0, len(listings))
        self._digits = len(str(max((game.id for game in listings), default=0)))
        self.cursor = self.cursor

    def validate_cursor(self, row: int) -> int:
        return max(min(row, len(self.listings) - 1), 0)

    def watch_cursor(self, row: int) -> None:
        self.border_subtitle = (
            f"c cards · f filter · r players · x delete · {row + 1:,} of {len(self.listings):,}"
            if self.listings
            else None
        )
        self.scroll_to_region(Region(0, row, 1, 1), animate=False, immediate=True)

    def action_move(self, step: int) -> None:
        self.cursor += step

    def action_page(self, step: int) -> None:
        self.cursor += step * self.size.height

    def action_end(self, step: int) -> None:
        self.cursor += step * len(self.listings)

    async def on_click(self, event: events.Click) -> None:
        """Pick the game that was clicked, or open it if it was picked already."""
        offset = event.get_content_offset(self)
        if offset is None or (row := offset.y + self.scroll_offset.y) >= len(self.listings):
            return
        if row == self.cursor:
            await self.run_action("screen.open")
        self.cursor = row

    def render_line(self, y: int) -> Strip:
        row = y + self.scroll_offset.y
        width = self.scrollable_content_region.width
        line = left(self._line(self.listings[row], width) if row < len(self.listings) else "", width)
        if row == self.cursor and self.listings:
            line.stylize_before("cursor")
        return Strip(themed(line).render_segments(self.visual_style))

    def _line(self, game: Listing, width: int) -> Text:
        """Return a game's line.

        Scores that do not fit are left out from the end, as the winner comes first.
        """
        started = date_and_time(game.started)
        if width < _ROOM_FOR_TIMES:
            started = started.split()[0]
        start = muted(f"{game.id:>{self._digits}}  {started}  ")
        words = remarks(game)
        scores = [Text.styled(*each) for each in standings(game)]
        room = max(width - start.cell_len - Text(", ").join(scores).cell_len - 2, width // 4)
        kind = first_fitting(room, [", ".join(words[at:]) for at in range(len(words))] or [""])
        wordings = [Text(", ").join(scores)]
        for count in reversed(range(1, len(scores))):
            wordings.append(Text(", ").join(scores[:count]) + muted(f" and {len(scores) - count} more"))
        fitting = first_fitting(width - start.cell_len - min(len(kind), room) - 1, wordings)
        return apart(start + fitting, left(Text.styled(kind, "italic muted"), room, pad=False), width)
