"""A friend's card on the same dice as one of ours: finding ours, and entering both in their challenge."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import replace
from typing import NamedTuple

from advisor import IllegalError
from advisor.game.challenge import challenge_id, is_same_card, read_challenge
from advisor.game.game import Game
from advisor.game.seats import as_a_friends, is_default_name, name_key
from advisor.paper.plan import ImportOptions, ImportPlan
from advisor.rules.stored import rules_id

from . import deletions, games, league, merging
from .database import Store, UnreadableError
from .saved import Saved, dump_state


class StoredSeat(NamedTuple):
    """One seat of a stored game."""

    saved: Saved
    seat: int
    is_own: bool = True
    """Whether it was played from this home."""

    @property
    def name(self) -> str:
        return self.saved.game.setup.seats[self.seat].name

    def holds(self, card: Game) -> bool:
        return is_same_card(card, self.saved.game, self.seat)


def _attempts(db: sqlite3.Connection, card: Game) -> Iterator[StoredSeat]:
    """Yield people's games on a card's dice, the earliest first, without those that were given up."""
    query = (
        "SELECT id, NOT imported FROM games WHERE seed = ? AND rules = ? AND NOT is_card ORDER BY started, id"
    )
    for game_id, is_own in db.execute(query, (card.setup.seed, rules_id(card.rules))).fetchall():
        with suppress(UnreadableError):
            saved = games.read(db, game_id)
            game = saved.game
            seat = card.setup.dice_of - game.setup.dice_of
            if seat not in range(len(game.seats)) or game.setup.has_real_dice or game.setup.start:
                continue
            if not (game.seats[seat].bot or game.ended_early or seat in game.left):
                yield StoredSeat(saved, seat, bool(is_own))


def was_played_here(store: Store, card: Game) -> bool:
    with store.reading() as db:
        return any(each.is_own and each.holds(card) for each in _attempts(db, card))


def own_attempt(store: Store, card: Game, name: str | None) -> StoredSeat | None:
    """Return the first game on a card's dice, over or not, of the person named or else of anyone here.

    It is the card's own game only if there is no other.
    """
    with store.reading() as db:
        attempts = list(_attempts(db, card))
    found = [each for each in attempts if (name_key(name) == name_key(each.name) if name else each.is_own)]
    return min(found, key=lambda each: each.holds(card), default=None)


def as_named_here(card: Game, own_name: str) -> Game:
    """Mark the friend's name if it is ours or a default, so that their card never counts as ours."""
    name = card.seat.name
    if is_default_name(name) or name_key(name) == name_key(own_name):
        return Saved(card).with_names([as_a_friends(name)]).game
    return card


def record(store: Store, own: StoredSeat, card: Game) -> Game:
    """Enter our card and the friend's in their challenge, and return the friend's as it is named here."""
    if own.holds(card):
        raise IllegalError(
            "that game was played here; send your own challenge to a friend, and accept their reply"
        )
    card = games.with_identity(as_named_here(card, own.name)).with_setup(challengers=frozenset({0}))
    with store.writing() as db, closing((incoming := merging.backup_of(card)).db):
        deletions.restore(db, card.setup.uuid)
        merging.merge(db, incoming, ImportOptions(takes_offers=True), ImportPlan())
        query = "UPDATE seats SET challenge = ? WHERE game = ? AND seat = ?"
        db.execute(query, (challenge_id(card, 0), own.saved.id, own.seat))
        query = "SELECT name FROM seats JOIN games ON game = id WHERE uuid = ?"
        [name] = db.execute(query, (card.setup.uuid,)).fetchone() or [card.seat.name]
    return Saved(card).with_names([name]).game


def settle(store: Store, saved: Saved) -> None:
    """Record the challenge that a finished game answers. The code, which holds a name, is then dropped."""
    record(store, StoredSeat(saved, 0), read_challenge(saved.challenge))
    with store.writing() as db:
        state = games.as_json(dump_state(replace(saved, challenge="")))
        db.execute("UPDATE records SET state = ? WHERE game = ?", (state, saved.id))


def standings(store: Store, card: Game) -> list[tuple[str, int]]:
    """Return the name and score of everyone who counts in a card's challenge, the best first."""
    with store.reading() as db:
        game = league.challenges(db).get(challenge_id(card, 0))
    return [
        (each.name, each.score) for each in sorted(game.places if game else (), key=lambda each: each.place)
    ]
