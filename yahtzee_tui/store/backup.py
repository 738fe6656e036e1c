"""Everything that is stored, as one JSON file. `docs/files.md` describes it."""

import json
import re
import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path, PureWindowsPath
from typing import Any, TypedDict

from msgspec import Struct

from advisor import MalformedError
from advisor.errors import quoted, within
from advisor.game.validation import validate
from advisor.progress import Progress, quiet
from advisor.rules import rule_files
from advisor.rules.home import rules_folder
from advisor.rules.rule_sets import own_files

from . import rows
from .database import Store, StoreError, UnreadableError, parsing
from .files import write_whole
from .import_log import ImportLog
from .matching import ImportMatch
from .migrations import uuid_of
from .rows import GameRows, Integer, Real

FORMAT, VERSION = "yahtzee-backup", 1
MAX_BYTES = 2_000_000_000


class _DrillRow(TypedDict):
    player: str
    rules: str
    theme: str
    puzzle: str
    id: Integer
    habit: str | None
    memory: str | None
    due: Real


class _MistakeRow(TypedDict):
    game: Integer
    drill: Integer


class _SeenRow(TypedDict):
    seed: str
    player: str
    game: Integer
    turn: Integer


class _LearningRow(TypedDict):
    player: str
    name: str
    value: str
    updated: Real


class _SettingRow(TypedDict):
    name: str
    value: str


class _RuleFile(TypedDict):
    name: str
    text: str


class Backup(Struct):
    """A backup's contents. Its rows stay dictionaries, as SQLite takes those by name."""

    rule_files: list[_RuleFile]
    games: list[GameRows]
    drills: list[_DrillRow]
    mistakes: list[_MistakeRow]
    seen: list[_SeenRow]
    learning: list[_LearningRow]
    settings: list[_SettingRow]


_TABLES: dict[str, type] = {
    "drills": _DrillRow,
    "mistakes": _MistakeRow,
    "seen": _SeenRow,
    "learning": _LearningRow,
    "settings": _SettingRow,
}


def is_backup(head: bytes) -> bool:
    """Tell from a file's first bytes, in UTF-8 or UTF-16, whether it is a backup."""
    return bool(
        re.match(rb'(\xef\xbb\xbf|\xff\xfe)?\s*\{\s*"format":\s*"yahtzee-backup"', head.replace(b"\0", b""))
    )


def lines(store: Store, progress: Progress = quiet) -> Iterator[str]:
    """Yield a backup's text in pieces, with a row on each line, all from one moment."""
    yield f'{{"format": "{FORMAT}", "version": {VERSION}'
    with store.reading() as db:
        games = max(db.execute("SELECT count(*) FROM games").fetchone()[0], 1)
        sections: dict[str, Iterator[Any]] = {"rule_files": _rule_files(), "games": rows.dump_games(db)}
        for table, row_type in _TABLES.items():
            sections[table] = _dump(db, table, list(row_type.__annotations__))
        for name, section in sections.items():
            yield f',\n"{name}": ['
            for done, row in enumerate(section):
                if name == "games":
                    progress(done / games)
                yield f"{',' if done else ''}\n{json.dumps(row)}"
            yield "]"
    yield "}\n"


def _dump(db: sqlite3.Connection, table: str, columns: list[str]) -> Iterator[dict[str, Any]]:
    for row in db.execute(f"SELECT {', '.join(columns)} FROM {table}"):
        yield dict(zip(columns, row, strict=True))


def _rule_files() -> Iterator[dict[str, str]]:
    for path in filter(Path.is_file, own_files()):
        try:
            yield {"name": path.name, "text": path.read_text(encoding="utf-8", errors="replace")}
        except OSError as error:
            raise StoreError(f"cannot read {path}: {error.strerror}") from error


def read(data: bytes) -> Backup:
    """Read a backup, and check its rows' types. A game's moves are checked when it is opened, as always."""
    if len(data) > MAX_BYTES:
        raise MalformedError("the backup is over 2 GB")
    try:
        document = json.loads(data)
    except (ValueError, RecursionError):
        raise MalformedError("the backup is damaged or cut short; make it again") from None
    if document.get("version") != VERSION:
        raise MalformedError(f"the backup has version {quoted(document.get('version'))}; upgrade to read it")
    with within("the backup is damaged"):
        backup = validate(document, Backup)
    for game in backup.games:
        if [seat["seat"] for seat in game["seats"]] != list(range(len(game["seats"]))):
            raise MalformedError(f"game {game['id']} of the backup is damaged")
    for file in backup.rule_files:
        name = file["name"]
        is_plain = PureWindowsPath(name).name == name and name.isprintable() and not name.startswith(".")
        if not (is_plain and name.lower().endswith(".toml")) or len(file["text"]) > 10 * rule_files.MAX_BYTES:
            raise MalformedError(f"the backup's rule file {quoted(name)} is no rule file")
    return backup


def matches(db: sqlite3.Connection, backup: Backup) -> list[ImportMatch]:
    return [_match(db, game) for game in backup.games]


