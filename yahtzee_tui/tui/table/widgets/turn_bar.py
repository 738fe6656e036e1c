"""The lines above and below the dice: whose turn it is, and the keys for typing real dice."""

from collections.abc import Iterable
from typing import NamedTuple

from rich.text import Text

from advisor.advice.words import counted
from advisor.rules.dice import FACES

from ....text.lines import apart, first_fitting, muted
from ....text.seats import Player
from ....view.model import KEY, Paragraph, Span, View, Wordings, key_offer
from ...widgets.content import as_text
from .panel import Controls, Panel


class TurnSoFar(NamedTuple):
    player: Player
    number: str
    rolls: tuple[int, int] | None
    """The rolls used and left. The scorepad counts none."""
    cheer: str
    """The name of the dice, if they are all alike."""


class TurnBar(Panel[TurnSoFar | None]):
    def select(self, view: View, controls: Controls) -> TurnSoFar | None:
        if view.is_over:
            return None
        return TurnSoFar(
            view.seat.player,
            f"  turn {view.turn_number} of {len(view.rows)}",
            None if controls.box_keys else (view.rules.rolls - view.rolls_left, view.rolls_left),
            view.rules.alike_name if view.is_yahtzee else "",
        )

    def rows(self, width: int, height: int) -> Iterable[Text]:
        if (turn := self.shown) is None:
            return [Text.styled("The game is over", "bold")]
        room = width - len(turn.number)
        end = first_fitting(room - min(len(turn.player.name) + 3, 10), _rolls_left(turn))
        return [apart(turn.player.label(room - end.cell_len - 1, "bold") + muted(turn.number), end, width)]


def _rolls_left(turn: TurnSoFar) -> list[Text]:
    """Return the ways to show the rolls that are left, the fullest first."""
    if turn.rolls is None:
        return [Text()]
    used, left = turn.rolls
    if turn.cheer:
        cheer = Text.styled(f" ★ {turn.cheer.upper()}! ★ ", "bold reverse accent")
        return [cheer + f" {left} left", cheer, Text("★")]
    words = Text(f"{counted(left, 'roll')} left" if left else "no rolls left")
    dots = Text.assemble(("○ " * used, "faint"), ("● " * left, "accent"))
    return [dots + words, words, Text(f"{left} left")]


class PadNote(Panel[tuple[Paragraph, ...]]):
    """The lines under the scorepad: what to do, and what was done last, if there is room."""

    def select(self, view: View, controls: Controls) -> tuple[Paragraph, ...]:
        return view.prompt.paragraphs

    def rows(self, width: int, height: int) -> Iterable[Text]:
        return [as_text(*paragraph) for paragraph in self.shown[:2][-height:]]


class Keypad(Panel[Wordings | None]):
    """The line under real dice: what to type, and the faces to click instead. The scorepad selects None."""

    def select(self, view: View, controls: Controls) -> Wordings | None:
        return None if controls.box_keys else view.faces_prompt

    def rows(self, width: int, height: int) -> Iterable[Text]:
        if self.shown is None:
            yield as_text(*key_offer("space", "types the dice, for advice", "tell_dice"))
        elif self.shown:
            faces = Text(" ").join(as_text(Span(str(face), KEY, f"face({face})")) for face in FACES)
            yield apart(first_fitting(width - faces.cell_len - 1, self.shown), faces, width)
