"""A table's link on the screen, as text and as a QR code for a phone's camera."""

from typing import ClassVar

import segno
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widget import Widget
from textual.widgets import Static

from ...remote.host import HostSession
from ...text.glyphs import can_show
from ..page import Dialog
from ..widgets.content import link, themed

_QUIET_ZONE = 2
"""The light modules around the code. The standard's four would not fit in 24 rows, and cameras read two."""
_BLOCKS = {(False, False): "█", (False, True): "▀", (True, False): "▄", (True, True): " "}
"""A cell for an upper and a lower module, each of which is dark or not. The text is the light part."""
_ROWS_AROUND, _COLUMNS_BESIDE = 5, 36


def qr_rows(text: str) -> list[str]:
    code = segno.make_qr(text, error="l")
    modules = [list(map(bool, row)) for row in code.matrix_iter(border=_QUIET_ZONE)]
    modules.append([False] * len(modules[0]))  # Their number is odd.
    return [
        "".join(_BLOCKS[pair] for pair in zip(upper, lower, strict=True))
        for upper, lower in zip(modules[::2], modules[1::2], strict=True)
    ]


class InvitationDialog(Dialog[None]):
    """The link to a table whose game is on."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("c", "copy", "Copy the link", tooltip="Copy the invitation"),
        Binding(
            "a", "next_link", "Another address", tooltip="Put another of this machine's addresses in the link"
        ),
    ]
    heading = "Invite a friend"

    def __init__(self, host: HostSession, note: str = "") -> None:
        super().__init__()
        self.host, self._note = host, note

    def compose_body(self) -> ComposeResult:
        with Horizontal(id="invitation"):
            yield Static(id="code")
            with Vertical(id="beside"):
                yield Static(id="how", classes="lead")
                yield from self.compose_beside()
        yield Static(id="link")

    def compose_beside(self) -> list[Widget]:
        return [Static(Text(self._note), id="note")]

    def on_mount(self) -> None:
        self._show_link()

    def on_resize(self) -> None:
        self._show_link()

    def _show_link(self) -> None:
        """Show the link, with its code if the whole of that fits."""
        invitation, size = self.host.presence.invitation, self.app.size
        rows, code = qr_rows(invitation), self.query_one("#code", Static)
        fits = len(rows) + _ROWS_AROUND <= size.height and len(rows[0]) + _COLUMNS_BESIDE <= size.width
        code.display = fits and can_show("".join(_BLOCKS.values()))
        code.update(Text("\n".join(rows)))
        how = "Scan this with a phone, or send the link below." if code.display else "Send the link below."
        self.query_one("#how", Static).update(f"{how} {self.host.reach}")
        self.query_one("#link", Static).update(themed(link(Text.styled(invitation, "bold"), "copy")))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "next_link" or len(self.host.links) > 1

    def action_next_link(self) -> None:
        self.host.show_next_link()
        self._show_link()

    def action_copy(self) -> None:
        is_copied = self.app.copy(self.host.presence.invitation)
        self.say("Copied." if is_copied else "If that did not copy it, hold Shift and select the link.")
