"""The lines above and below the dice: whose turn it is, and the keys for typing real dice."""

from collections.abc import Iterable

from rich.text import Text

from advisor.advice.words import counted
from advisor.rules.dice import FACES
from advisor.rules.sheet import alike_name

from ....text.lines import apart, first_fitting, muted
from ....text.seats import player
from ...widgets.content import KEY, key_link, link
from .panel import Panel


class TurnBar(Panel):
    def rows(self, width: int, height: int) -> Iterable[Text]:
        game = self.view.game
        if game.over:
            yield Text.styled("The game is over", "bold")
            return
        turn = muted(f"  turn {game.turn_number} of {len(game.rules.boxes)}")
        end = self._rolls(room=width - turn.cell_len - min(len(game.seat.name) + 3, 10))
        name = player(game, game.to_move, width - turn.cell_len - end.cell_len - 1, "bold")
        yield apart(name + turn, end, width)

    def _rolls(self, room: int) -> Text:
        game, left = self.view.game, self.view.game.rolls_left
        if self.view.box_keys:
            return Text()
        if self.view.is_all_alike:
            cheer = Text.styled(f" ★ {alike_name(game.rules).upper()}! ★ ", "bold reverse accent")
            return first_fitting(room, [cheer + f" {left} left", cheer, Text("★")])
        words = f"{counted(left, 'roll')} left" if left else "no rolls left"
        dots = Text.assemble(("○ " * (game.rules.rolls - left), "faint"), ("● " * left, "accent"))
        return first_fitting(room, [dots + words, Text(words)])


class Keypad(Panel):
    """With real dice: what to type, and the faces to click instead."""

    def rows(self, width: int, height: int) -> Iterable[Text]:
        if self.view.box_keys:
            yield key_link("space", "types the dice, for advice", "tell_dice")
        elif self.view.asking:
            faces = Text(" ").join(link(Text.styled(str(face), KEY), f"face({face})") for face in FACES)
            yield apart(first_fitting(width - faces.cell_len - 1, self.view.asking), faces, width)
