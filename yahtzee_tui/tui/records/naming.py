"""Asking for the player's name before a challenge goes out, so that friends can tell who sent it."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.widgets import Static

from advisor.game.game import Game
from advisor.game.seats import is_default_name, person

from ...session.starting import own_name
from ...store import games
from ...store.saved import Saved
from ..base_app import BaseApp
from ..widgets.fields import TextField, field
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


def with_a_name(app: BaseApp, solo_game: Game, then: Callable[[Game], object]) -> None:
    """Pass a solo game to `then`, after asking for its player's name if they have never chosen one."""

    def named(name: str | None) -> None:
        if name:
            then(Saved(solo_game).with_names([person(name).name]).game)

    if not is_default_name(solo_game.seat.name):
        then(solo_game)
    elif solo_game.seat.name in games.people(app.store):
        app.push_screen(OwnNameDialog(solo_game.seat.name), named)
    else:  # They have been renamed since this game was read.
        named(own_name(app.store))
