"""A friend's game on the same dice as one of ours: finding ours, and keeping theirs beside it."""

import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from typing import NamedTuple

from advisor import AdvisorError, IllegalError
from advisor.game.challenge import read_challenge, solo_replay
from advisor.game.game import Game
from advisor.game.record import dump_event
from advisor.game.seats import MAX_NAME, is_default_name, name_key
from advisor.rules.stored import rules_id

from . import games
from .database import Store, UnreadableError
from .migrations import uuid_of
from .saved import Saved

_FRIEND = " (friend)"


class StoredSeat(NamedTuple):
    """One seat of a stored game."""

    saved: Saved
    seat: int
    is_own: bool
    """Whether it was played from this home."""

    @property
    def name(self) -> str:
        return self.saved.game.setup.seats[self.seat].name


def _attempts(db: sqlite3.Connection, theirs: Game) -> Iterator[StoredSeat]:
    """People's games on these dice, the earliest first."""
    query = "SELECT id, origin IS NULL FROM games WHERE seed = ? AND rules = ? ORDER BY id"
    for game_id, is_own in db.execute(query, (theirs.setup.seed, rules_id(theirs.rules))).fetchall():
        with suppress(UnreadableError):
            saved = games.read(db, game_id)
            setup = saved.game.setup
            seat = theirs.setup.dice_of - saved.game.setup.dice_of
            if seat in range(len(saved.game.seats)) and not (
                saved.game.seats[seat].bot or setup.has_real_dice or setup.start
            ):
                yield StoredSeat(saved, seat, bool(is_own))


def _origin(theirs: Game) -> str:
    facts = (
        rules_id(theirs.rules),
        theirs.setup.seed,
        name_key(theirs.seat.name),
        [*map(dump_event, theirs.events)],
    )
    return f"challenge {sha256(repr(facts).encode()).hexdigest()}"


def _is_theirs(attempt: StoredSeat, theirs: Game) -> bool:
    """Return whether a stored game is the challenge's own. Under a default name, its minute must agree."""
    with suppress(AdvisorError):
        solo_game = solo_replay(attempt.saved.game, attempt.seat)
        started = solo_game.setup.started and solo_game.setup.started.replace(second=0, microsecond=0)
        is_then = started == theirs.setup.started or not is_default_name(theirs.seat.name)
        return is_then and _origin(solo_game) == _origin(theirs)
    return False


def own_attempt(store: Store, theirs: Game, name: str | None) -> StoredSeat | None:
    """Return this home's first game on the challenge's dice that was not given up, over or not.

    Without a name, it may be the challenge's own game, but only if there is no other.
    """
    with store.reading() as db:
        found = [
            each
            for each in _attempts(db, theirs)
            if each.is_own
            and not (each.saved.game.ended_early or each.seat in each.saved.game.left)
            and name_key(name or each.name) == name_key(each.name)
        ]
    return min(found, key=lambda each: _is_theirs(each, theirs), default=None)


def as_named_here(theirs: Game, own_name: str) -> Game:
    """Mark the friend's name if it is ours or a default, so that their game never counts as ours."""
    name = theirs.seat.name
    if is_default_name(name) or name_key(name) == name_key(own_name):
        name = name[: MAX_NAME - len(_FRIEND)] + _FRIEND
    return Saved(theirs).with_names([name]).game


def record(store: Store, own: StoredSeat, theirs: Game) -> Game:
    """Store the friend's game once, set it against ours, and return it as it is named here."""
    if _is_theirs(own, theirs):
        raise IllegalError(
            "that game was played here; send your own challenge to a friend, and accept their reply"
        )
    origin = _origin(theirs)
    link = "UPDATE games SET versus = ?, versus_seat = ? WHERE uuid = ?"
    with store.writing() as db:
        if twin := next(
            (each for each in _attempts(db, theirs) if each.is_own and _is_theirs(each, theirs)), None
        ):
            # Both played from this home. The league takes the first seat of the game that has the link.
            reply, other = max((own, twin), (twin, own), key=lambda pair: pair[0].saved.id or 0)
            db.execute(link, (other.saved.game.setup.uuid, other.seat, reply.saved.game.setup.uuid))
            return theirs
        game = games.with_identity(as_named_here(theirs, own.name), uuid_of(origin))
        if not db.execute("SELECT 1 FROM games WHERE uuid = ?", (game.setup.uuid,)).fetchone():
            games.write_contents(db, games.add_row(db, game, origin), Saved(game))
        db.execute(link, (own.saved.game.setup.uuid, own.seat, game.setup.uuid))
    return game


def settle(store: Store, saved: Saved) -> Game:
    """Record the challenge that a finished game answers."""
    return record(store, StoredSeat(saved, 0, True), read_challenge(saved.challenge))
