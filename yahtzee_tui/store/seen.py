"""Who may have seen which dice.

A game's dice, as far as it has got, are seen by every person at its table. If it has none, or was imported,
anyone may have seen them. A game is practice for whoever reaches a turn of it that they may have seen.
"""

import sqlite3

from advisor.game.game import Game
from advisor.game.seats import name_key

ANYONE = ""
"""What stands in place of a player when anybody may have seen the dice."""


def _people(game: Game) -> dict[int, str]:
    """Return each person's name key by seat. Those who have left count, as they may have stayed to watch."""
    return {at: name_key(seat.name) for at, seat in enumerate(game.setup.seats) if not seat.bot}


def _has_a_seed(game: Game) -> bool:
    """Return whether the game's dice come from a known seed. A guest's copy has none until it is over."""
    return bool(game.setup.seed) and not game.setup.has_real_dice


def record(db: sqlite3.Connection, game: Game, game_id: int, imported: bool = False) -> None:
    if not _has_a_seed(game):
        return
    turn = max(game.turn_number, *(len(sheet.points) for sheet in game.sheets))
    players = [] if imported else list(_people(game).values())
    add(db, [(game.setup.seed, player, game_id, turn) for player in players or [ANYONE]])


def add(db: sqlite3.Connection, rows: list[tuple[str, str, int, int]]) -> None:
    db.executemany(
        "INSERT INTO seen VALUES (?, ?, ?, ?)"
        " ON CONFLICT (seed, player, game) DO UPDATE SET turn = max(turn, excluded.turn)",
        rows,
    )


def practice_seats(db: sqlite3.Connection, game: Game, game_id: int | None) -> frozenset[int]:
    """Return the seats of those who may have seen, in another game, the dice that they have reached."""

    def has_seen(at: int, player: str) -> bool:
        turn = min(len(game.sheets[at].points) + 1, len(game.rules.boxes))
        query = "SELECT 1 FROM seen WHERE seed = ? AND player IN (?, ?) AND game IS NOT ? AND turn >= ?"
        return bool(db.execute(query, (game.setup.seed, player, ANYONE, game_id, turn)).fetchone())

    people = _people(game) if _has_a_seed(game) else {}
    return frozenset(at for at, player in people.items() if has_seen(at, player))
