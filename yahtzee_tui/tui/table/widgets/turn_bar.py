"""The lines above and below the dice: whose turn it is, and the keys for typing real dice."""

from collections.abc import Iterable

from textual.content import Content

from advisor.advice.words import counted
from advisor.rules.dice import FACES
from advisor.rules.sheet import alike_name

from ....text.names import player
from ...widgets.content import FAINT, KEY, apart, first_fitting, key_link, link, muted, styled
from .panel import Panel


class TurnBar(Panel):
    def rows(self, width: int, height: int) -> Iterable[Content]:
        game = self.view.game
        if game.over:
            yield Content.styled("The game is over", "bold")
            return
        turn = muted(f"  turn {game.turn_number} of {len(game.rules.boxes)}")
        end = self._rolls(room=width - turn.cell_length - min(len(game.seat.name) + 3, 10))
        name = player(game, game.to_move, width - turn.cell_length - end.cell_length - 1, "bold")
        yield apart(styled(name) + turn, end, width)

    def _rolls(self, room: int) -> Content:
        game, left = self.view.game, self.view.game.rolls_left
        if self.view.box_keys:
            return Content()
        if self.view.is_all_alike:
            cheer = Content.styled(f" ★ {alike_name(game.rules).upper()}! ★ ", "bold reverse $accent")
            return first_fitting(room, cheer + f" {left} left", cheer, "★")
        words = f"{counted(left, 'roll')} left" if left else "no rolls left"
        dots = Content.assemble(("○ " * (game.rules.rolls - left), FAINT), ("● " * left, "$accent"))
        return first_fitting(room, dots + words, words)


class Keypad(Panel):
    """With real dice: what to type, and the faces to click instead."""

    def rows(self, width: int, height: int) -> Iterable[Content]:
        if self.view.box_keys:
            yield key_link("space", "types the dice, for advice", "tell_dice")
        elif self.view.asking:
            faces = Content(" ").join(link(Content.styled(str(face), KEY), f"face({face})") for face in FACES)
            yield apart(first_fitting(width - faces.cell_length - 1, *self.view.asking), faces, width)
