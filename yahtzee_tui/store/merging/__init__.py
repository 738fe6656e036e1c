"""Merging a backup, an export or a challenge's card into a database.

Whatever comes in is a database too, so that a renaming or a deletion is done to both in the same way. Each
side first follows what the other did to players and deleted, and then the games are merged by their ids.
"""

import sqlite3
from contextlib import closing
from datetime import date
from typing import NamedTuple

from advisor.game.copies import (
    edit_time,
)
from advisor.game.game import Game
from advisor.paper.plan import ImportOptions, ImportPlan
from advisor.progress import Progress, quiet

from .. import deletions, doubles, games, rows, seen
from ..backup import Backup, empty_database
from ..database import copy_in_memory
from ..import_log import ImportLog
from ..saved import Saved
from .copies import GameMerge, ImportMatch
from .renamings import RenamingMerge
from .sides import Sides, ask_about_returns, count_games


def backup_of(game: Game, imported: bool = True) -> Backup:
    """Make one game ready to be merged."""
    db = empty_database()
    games.write_contents(db, games.add_row(db, game, imported), Saved(game))
    return Backup(db, {}, "game")


class MergeOutcome(NamedTuple):
    matches: list[ImportMatch]
    """One for each of the file's games."""
    removals: int
    """How many games here went, as they were deleted where the file was made."""


def merge(
    db: sqlite3.Connection,
    incoming: Backup,
    options: ImportOptions,
    plan: ImportPlan,
    log: ImportLog | None = None,
    progress: Progress = quiet,
) -> MergeOutcome:
    """Merge into `db`, within the caller's transaction. Doubts that the options leave go in the plan."""
    with closing(copy_in_memory(incoming.db)) as file:
        sides = Sides(
            db, file, incoming.is_whole, incoming.extent != "game", options, plan, log or ImportLog(db, "")
        )
        ours, theirs = count_games(db), count_games(file)
        RenamingMerge(sides).run()
        _follow_deletions(sides)
        removals, left_deleted = ours - count_games(db), theirs - count_games(file)
        merged = GameMerge(sides).run(progress)
        _merge_progress(db, file, {number: match.stored for number, match in merged.items()})
    doubles.drop_spare_cards(db, sides.log.keep)
    sides.ask_about_conflicts()
    stored = {game_id for [game_id] in db.execute("SELECT id FROM games")}
    # One that is no longer stored was a card, and its game is here.
    matches = [match if match.stored in stored else ImportMatch("known") for match in merged.values()]
    return MergeOutcome([ImportMatch("deleted")] * left_deleted + matches, removals)


def _follow_deletions(sides: Sides) -> None:
    """Delete on each side the games that the other has deleted, unless the user keeps them."""
    deletions.add(sides.here, sides.file.execute("SELECT * FROM deletions"))
    marks = deletions.in_force(sides.here)
    for db in (sides.file, sides.here):
        if not (marked := deletions.marked_games(db, marks)):
            continue
        what = _describe_games(db, list(marked))
        if db is sides.file:
            is_kept = ask_about_returns(sides.plan, sides.options, what)
        else:
            is_kept = sides.ask_about_removals(what)
        for game_id, own_marks in marked.items():
            if is_kept:
                deletions.add(sides.here, [(*mark, 0, edit_time()) for mark in own_marks])
                marks -= own_marks
                continue
            if db is sides.here:
                sides.log.keep(game_id)
            rows.delete_game(db, game_id)


def _describe_games(db: sqlite3.Connection, ids: list[int]) -> str:
    [started] = db.execute("SELECT started FROM games WHERE id = ?", (ids[0],)).fetchone()
    scores = db.execute("SELECT name || ' ' || score FROM seats WHERE game = ? ORDER BY seat", (ids[0],))
    first = f"the game of {date.fromtimestamp(started)} ({', '.join(score for [score] in scores)})"
    return f"{first} and {len(ids) - 1:,} more" if ids[1:] else first


def _merge_progress(db: sqlite3.Connection, other: sqlite3.Connection, numbers: dict[int, int]) -> None:
    """Add the rest of a backup. Of two schedules for one drill, the one that has got further stands."""
    drills = {}
    for drill, *row in other.execute(
        "SELECT id, player, puzzle, rules, theme, habit, memory, due FROM drills"
    ):
        db.execute(
            "INSERT INTO drills (player, puzzle, rules, theme, habit, memory, due)"
            " VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (player, puzzle)"
            " DO UPDATE SET memory = excluded.memory, due = excluded.due"
            " WHERE excluded.memory IS NOT NULL AND (memory IS NULL OR excluded.due > due)",
            row,
        )
        [drills[drill]] = db.execute(
            "SELECT id FROM drills WHERE player = ? AND puzzle = ?", row[:2]
        ).fetchone()
    links = other.execute("SELECT game, drill FROM mistakes")
    db.executemany(
        "INSERT OR IGNORE INTO mistakes SELECT id, ? FROM games WHERE id = ?",
        [(drills[drill], numbers[game]) for game, drill in links if game in numbers and drill in drills],
    )
    # The memory of a deleted game's dice is kept under no game.
    sightings = other.execute("SELECT seed, player, game, turn FROM seen")
    seen.add(db, [(seed, player, numbers.get(game, 0), turn) for seed, player, game, turn in sightings])
    db.executemany(
        "INSERT INTO learning VALUES (?, ?, ?, ?) ON CONFLICT (player, name)"
        " DO UPDATE SET value = excluded.value, updated = excluded.updated"
        " WHERE excluded.updated > updated",
        other.execute("SELECT player, name, value, updated FROM learning"),
    )
