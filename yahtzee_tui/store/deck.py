"""Each player's drills, spaced out by FSRS."""

import json
import sqlite3
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Any

from advisor.game.seats import name_key
from advisor.learn.drills import Puzzle
from advisor.learn.record import dump_puzzle, load_puzzle
from advisor.learn.skills import SKILLS
from advisor.progress import Progress, quiet
from advisor.rules.rule_sets import Rules
from advisor.rules.stored import rules_id

from .database import Store, StoreError, UnreadableError, parsing
from .mistakes import cost_by_skill

_DUE = (
    "player = :player AND due <= :now AND theme = ifnull(:theme, theme) AND rules = ifnull(:rules, rules)"
    " AND (:skill IS NULL OR habit = :skill)"
)
_SHORTEST_GAP = timedelta(days=4)
"""The least time before a drill returns, so that none is asked more than twice in a week."""


def _text(puzzle: Puzzle) -> str:
    return json.dumps(dump_puzzle(puzzle), sort_keys=True)


def add(db: sqlite3.Connection, name: str, puzzle: Puzzle) -> int:
    """Add a drill, and return its id. One that is in the deck already keeps its schedule."""
    key, skill = (name_key(name), _text(puzzle)), puzzle.skill()
    db.execute(
        "INSERT INTO drills (player, puzzle, rules, theme, habit, due) VALUES (?, ?, ?, ?, ?, ?)"
        " ON CONFLICT (player, puzzle) DO UPDATE SET habit = excluded.habit",
        (*key, rules_id(puzzle.rules), SKILLS[skill].theme if skill else "", skill, time.time()),
    )
    return int(db.execute("SELECT id FROM drills WHERE player = ? AND puzzle = ?", key).fetchone()[0])


def has(db: sqlite3.Connection, name: str, puzzle: Puzzle) -> bool:
    query = "SELECT 1 FROM drills WHERE player = ? AND puzzle = ?"
    return bool(db.execute(query, (name_key(name), _text(puzzle))).fetchone())


def set_mistakes(db: sqlite3.Connection, game_id: int | None, drills: Iterable[int]) -> None:
    """Say which drills come from a game. One that it gave before goes, unless another game gave it too."""
    before = db.execute("SELECT drill FROM mistakes WHERE game = ?", (game_id,)).fetchall()
    db.execute("DELETE FROM mistakes WHERE game = ?", (game_id,))
    db.executemany("INSERT OR IGNORE INTO mistakes VALUES (?, ?)", [(game_id, drill) for drill in drills])
    db.executemany(
        "DELETE FROM drills WHERE id = ? AND NOT EXISTS (SELECT 1 FROM mistakes WHERE drill = id)", before
    )


def due(
    store: Store,
    name: str,
    theme: str | None = None,
    rules: Rules | None = None,
    now: float | None = None,
    skill: str | None = None,
) -> tuple[Puzzle | None, int]:
    """Return the next puzzle that is due, and how many are.

    Those being learnt go first, the longest due first. Of unseen ones, the costliest skill's latest does.
    """
    values = {
        "player": name_key(name),
        "now": now or time.time(),
        "theme": theme,
        "rules": rules and rules_id(rules),
        "skill": skill,
    }
    with store.reading() as db:
        query = f"SELECT memory IS NULL, habit, puzzle FROM drills WHERE {_DUE} ORDER BY due, id"
        rows = db.execute(query, values).fetchall()
        costs = cost_by_skill(db, name)
    unseen = sorted((row for row in reversed(rows) if row[0]), key=lambda row: -costs.get(row[1], 0))
    texts = [text for is_unseen, _, text in rows if not is_unseen] + [text for _, _, text in unseen]
    for passed, text in enumerate(texts):
        with suppress(UnreadableError), parsing("a drill"):  # It must not stand in the way of the others.
            return load_puzzle(json.loads(text)), len(texts) - passed
    return None, 0


def worst_of_last_game(store: Store, name: str, progress: Progress = quiet) -> Puzzle | None:
    """Return the costliest mistake of someone's last game that had any, unless it has been asked."""
    with store.reading() as db:
        rows = db.execute(
            "SELECT puzzle, memory IS NULL FROM drills JOIN mistakes ON drill = drills.id"
            " WHERE player = :player AND game = ("
            "   SELECT game FROM drills JOIN mistakes ON drill = drills.id JOIN games ON game = games.id"
            "   WHERE player = :player ORDER BY started DESC, games.id DESC LIMIT 1"
            " ) ORDER BY drills.id",
            {"player": name_key(name)},
        ).fetchall()
    if not any(is_unasked for _, is_unasked in rows):
        return None
    drills = []
    for text, is_unasked in rows:
        with suppress(UnreadableError), parsing("a drill"):
            drills.append((load_puzzle(json.loads(text)), is_unasked))
    worst, is_unasked = max(drills, key=lambda drill: drill[0].cost(progress), default=(None, False))
    return worst if is_unasked else None


def who_drills(store: Store, people: Sequence[str]) -> str:
    """Return the first of these people who has mistakes due, or else the first."""
    with suppress(StoreError):
        return next((name for name in people if due(store, name)[1]), people[0])
    return people[0]


def answered(store: Store, name: str, puzzle: Puzzle, right: bool, now: float | None = None) -> float | None:
    """Schedule the puzzle's return, and give its time. A fresh one joins the deck only if it was missed."""
    with store.writing() as db:
        if not right:
            add(db, name, puzzle)
        key = name_key(name), _text(puzzle)
        row = db.execute("SELECT id, memory FROM drills WHERE player = ? AND puzzle = ?", key).fetchone()
        if row is None:
            return None
        before = None
        with suppress(UnreadableError), parsing("a drill's schedule"):  # There is none before a first answer.
            before = json.loads(row[1])
        memory, returns = _rescheduled(before, right, now or time.time())
        db.execute(
            "UPDATE drills SET memory = ?, due = ? WHERE id = ?", (json.dumps(memory), returns, row[0])
        )
        return returns


def _rescheduled(memory: Any, right: bool, now: float) -> tuple[dict[str, Any], float]:
    """Return the memory after an answer, and the time of the drill's return."""
    import fsrs  # Only drills need it, and every launch would pay for it.

    card = fsrs.Card(card_id=0)
    with suppress(UnreadableError), parsing("a schedule"):  # There is none before a first answer.
        card = fsrs.Card.from_dict(memory)
    scheduler = fsrs.Scheduler(learning_steps=(), relearning_steps=())
    rating = fsrs.Rating.Good if right else fsrs.Rating.Again
    moment = datetime.fromtimestamp(now, UTC)
    card, _ = scheduler.review_card(card, rating, moment)
    return dict(card.to_dict()), max(card.due, moment + _SHORTEST_GAP).timestamp()
