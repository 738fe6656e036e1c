"""Everything that is stored, as one JSON file. `docs/reference/files.md` describes it."""

import json
import re
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, suppress
from itertools import count
from pathlib import Path, PureWindowsPath
from typing import Any, Literal, NamedTuple, TypedDict, cast

from msgspec import Struct

from advisor import IllegalError, MalformedError
from advisor.errors import quoted, within
from advisor.game.challenge import solo_replay
from advisor.game.seats import name_key
from advisor.game.validation import validate
from advisor.progress import Progress, quiet
from advisor.rules import rule_files
from advisor.rules.home import rules_folder
from advisor.rules.rule_sets import own_files

from . import games, migrations, players, rows
from .database import Store, StoreError, UnreadableError, parsing
from .files import write_whole
from .rows import GameRows, Integer, Real
from .saved import Saved

FORMAT, VERSION = "yahtzee-backup", 2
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


class _DeletionRow(TypedDict):
    family: str
    part: str
    deleted: Integer
    restored: Integer


class _RenameRow(TypedDict):
    made: Integer
    old: str
    new: str
    cancelled: Integer


class _GameRow1(TypedDict):
    """The columns that only version 1 has."""

    origin: str | None
    versus: str | None
    versus_seat: Integer | None


class _BackupJson(Struct):
    """A backup's contents. Its rows stay dictionaries, as SQLite takes those by name."""

    rule_files: list[_RuleFile]
    games: list[GameRows]
    drills: list[_DrillRow]
    mistakes: list[_MistakeRow]
    seen: list[_SeenRow]
    learning: list[_LearningRow]
    settings: list[_SettingRow]
    deletions: list[_DeletionRow] = []
    renames: list[_RenameRow] = []
    player: str = ""


_TABLES: dict[str, type] = {
    "drills": _DrillRow,
    "mistakes": _MistakeRow,
    "seen": _SeenRow,
    "learning": _LearningRow,
    "settings": _SettingRow,
    "deletions": _DeletionRow,
    "renames": _RenameRow,
}
_SCHEMAS = {1: 3, 2: 4}
"""The database schema whose rows each version holds."""
_SECRET_SETTINGS = ("guest_key",)


class Backup(NamedTuple):
    """A backup or an export that has been read."""

    db: sqlite3.Connection
    """A database in memory, at today's schema."""
    rule_files: Mapping[str, str]
    extent: Literal["home", "player", "game"]
    """Whether it is all of a home, one player's games from it, or a single game."""

    @property
    def is_whole(self) -> bool:
        return self.extent == "home"


def empty_database(version: int = migrations.VERSION) -> sqlite3.Connection:
    db = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
    migrations.migrate(db, 0, version)
    return db


def is_backup(head: bytes) -> bool:
    """Tell from a file's first bytes, in UTF-8 or UTF-16, whether it is a backup."""
    return bool(
        re.match(rb'(\xef\xbb\xbf|\xff\xfe)?\s*\{\s*"format":\s*"yahtzee-backup"', head.replace(b"\0", b""))
    )


def lines(store: Store, progress: Progress = quiet) -> Iterator[str]:
    """Yield a backup's text in pieces, with a row on each line, all from one moment."""
    with store.reading() as db:
        yield from _lines(db, _rule_files(), progress)


def lines_for_player(store: Store, name: str, progress: Progress = quiet) -> Iterator[str]:
    """Yield a backup that has only the games which someone was in, and the cards of their challenges."""
    with store.reading() as db, closing(empty_database()) as part:
        seats = players.seats_of(db, name)
        if not seats:
            raise IllegalError(f"nobody called {quoted(name)} has played")
        for game_id, _ in seats:
            for game in rows.dump_games(db, game_id):
                is_live = not game["finished"] and _without_links(game["state"]) != game["state"]
                if not (is_live or game["mode"] == "study"):  # A live game's seed tells the dice to come.
                    rows.add_game(part, _without_private_parts(game))
        rivals = db.execute(
            "SELECT game, seat FROM seats WHERE challenge IN (SELECT challenge FROM seats WHERE player = ?1)"
            " AND game NOT IN (SELECT game FROM seats WHERE player = ?1)",
            (name_key(name),),
        )
        for game_id, seat in rivals.fetchall():
            with suppress(UnreadableError, IllegalError):  # An answer that is not finished is no card yet.
                saved = games.read(db, game_id)
                card = solo_replay(saved.game, seat).with_setup(in_league=saved.game.setup.in_league)
                if not part.execute("SELECT 1 FROM games WHERE uuid = ?", (card.setup.uuid,)).fetchone():
                    games.write_contents(part, games.add_row(part, card, imported=True), Saved(card))
        players.remember(part, players.renamings_that_led_to(db, players.names_by_digest(part)))
        yield from _lines(part, iter(()), progress, player=name)


