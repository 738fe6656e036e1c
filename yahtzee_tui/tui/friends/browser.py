"""A browser guest's process. It runs on the host's machine, so it has the table and nothing else.

Its app has no menu, no palette and no way to any other game, and its store is an empty one in its own folder.
"""

import json
import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path

from textual.driver import Driver
from textual.drivers.web_driver import WebDriver

from ...remote.browsers import SEAT_FILE
from ...remote.guest import GuestSession
from ...remote.invitation import read_invitation
from ...remote.protocol import Hello, RefusedError
from ...store import Store
from ...store.settings import Settings
from ..table_app import TableApp
from .table import SharedScreen


class _PageDriver(WebDriver):
    """A killed host leaves a broken pipe. Textual would crash on that, and then never exit."""

    def write(self, data: str) -> None:
        with suppress(OSError):
            super().write(data)

    def write_meta(self, data: dict[str, object]) -> None:
        with suppress(OSError):
            super().write_meta(data)


class BrowserApp(TableApp):
    ENABLE_COMMAND_PALETTE = False
    is_confined = True

    def __init__(self, store: Store, session: GuestSession) -> None:
        super().__init__(store)
        self._session = session

    def get_driver_class(self) -> type[Driver]:
        return _PageDriver

    def on_mount(self) -> None:
        self._session.watch(self._end_with_the_connection)
        self.push_screen(SharedScreen(self._session))

    def _end_with_the_connection(self) -> None:
        """Exit when the connection is lost. The page then tries again, and says why if it cannot."""
        if self._session.presence.is_shut_out:
            self.exit_next()

    async def action_quit(self) -> None:
        """Do nothing: a guest leaves by closing the tab."""


def main(folder: Path) -> None:
    for name in ("NO_COLOR", "TERM"):  # These are of the host's terminal.
        os.environ.pop(name, None)
    seat = json.loads((folder / SEAT_FILE).read_text())
    store = Store(folder / "yahtzee.db")
    try:
        session = GuestSession(
            store, Settings(), read_invitation(seat["invitation"]), Hello(seat["token"]), reconnects=False
        )
        BrowserApp(store, session).run()
    except RefusedError:
        pass
    finally:
        shutil.rmtree(folder, ignore_errors=True)  # A host that was killed cannot.


if __name__ == "__main__":
    main(Path(sys.argv[1]))
