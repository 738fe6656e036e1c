"""Finished games are reviewed once; progress and drills come from that."""

import json
import sqlite3
from collections import Counter
from collections.abc import Container

from advisor.game.seats import DELETED
from advisor.learn.drills import one_to_a_turn, own_mistakes
from advisor.learn.mistakes import by_skill, lost_by_skill, skill_in
from advisor.learn.review import Ledger, Review, review
from advisor.learn.skills import OTHER, by_theme
from advisor.progress import Progress, quiet, stage
from advisor.rules.dice import FACES, without
from advisor.solver.limits import can_solve

from . import deck, games
from .conditions import STUDY
from .database import Store, UnreadableError
from .saved import Saved

_WAITING = f"finished AND NOT graded AND NOT {STUDY}"


def keep_review(store: Store, saved: Saved, reviewed: Review) -> None:
    """Store a game's grades and drills, unless the stored game has moved on, as after an undo."""
    people = [
        at for at, seat in enumerate(reviewed.game.seats) if not (seat.bot or seat.name.startswith(DELETED))
    ]
    puzzles = {at: own_mistakes(reviewed, at) for at in people}
    drills = []
    with store.writing() as db:
        if not _claim(db, saved):
            return
        for at in people:
            ledger = reviewed.players[at]
            lost = by_skill(ledger.unaided_losses())
            tallies = _lost_by_theme(ledger), lost, _faces(ledger)
            figures = ledger.lost, *map(json.dumps, tallies)
            own_lost = None if at in saved.practice else reviewed.own_loss(at)
            # Part of a game's mistakes would flatter the points lost per game.
            if ledger.whole:
                db.execute(
                    "UPDATE seats SET lost = ?, themes = ?, habits = ?, faces = ?, boxes = ?, own_lost = ?"
                    " WHERE game = ? AND seat = ?",
                    (*figures, games.boxes_of(reviewed.game, at), own_lost, saved.id, at),
                )
            # A drill that an earlier grading made keeps its place.
            wanted = one_to_a_turn(puzzles[at])
            kept = (each for each in puzzles[at] if each in wanted or deck.has(db, ledger.name, each))
            drills += [deck.add(db, ledger.name, puzzle) for puzzle in kept]
        deck.set_mistakes(db, saved.id, drills)


def catch_up(store: Store, progress: Progress = quiet, only: Container[int] | None = None) -> list[str]:
    """Review the games that were left before they were graded, and name those that are damaged."""
    with store.reading() as db:
        rows = db.execute(f"SELECT id FROM games WHERE {_WAITING} ORDER BY id DESC")
        waiting = [game_id for [game_id] in rows if only is None or game_id in only]
    damaged = []
    for done, game_id in enumerate(waiting):
        try:
            saved = games.load(store, game_id)
        except UnreadableError as error:
            damaged.append(str(error))
            continue
        if can_solve(saved.game.rules) and saved.game.has_rolls:
            share = stage(progress, done / len(waiting), (done + 1) / len(waiting))
            keep_review(store, saved, review(saved.game, share))
        else:  # Its scores count, but it has no moves to grade, or no best play to grade them by.
            with store.writing() as db:
                _claim(db, saved)
    return damaged


def _claim(db: sqlite3.Connection, saved: Saved) -> bool:
    """Mark the game as graded, unless it is so already or has changed."""
    query = f"UPDATE games SET graded = 1 WHERE uuid = ? AND revision = ? AND {_WAITING}"
    return bool(saved.row and db.execute(query, (saved.game.setup.uuid, saved.row.revision)).rowcount)


def _lost_by_theme(ledger: Ledger) -> dict[str, float]:
    themes = by_theme(lost_by_skill(ledger))
    other = sum(decision.lost for decision in ledger.decisions if not skill_in(decision))
    return themes | ({OTHER: other} if other else {})


def _faces(ledger: Ledger) -> list[int]:
    """Count each face among the dice that are known to have been rolled. A kept die is not counted twice."""
    rolls = (roll for roll in ledger.rolls if roll.kept is not None)
    counts = Counter(face for roll in rolls for face in without(roll.dice, roll.kept or ()))
    return [counts[face] for face in FACES]
