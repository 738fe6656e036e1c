"""Sending a game as a challenge, and accepting one."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from advisor import IllegalError
from advisor.errors import quoted
from advisor.game.challenge import read_challenge, read_challenges, solo_replay, write_challenge
from advisor.game.game import Game
from advisor.game.seats import is_default_name, name_key, person, seated
from advisor.game.setup import Setup
from advisor.learn.review import Ledger, review
from advisor.progress import Progress, stage
from advisor.solver.limits import can_solve

from ..store import Store, StoreError, challenges
from ..store.saved import Saved
from . import starting


class Duel(NamedTuple):
    """Two finished games on the same dice: this home's, and the friend's."""

    own: Game
    theirs: Game
    standings: Sequence[tuple[str, int]] = ()
    """The name and score of everyone who counts in the challenge, the best first."""
    needs_a_reply: bool = True

    def ledgers(self, progress: Progress) -> tuple[Ledger, Ledger] | None:
        """Review both games, or return None if the rules are too large to solve."""
        if not can_solve(self.own.rules):
            return None
        own = review(self.own, stage(progress, 0, 0.8))
        theirs = review(self.theirs, stage(progress, 0.8, 1))
        return own.players[0], theirs.players[0]


def challenge_line(card: Game, is_reply: bool = False) -> str:
    return f"yahtzee accept {write_challenge(card, is_reply)}"


def seats_to_send(game: Game, name: str | None = None) -> list[int]:
    """Return the seats whose cards could be sent: that of the player who is named, or else every person's."""
    people = {name_key(seat.name): at for at, seat in enumerate(game.setup.seats) if not seat.bot}
    if not people or (name and name_key(name) not in people):
        raise IllegalError(
            f"nobody called {quoted(name)} played in that game" if name else "only bots played"
        )
    stayed = [at for at in people.values() if at not in game.left]
    return [people[name_key(name)]] if name else stayed or list(people.values())


def accept(store: Store, text: str, name: str | None = None) -> Saved | Duel:
    """Return the game to play or to go on with; or, if these dice have been played here, both games."""
    # A reply by mail may quote the challenge that it answers.
    theirs = min(read_challenges(text), key=partial(challenges.was_played_here, store))
    own = challenges.own_attempt(store, theirs, name)
    if own and own.saved.game.finished:
        is_a_reply = bool(theirs.setup.challengers) or own.saved.game.setup.mode == "ordinary"
        theirs = challenges.record(store, own, theirs)
        own_card = solo_replay(own.saved.game, own.seat)
        return Duel(own_card, theirs, challenges.standings(store, theirs), needs_a_reply=not is_a_reply)
    if own and len(own.saved.game.seats) == 1:
        return replace(own.saved, challenge=write_challenge(theirs))
    seats = seated([person(name or starting.own_name(store))])
    starting.check_seats(theirs.rules, seats)
    setup = Setup(theirs.rules, seats, theirs.setup.seed, theirs.setup.mode, dice_of=theirs.setup.dice_of)
    return Saved(Game.replay(setup), challenge=write_challenge(theirs))


def needs_a_name(saved: Saved) -> bool:
    """Return whether a challenge would be begun under a name that nobody chose."""
    return is_default_name(saved.game.seat.name) and not saved.id


def duel_in(store: Store, saved: Saved) -> Duel | None:
    """Return both games, if this one answers a challenge and is finished."""
    if not (saved.challenge and saved.game.finished and 0 not in saved.game.left):
        return None
    theirs = challenges.as_named_here(read_challenge(saved.challenge), saved.game.seats[0].name)
    duel = Duel(solo_replay(saved.game, 0), theirs)
    with suppress(StoreError):  # The save has named the trouble.
        return duel._replace(standings=challenges.standings(store, theirs))
    return duel
