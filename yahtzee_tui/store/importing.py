"""Games from elsewhere: a friend's export, paper cards or a backup. All are planned before any is kept."""

import json
import sqlite3
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from hashlib import sha256
from pathlib import Path
from typing import IO

from advisor import IllegalError, MalformedError
from advisor.errors import quoted
from advisor.game.game import Game
from advisor.game.record import dump_event, read_game
from advisor.game.seats import check_new_name, is_default_name, name_key, person, seated
from advisor.paper.grid import MAX_BYTES
from advisor.paper.plan import ImportOptions, ImportPlan
from advisor.paper.reading import read_paper
from advisor.progress import Progress, quiet, stage
from advisor.rules.stored import rules_id

from . import backup, games, seen
from .database import Store, UnreadableError
from .import_log import ImportLog
from .matching import ImportMatch, match_paper
from .migrations import uuid_of
from .saved import Saved

_HEAD = 200


@dataclass
class PlannedImport:
    """A file that has been read, and what it would do to the store."""

    source: str
    plan: ImportPlan
    matches: list[ImportMatch] = field(default_factory=list)
    """One for each of the plan's games."""
    backup: "backup.Backup | None" = None

    @property
    def new(self) -> int:
        return sum(match.kind == "new" for match in self.matches)

    @property
    def updates(self) -> list[int]:
        return [match.stored for match in self.matches if match.kind == "update"]

    @property
    def known(self) -> int:
        return sum(match.kind == "known" for match in self.matches)


def read_contents(file: IO[bytes]) -> bytes:
    """Read enough of a file to hold all that may be imported, and to show that a larger one is too large."""
    head = file.read(_HEAD)
    return head + file.read(backup.MAX_BYTES if backup.is_backup(head) else MAX_BYTES)


def plan_import(
    store: Store, source: str, data: bytes, options: ImportOptions, progress: Progress = quiet
) -> PlannedImport:
    """Read a file, and work out what importing it would do. Nothing is stored yet."""
    source = Path(source).name.encode(errors="replace").decode()
    if backup.is_backup(data[:_HEAD]):
        found = backup.read(data)
        with store.reading() as db:
            return PlannedImport(source, ImportPlan(), backup.matches(db, found), found)
    # JSON may come in UTF-16, and either may begin with a byte-order mark.
    if data[:_HEAD].lstrip(b"\xef\xbb\xbf\xfe\xff\0 \t\r\n").startswith(b"{"):
        with store.reading() as db:
            return _exported(db, source, read_game(data), options)
    plan = read_paper(data, options, stage(progress, 0, 0.9))
    with store.reading() as db:
        return PlannedImport(source, plan, match_paper(db, source, plan, options))


def _exported(db: sqlite3.Connection, source: str, game: Game, options: ImportOptions) -> PlannedImport:
    if game.setup.kind.study:
        raise IllegalError("a study stays out of the history; `yahtzee review` reads its file")
    plan, match = ImportPlan(), _match_export(db, game)
    names = [person(seat.name).name for seat in game.setup.seats]
    defaults = [at for at, name in enumerate(names) if is_default_name(name)]
    for at in defaults if match.kind == "new" else ():
        if options.player and at == defaults[0]:
            check_new_name(options.player)
            names[at] = person(options.player).name
        elif _has_played_here(db, names[at]):
            names[at] += " (friend)"
            plan.passed.append(
                f"the name {quoted(game.setup.seats[at].name)}: it is yours, so this is {quoted(names[at])}"
            )
    plan.games.append(Saved(game).with_names(names).game)
    seated(plan.games[0].setup.seats)
    return PlannedImport(source, plan, [match])


def _has_played_here(db: sqlite3.Connection, name: str) -> bool:
    query = "SELECT 1 FROM seats JOIN games ON game = id WHERE player = ? AND origin IS NULL"
    return bool(db.execute(query, (name_key(name),)).fetchone())