def _match(db: sqlite3.Connection, game: GameRows) -> ImportMatch:
    """Find out whether a backup's game is new here. The match's origin is the id that it is to have."""
    uuid = game["uuid"]
    query = "SELECT id, updated, record, finished, uuid FROM games JOIN records ON game = id WHERE"
    row = db.execute(f"{query} uuid = ?", (uuid,)).fetchone()
    row = row or db.execute(f"{query} origin = ?", (game["origin"],)).fetchone()
    if row is None:
        return ImportMatch("new", 0, uuid)
    game_id, updated, record, finished, own_uuid = row
    ours, theirs = ([], []) if record == game["record"] else (_events(record), _events(game["record"]))
    if ours[: len(theirs)] == theirs:
        return ImportMatch("known", game_id, own_uuid)
    is_corrected = finished and game["finished"] and game["mode"] in ("paper", "scorepad", "real-dice")
    if theirs[: len(ours)] == ours or (is_corrected and game["updated"] > updated):
        return ImportMatch("update", game_id, own_uuid)
    if is_corrected:
        return ImportMatch("known", game_id, own_uuid)
    # It was played on in both places, so both are kept.
    other = uuid_of(f"{uuid} {json.dumps(theirs)}")
    fork = db.execute("SELECT id FROM games WHERE uuid = ?", (other,)).fetchone()
    return ImportMatch("known", fork[0], other) if fork else ImportMatch("new", 0, other)


def _events(record: str) -> list[Any]:
    """Return a record's events. A damaged one has none, so that a sound copy takes its place."""
    with suppress(UnreadableError), parsing("a game"):
        return list(json.loads(record)["events"])
    return []


def restore(db: sqlite3.Connection, backup: Backup, log: ImportLog, progress: Progress = quiet) -> None:
    """Add what the store lacks. The rule files come first: if the rest fails, they do no harm."""
    paths = {file["name"]: _restore_rule_file(file["name"], file["text"]) for file in backup.rule_files}
    games = {}
    for done, game in enumerate(backup.games):
        progress(done / len(backup.games))
        kind, game_id, uuid, _ = _match(db, game)
        if kind == "new":
            origin = game["origin"] if uuid == game["uuid"] else None
            log.add(game_id := rows.add_game(db, {**game, "uuid": uuid, "origin": origin}))
        elif kind == "update":
            log.keep(game_id)
            rows.replace_game(db, game_id, {**game, "uuid": uuid})
        games[game["id"]] = game_id
    _restore_drills(db, backup, games)
    # The memory of a deleted game's dice is kept under no game.
    db.executemany(
        "INSERT INTO seen VALUES (?, ?, ?, ?)"
        " ON CONFLICT (seed, player, game) DO UPDATE SET turn = max(turn, excluded.turn)",
        [(row["seed"], row["player"], games.get(row["game"], 0), row["turn"]) for row in backup.seen],
    )
    db.executemany(
        "INSERT INTO learning VALUES (:player, :name, :value, :updated) ON CONFLICT (player, name)"
        " DO UPDATE SET value = excluded.value, updated = excluded.updated WHERE excluded.updated > updated",
        backup.learning,
    )
    for row in backup.settings:
        _restore_setting(db, row["name"], row["value"], paths)


def _restore_drills(db: sqlite3.Connection, backup: Backup, games: dict[int, int]) -> None:
    """Add the backup's drills. Of two schedules for one drill, the one that has got further stands."""
    drills = {}
    for drill in backup.drills:
        db.execute(
            "INSERT INTO drills (player, rules, theme, habit, puzzle, memory, due)"
            " VALUES (:player, :rules, :theme, :habit, :puzzle, :memory, :due) ON CONFLICT (player, puzzle)"
            " DO UPDATE SET memory = excluded.memory, due = excluded.due"
            " WHERE excluded.memory IS NOT NULL AND (memory IS NULL OR excluded.due > due)",
            drill,
        )
        query = "SELECT id FROM drills WHERE player = :player AND puzzle = :puzzle"
        drills[drill["id"]] = db.execute(query, drill).fetchone()[0]
    links = (row for row in backup.mistakes if row["game"] in games and row["drill"] in drills)
    db.executemany(
        "INSERT OR IGNORE INTO mistakes VALUES (?, ?)",
        [(games[row["game"]], drills[row["drill"]]) for row in links],
    )


def _restore_setting(db: sqlite3.Connection, name: str, text: str, paths: dict[str, Path]) -> None:
    """Add a setting, unless it has been chosen here."""
    with suppress(UnreadableError), parsing(name):
        value = json.loads(text)
        if name == "rules":
            value = str(paths.get(PureWindowsPath(value).name, value))
        db.execute("INSERT OR IGNORE INTO settings VALUES (?, ?)", (name, json.dumps(value)))


def _restore_rule_file(name: str, text: str) -> Path:
    """Write a rule file, and return its path. If another has that name, this one gets a number."""
    first = rules_folder() / name
    try:
        first.parent.mkdir(parents=True, exist_ok=True)
        for number in count(1):
            path = first if number == 1 else first.with_stem(f"{first.stem}-{number}")
            if not path.exists():
                write_whole(path, text)
            if path.read_text(encoding="utf-8", errors="replace").split() == text.split():
                break
    except OSError as error:
        raise StoreError(f"cannot write to {first}: {error.strerror}") from error
    return path