def _without_private_parts(game: GameRows) -> GameRows:
    """Leave out what a game's players did not all see: its grades, its goals and the evening's other wins."""
    blank_grades = dict.fromkeys(("lost", "own_lost", "themes", "habits", "faces"))
    state = games.as_json({"held": [], "note": {}, "goals": [], "tally": {}})
    seats = [{**seat, **blank_grades} for seat in game["seats"]]
    changes = {
        "seats": seats,
        "state": state,
        "graded": int(game["mode"] == "paper"),
        "updated": 0,
        "imported": 1,
    }
    return cast(GameRows, {**game, **changes})


def _without_links(state: str) -> str:
    """Take a shared table's link out of a game's state, as whoever has that can sit down at it."""
    if '"hosting"' not in state and '"invitation"' not in state:
        return state
    with suppress(UnreadableError), parsing("a game's state"):
        kept = {
            key: value
            for key, value in dict(json.loads(state)).items()
            if key not in ("hosting", "invitation")
        }
        return games.as_json(kept)
    return ""


def _lines(
    db: sqlite3.Connection, rule_files: Iterator[Any], progress: Progress, player: str = ""
) -> Iterator[str]:
    yield f'{{"format": "{FORMAT}", "version": {VERSION}'
    if player:
        yield f', "player": {json.dumps(player)}'
    count = max(db.execute("SELECT count(*) FROM games").fetchone()[0], 1)
    sections: dict[str, Iterator[Any]] = {
        "rule_files": rule_files,
        "games": ({**game, "state": _without_links(game["state"])} for game in rows.dump_games(db)),
        **{table: _dump(db, table, list(row.__annotations__)) for table, row in _TABLES.items()},
    }
    sections["settings"] = (row for row in sections["settings"] if row["name"] not in _SECRET_SETTINGS)
    for name, section in sections.items():
        yield f',\n"{name}": ['
        for done, row in enumerate(section):
            if name == "games":
                progress(done / count)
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
    if (version := document.get("version")) not in tuple(_SCHEMAS):
        raise MalformedError(f"the backup has version {quoted(version)}; upgrade to read it")
    with within("the backup is damaged"):
        backup = _validate_version_1(document) if version == 1 else validate(document, _BackupJson)
    for game in backup.games:
        if [seat["seat"] for seat in game["seats"]] != list(range(len(game["seats"]))):
            raise MalformedError(f"game {game['id']} of the backup is damaged")
        game["state"] = _without_links(game["state"])
    backup.settings = [row for row in backup.settings if row["name"] not in _SECRET_SETTINGS]
    for file in backup.rule_files:
        name = file["name"]
        is_plain = PureWindowsPath(name).name == name and name.isprintable() and not name.startswith(".")
        if not (is_plain and name.lower().endswith(".toml")) or len(file["text"]) > 10 * rule_files.MAX_BYTES:
            raise MalformedError(f"the backup's rule file {quoted(name)} is no rule file")
    try:
        db = _load(backup, _SCHEMAS[version])
    except (sqlite3.IntegrityError, UnicodeEncodeError) as error:
        raise MalformedError(f"the backup is damaged ({error})") from None
    return Backup(
        db, {file["name"]: file["text"] for file in backup.rule_files}, "player" if backup.player else "home"
    )


def _validate_version_1(document: dict[str, Any]) -> _BackupJson:
    """Check the columns that version 1 shares with today's, and then its own."""
    old_games = validate(document.get("games"), list[dict[str, Any]])
    for game in old_games:
        game |= {"imported": 0, "is_card": 0, "in_league": 1, "other_ids": "", "edits": ""}
        game["seats"] = [
            seat | {"challenge": None} for seat in validate(game.get("seats"), list[dict[str, Any]])
        ]
    backup = validate(document | {"games": old_games}, _BackupJson)
    own_columns = validate(old_games, list[_GameRow1])
    backup.games = [
        cast(GameRows, {**game, **own}) for game, own in zip(backup.games, own_columns, strict=True)
    ]
    return backup


def _load(backup: _BackupJson, schema: int) -> sqlite3.Connection:
    """Put a backup's rows in a database of their own schema, and migrate that like any other."""
    tables: dict[str, Iterable[Mapping[str, Any]]] = {
        "games": ({**game, "revision": 0} for game in backup.games),
        "records": ({**game, "game": game["id"]} for game in backup.games),
        "seats": ({**seat, "game": game["id"]} for game in backup.games for seat in game["seats"]),
        **{table: getattr(backup, table) for table in _TABLES},
    }
    db = empty_database(schema)
    db.execute("BEGIN")
    for table, table_rows in tables.items():
        if columns := [name for _, name, *_ in db.execute(f"PRAGMA table_info({table})")]:
            db.executemany(f"INSERT INTO {table} VALUES (:{', :'.join(columns)})", table_rows)
    migrations.migrate(db, schema)
    db.execute("COMMIT")
    return db


def restore_settings(db: sqlite3.Connection, backup: Backup) -> None:
    """Add the rule files and the settings that this home lacks."""
    paths = {name: _restore_rule_file(name, text) for name, text in backup.rule_files.items()}
    for name, text in backup.db.execute("SELECT name, value FROM settings"):
        _restore_setting(db, name, text, paths)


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
