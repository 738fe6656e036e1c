"""The messages that screens send to the app.

A room opens another room's screen by posting one of these, so that no room has to import another.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import TYPE_CHECKING

from textual.message import Message

if TYPE_CHECKING:
    from advisor.game.game import Game
    from advisor.rules.rule_sets import Rules

    from ..session.challenges import Duel
    from ..session.session import Session
    from ..store.saved import Saved


@dataclass
class Notice(Message, bubble=False):
    """A line for the screen to show until the next key."""

    text: str
    error: bool = False


@dataclass
class Play(Message):
    """Open the table with this game, or with a shared one that is connected."""

    game: "Saved | Session"


@dataclass
class SetUpPosition(Message):
    """Open the form for a position to study, filled in from this game."""

    game: "Game"


@dataclass
class ShowReview(Message):
    """Open a game's review, on the first person among `own_seats` if those are given."""

    game: "Game"
    own_seats: Collection[int] | None = None


@dataclass
class ShowDuel(Message):
    """Open the comparison of a challenge's two games."""

    duel: "Duel"


@dataclass
class ShowLesson(Message):
    """Open a player's lesson on a skill."""

    skill: str
    player: str
    rules: "Rules"


@dataclass
class ShowCards(Message):
    """Open a stored game's cards, in which scores may be corrected, and call `on_close` afterwards."""

    saved: "Saved"
    on_close: Callable[[], object]


@dataclass
class ChooseCard(Message):
    """Pass a card to `then`, to be sent as a challenge. The app asks whose, and for a name if it has none."""

    cards: "list[Game]"
    then: "Callable[[Game], object]"
