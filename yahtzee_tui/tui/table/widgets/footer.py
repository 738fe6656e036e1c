"""The table's footer."""

from typing import Any

from textual.screen import Screen
from textual.widgets import Footer


class StillFooter(Footer):
    """A footer whose keys keep their places. One that is withdrawn, as Roll is, only goes blank.

    Textual's builds every key anew, and lays out the whole screen, whenever the bindings are refreshed.
    """

    def bindings_changed(self, screen: Screen[Any]) -> None:
        offered = {active.binding.action for active in screen.active_bindings.values() if active.binding.show}
        keys = {
            getattr(key, "action", ""): key for key in self.children if not key.has_class("-command-palette")
        }
        if keys and offered <= keys.keys():
            for action, key in keys.items():
                key.styles.text_opacity = float(action in offered)
        else:
            super().bindings_changed(screen)
