"""Sending a game as a challenge, and accepting one."""

from dataclasses import replace
from typing import NamedTuple

from advisor import IllegalError
from advisor.errors import quoted
from advisor.game.challenge import read_challenge, solo_replay, write_challenge
from advisor.game.game import Game
from advisor.game.seats import is_default_name, name_key, person, seated
from advisor.learn.review import Ledger, review
from advisor.progress import Progress, stage
from advisor.solver.limits import can_solve

from ..store import Store, challenges
from ..store.saved import Saved
from . import starting


class Duel(NamedTuple):
    """Two finished games on the same dice: this home's, and the friend's."""

    own: Game
    theirs: Game

    def ledgers(self, progress: Progress) -> tuple[Ledger, Ledger] | None:
        """Review both games, or return None if the rules are too large to solve."""
        if not can_solve(self.own.rules):
            return None
        own = review(self.own, stage(progress, 0, 0.8))
        theirs = review(self.theirs, stage(progress, 0.8, 1))
        return own.players[0], theirs.players[0]


def challenge_line(solo_game: Game) -> str:
    return f"yahtzee accept {write_challenge(solo_game)}"


def own_card(store: Store, game: Game, name: str | None = None) -> Game:
    """Return the game of the player who is named, or else of this home's usual one, or the first person."""
    people = {name_key(seat.name): at for at, seat in enumerate(game.setup.seats) if not seat.bot}
    if not people or (name and name_key(name) not in people):
        raise IllegalError(
            f"nobody called {quoted(name)} played in that game" if name else "only bots played"
        )
    return solo_replay(game, people.get(name_key(name or starting.own_name(store)), min(people.values())))


def accept(store: Store, text: str, name: str | None = None) -> Saved | Duel:
    """Return the game to play or to go on with; or, if these dice have been played here, both games."""
    theirs = read_challenge(text)
    own = challenges.own_attempt(store, theirs, name)
    if own and own.saved.game.finished:
        return Duel(solo_replay(own.saved.game, own.seat), challenges.record(store, own, theirs))
    if own and len(own.saved.game.seats) == 1:
        return replace(own.saved, challenge=write_challenge(theirs))
    seats = seated([person(name or starting.own_name(store))])
    starting.check_seats(theirs.rules, seats)
    return Saved(
        Game.replay(replace(theirs.setup, seats=seats, started=None)), challenge=write_challenge(theirs)
    )


def needs_a_name(saved: Saved) -> bool:
    """Return whether a challenge would be begun under a name that nobody chose."""
    return is_default_name(saved.game.seat.name) and not saved.id


def duel_in(saved: Saved) -> Duel | None:
    """Return both games, if this one answers a challenge and is finished."""
    if not (saved.challenge and saved.game.finished and 0 not in saved.game.left):
        return None
    return Duel(
        solo_replay(saved.game, 0),
        challenges.as_named_here(read_challenge(saved.challenge), saved.game.seats[0].name),
    )
