"""The table's footer."""

from typing import Any

from textual.screen import Screen

from ..page import KeysFooter


class StillFooter(KeysFooter):
    """A footer whose keys keep their places. One that is withdrawn, as Roll is, only goes blank.

    Taking it away would build every key anew and lay out the whole screen, twice in each turn.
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
