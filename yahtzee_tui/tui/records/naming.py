"""Before a challenge goes out: whose card it is, and a name by which friends can tell who sent it."""

from collections.abc import Callable, Sequence

from textual.app import ComposeResult
from textual.widgets import Static

from advisor.game.game import Game
from advisor.game.seats import is_default_name, person

from ...session.starting import own_name
from ...store import people
from ...store.saved import Saved
from ...text.lines import left
from ...text.names import shown
from ..base_app import BaseApp
from ..page import Dialog
from ..widgets.fields import TextField, field
from ..widgets.menu import Menu
from .players import PlayerDialog


class OwnNameDialog(PlayerDialog):
    heading = "What do your friends call you?"

    def compose_body(self) -> ComposeResult:
        yield field("Your name", TextField())
        yield Static(f"Your games as {self.player} take this name too.", classes="aside")
        yield self.submit_button("Copy")

    @property
    def chosen(self) -> str:
        return self.player


class CardDialog(Dialog[Game]):
    heading = "Whose card do they play against?"

    def __init__(self, cards: Sequence[Game]) -> None:
        super().__init__()
        self._cards = cards

    def compose_body(self) -> ComposeResult:
        labels = (left(shown(card.seat.name), 26) + str(card.card.score) for card in self._cards)
        yield Menu((label, f"pick({at})") for at, label in enumerate(labels))

    def action_pick(self, at: int) -> None:
        self.dismiss(self._cards[at])


def choose_card(app: BaseApp, cards: Sequence[Game], then: Callable[[Game], object]) -> None:
    """Pass one of some cards to `then`, after asking which if there are several."""

    def chosen(card: Game | None) -> None:
        with app.showing_refusals():
            if card:
                _with_a_name(app, card, then)

    if cards[1:]:
        app.push_screen(CardDialog(cards), chosen)
    else:
        chosen(cards[0])


def _with_a_name(app: BaseApp, solo_game: Game, then: Callable[[Game], object]) -> None:
    """Pass a solo game to `then`, after asking for its player's name if they have never chosen one."""

    def named(name: str | None) -> None:
        if name:
            then(Saved(solo_game).with_names([person(name).name]).game)

    if not is_default_name(solo_game.seat.name):
        then(solo_game)
    elif solo_game.seat.name in people.names(app.store):
        app.push_screen(OwnNameDialog(solo_game.seat.name), named)
    else:  # They have been renamed since this game was read.
        named(own_name(app.store))
