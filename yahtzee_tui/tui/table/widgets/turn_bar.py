"""The lines above and below the dice: whose turn it is, and the keys for typing real dice."""

from collections.abc import Iterable
from typing import NamedTuple

from rich.text import Text

from advisor.advice.words import counted
from advisor.rules.dice import FACES
from advisor.rules.sheet import alike_name

from ....text.lines import apart, first_fitting, muted
from ....text.seats import Player
from ...widgets.content import KEY, key_link, link
from .panel import Panel
from .view import TableView


class TurnSoFar(NamedTuple):
    player: Player
    number: str
    rolls: tuple[int, int] | None
    """The rolls used and left. The scorepad counts none."""
    cheer: str
    """The name of the dice, if they are all alike."""


class TurnBar(Panel[TurnSoFar | None]):
    def select(self, view: TableView) -> TurnSoFar | None:
        game, rules = view.game, view.game.rules
        if game.over:
            return None
        return TurnSoFar(
            Player.of(game, game.to_move),
            f"  turn {game.turn_number} of {len(rules.boxes)}",
            None if view.box_keys else (rules.rolls - game.rolls_left, game.rolls_left),
            alike_name(rules) * view.is_all_alike,
        )

    def rows(self, width: int, height: int) -> Iterable[Text]:
        if (turn := self.shown) is None:
            return [Text.styled("The game is over", "bold")]
        room = width - len(turn.number)
        end = first_fitting(room - min(len(turn.player.name) + 3, 10), _rolls(turn))
        return [apart(turn.player.label(room - end.cell_len - 1, "bold") + muted(turn.number), end, width)]


def _rolls(turn: TurnSoFar) -> list[Text]:
    """Wordings of the rolls that are left, the fullest first."""
    if turn.rolls is None:
        return [Text()]
    used, left = turn.rolls
    if turn.cheer:
        cheer = Text.styled(f" ★ {turn.cheer.upper()}! ★ ", "bold reverse accent")
        return [cheer + f" {left} left", cheer, Text("★")]
    words = Text(f"{counted(left, 'roll')} left" if left else "no rolls left")
    return [
        Text.assemble(("○ " * used, "faint"), ("● " * left, "accent"), words),
        words,
        Text(f"{left} left"),
    ]


class PadNote(Panel[tuple[Text, ...]]):
    """Under the scorepad: what to do, and what was done last, if there is room."""

    def select(self, view: TableView) -> tuple[Text, ...]:
        return tuple(view.prompt)

    def rows(self, width: int, height: int) -> Iterable[Text]:
        return self.shown[:2][-height:]


class Keypad(Panel[tuple[str, ...] | None]):
    """With real dice: what to type, and the faces to click instead. It shows None on the scorepad."""

    def select(self, view: TableView) -> tuple[str, ...] | None:
        return None if view.box_keys else tuple(view.asking)

    def rows(self, width: int, height: int) -> Iterable[Text]:
        if self.shown is None:
            yield key_link("space", "types the dice, for advice", "tell_dice")
        elif self.shown:
            faces = Text(" ").join(link(Text.styled(str(face), KEY), f"face({face})") for face in FACES)
            yield apart(first_fitting(width - faces.cell_len - 1, self.shown), faces, width)