def _match_export(db: sqlite3.Connection, game: Game) -> ImportMatch:
    """Look for an export in the store: by its id or, if it is from before format 3, by its moves."""
    origin = game.setup.seed if game.setup.kind.paper else _digest(game)
    if row := db.execute("SELECT id FROM games WHERE origin = ?", (origin,)).fetchone():
        return ImportMatch("known", row[0], origin)
    for game_id, known in _same_dice(db, game):
        ours, theirs = known.events, game.events
        if game.setup.uuid and known.setup.uuid != game.setup.uuid:
            continue
        # Without an id, the names must agree too, unless nobody else could have had these dice.
        is_same = bool(game.setup.uuid) or _names(known) == _names(game)
        is_private = game.setup.mode == known.setup.mode not in ("daily", "seeded")
        if (is_same or is_private) and ours[: len(theirs)] == theirs:
            return ImportMatch("known", game_id, origin)
        if is_same and ours == theirs[: len(ours)]:
            return ImportMatch("update", game_id, origin)
    return ImportMatch("new", 0, origin)


def _names(game: Game) -> list[str]:
    return [name_key(seat.name) for seat in game.setup.seats]


def _digest(game: Game) -> str:
    events = list(map(dump_event, game.events))
    return sha256(
        json.dumps([rules_id(game.rules), game.setup.seed, _names(game), events]).encode()
    ).hexdigest()


def _same_dice(db: sqlite3.Connection, game: Game) -> Iterator[tuple[int, Game]]:
    query = "SELECT id FROM games WHERE seed = ? AND rules = ?"
    for [game_id] in db.execute(query, (game.setup.seed, rules_id(game.rules))).fetchall():
        with suppress(UnreadableError):
            yield game_id, games.read(db, game_id).game


def carry_out(store: Store, found: PlannedImport, progress: Progress = quiet) -> list[int]:
    """Store all of an import or nothing, and return the new games' ids."""
    if found.plan.doubts:
        raise MalformedError(found.plan.doubts[0].question)
    with store.writing() as db:
        log = ImportLog(db, found.source)
        if found.backup:
            backup.restore(db, found.backup, log, progress)
        for done, (game, match) in enumerate(zip(found.plan.games, found.matches, strict=False)):
            progress(done / len(found.matches))
            # Another copy may have imported the same since it was planned.
            if db.execute("SELECT 1 FROM games WHERE origin = ?", (match.origin,)).fetchone():
                continue
            if match.kind == "new":
                log.add(_add(db, game, match.origin))
            elif match.kind == "update":
                log.keep(match.stored)
                _update(db, match, game)
        log.close()
    return log.added


def _add(db: sqlite3.Connection, game: Game, origin: str) -> int:
    uuid = game.setup.uuid
    if not uuid or db.execute("SELECT 1 FROM games WHERE uuid = ?", (uuid,)).fetchone():
        uuid = uuid_of(origin)
    if db.execute("SELECT 1 FROM games WHERE uuid = ?", (uuid,)).fetchone():  # It has been mended since.
        uuid = uuid_of(f"{origin} {db.execute('SELECT max(id) FROM games').fetchone()[0]}")
    game = games.with_identity(game, uuid)
    game_id = games.add_row(db, game, origin)
    games.write_contents(db, game_id, Saved(game, practice=seen.practice_seats(db, game, game_id)))
    seen.record(db, game, game_id, imported=True)
    return game_id


def _update(db: sqlite3.Connection, match: ImportMatch, game: Game) -> None:
    """Give a stored game a mended sheet's cards, or an export's later moves. It keeps its id."""
    known = games.read(db, match.stored)
    game = games.with_identity(game, known.game.setup.uuid, game.setup.started or known.game.setup.started)
    saved = Saved(game, goals=known.goals, tally=known.tally)
    if match.keeps_names and len(game.setup.seats) == len(known.game.setup.seats):
        saved = saved.with_names([seat.name for seat in known.game.setup.seats])
    practice = known.practice | seen.practice_seats(db, game, match.stored)
    games.write_contents(db, match.stored, replace(saved, practice=practice))
    seen.record(db, game, match.stored)
    assert game.setup.started
    db.execute(
        "UPDATE games SET revision = revision + 1, updated = ?, started = ?,"
        " origin = CASE mode WHEN 'paper' THEN ? ELSE origin END WHERE id = ?",
        (time.time(), game.setup.started.timestamp(), match.origin, match.stored),
    )
