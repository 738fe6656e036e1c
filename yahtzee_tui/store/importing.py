"""Games from elsewhere: a friend's export, paper cards or a backup. All are planned before any is kept."""

import json
import sqlite3
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from hashlib import sha256
from itertools import islice
from pathlib import Path
from typing import IO

from advisor import IllegalError, MalformedError
from advisor.errors import quoted
from advisor.game.copies import in_seat_order_of, with_edit_times
from advisor.game.event_record import dump_event
from advisor.game.game import Game
from advisor.game.ids import derived_id
from advisor.game.record import read_game
from advisor.game.seats import as_a_friends, check_new_name, is_default_name, name_key, person, seated
from advisor.paper.grid import MAX_BYTES
from advisor.paper.plan import ImportOptions, ImportPlan
from advisor.paper.reading import read_paper
from advisor.progress import Progress, quiet, stage
from advisor.rules.stored import rules_id

from . import backup, deletions, games, merging, players
from .backup import Backup
from .database import Store, copy_in_memory
from .import_log import ImportLog
from .matching import match_paper
from .merging.copies import ImportMatch
from .saved import Saved

_HEAD = 200
_CHUNK = 2**20


@dataclass
class PlannedImport:
    """A file that has been read, and what it would do to the store."""

    source: str
    plan: ImportPlan
    options: ImportOptions
    matches: list[ImportMatch] = field(default_factory=list)
    """One for each of the file's games."""
    backup: Backup | None = None
    """What there is to merge, unless the file is a sheet."""
    removals: int = 0
    """How many games here would go, as they were deleted where the file was made."""
    new_names: list[str] = field(default_factory=list)
    """The people who have not played here."""

    @property
    def new(self) -> int:
        return sum(match.kind == "new" for match in self.matches)

    @property
    def updates(self) -> list[int]:
        return [match.stored for match in self.matches if match.kind == "update"]

    @property
    def known(self) -> int:
        return sum(match.kind == "known" for match in self.matches)

    @property
    def deleted(self) -> int:
        """How many of the file's games stay deleted."""
        return sum(match.kind == "deleted" for match in self.matches)


def read_contents(file: IO[bytes]) -> bytes:
    """Read enough of a file to hold all that may be imported, and to show that a larger one is too large."""
    head = file.read(_HEAD)
    most = backup.MAX_BYTES if backup.is_backup(head) else MAX_BYTES
    # One read of that size would set as much memory aside, however short the file.
    return b"".join([head, *islice(iter(partial(file.read, _CHUNK), b""), most // _CHUNK + 1)])


def is_a_sheet(data: bytes) -> bool:
    """Whether a file is not JSON, which may come in UTF-16 and may begin with a byte-order mark."""
    return not data[:_HEAD].lstrip(b"\xef\xbb\xbf\xfe\xff\0 \t\r\n").startswith(b"{")


def plan_import(
    store: Store, source: str, data: bytes, options: ImportOptions, progress: Progress = quiet
) -> PlannedImport:
    """Read a file, and work out what importing it would do. Nothing is stored yet."""
    source = Path(source).name.encode(errors="replace").decode()
    if is_a_sheet(data):
        return plan_paper(store, source, read_paper(data, options, stage(progress, 0, 0.9)), options)
    plan, is_rescued = ImportPlan(), False
    if backup.is_backup(data[:_HEAD]):
        incoming = backup.read(data)
    else:
        game = _read_export(data)
        is_rescued = source == games.rescue_file_name(game)
        incoming = merging.backup_of(game, imported=not is_rescued)
    with store.reading() as db, closing(copy_in_memory(db)) as trial:
        if not (incoming.is_whole or is_rescued):
            _name_the_friends(db, incoming.db, plan, options)
        for old, new in options.names.items():
            check_new_name(new_name := seated([person(new)])[0].name)
            players.rename_in(incoming.db, old, new_name)
        merge = merging.merge(trial, incoming, options, plan, progress=progress)
        new_names = players.names_by_digest(trial).items() - players.names_by_digest(db).items()
        new_names = {(digest, name) for digest, name in new_names if not players.seats_of(db, name)}
        if not backup.is_backup(data[:_HEAD]):
            stored = [match.stored for match in merge.matches if match.kind in ("new", "update")]
            plan.games = [games.read(trial, stored[0]).game if stored else game]
    names = sorted(name for _, name in new_names)
    return PlannedImport(source, plan, options, merge.matches, incoming, merge.removals, names)


def plan_paper(store: Store, source: str, plan: ImportPlan, options: ImportOptions) -> PlannedImport:
    """Work out what adding some paper games would do."""
    with store.reading() as db:
        matches = match_paper(db, plan, options)
        known = {player for [player] in db.execute("SELECT DISTINCT player FROM seats")}
    new_games = (game for game, match in zip(plan.games, matches, strict=True) if match.kind == "new")
    names = {name_key(seat.name): seat.name for game in new_games for seat in game.seats if not seat.bot}
    new_names = [name for key, name in names.items() if key not in known]
    return PlannedImport(source, plan, options, matches, new_names=new_names)


def plan_result(store: Store, game: Game, options: ImportOptions) -> PlannedImport:
    """Work out what adding a typed result would do. Typing a deleted one again brings it back."""
    return plan_paper(store, "a typed result", ImportPlan([game]), options.plus("answers", "deleted", "kept"))


def _read_export(data: bytes) -> Game:
    """Read an exported game. One from before format 3 gets an id that follows from its contents."""
    game = read_game(data)
    if game.setup.kind.study:
        raise IllegalError("a study stays out of the history; `yahtzee review` reads its file")
    names = [name_key(seat.name) for seat in game.setup.seats]
    contents = json.dumps([rules_id(game.rules), game.setup.seed, names, list(map(dump_event, game.events))])
    digest = (
        game.setup.seed
        if game.setup.kind.paper and game.setup.seed
        else sha256(contents.encode()).hexdigest()
    )
    game = Saved(game).with_names([person(seat.name).name for seat in game.setup.seats]).game
    seated(game.setup.seats)
    return games.with_identity(game, game.setup.uuid or derived_id(digest))


def _name_the_friends(
    db: sqlite3.Connection, incoming: sqlite3.Connection, plan: ImportPlan, options: ImportOptions
) -> None:
    """Rename those in a friend's games whose names nobody chose, so that they are not taken for us."""
    names = incoming.execute("SELECT name FROM seats GROUP BY player ORDER BY min(seat)").fetchall()
    for number, name in enumerate(name for [name] in names if is_default_name(name)):
        query = "SELECT 1 FROM seats JOIN games ON game = id WHERE player = ? AND NOT imported"
        if options.player and not number:
            check_new_name(new_name := seated([person(options.player)])[0].name)
            players.rename_in(incoming, name, new_name)
        elif db.execute(query, (name_key(name),)).fetchone():
            players.rename_in(incoming, name, as_a_friends(name))
            plan.notes.append(
                f"in a new game, {quoted(name)} is {quoted(as_a_friends(name))}, as the name is yours"
            )


def carry_out(store: Store, found: PlannedImport, progress: Progress = quiet) -> list[int]:
    """Store all of an import or nothing, and return the new games' ids."""
    if found.plan.doubts:
        raise MalformedError(found.plan.doubts[0].question)
    with store.writing() as db:
        log = ImportLog(db, found.source)
        if found.backup:
            backup.restore_settings(db, found.backup)
            plan = ImportPlan()
            merging.merge(db, found.backup, found.options, plan, log, progress)
            if plan.doubts:
                raise IllegalError("the history has changed since the file was read; import it again")
        else:
            for done, (game, match) in enumerate(zip(found.plan.games, found.matches, strict=True)):
                progress(done / len(found.matches))
                _store_paper_game(db, game, match, log)
        return log.close().added


def _store_paper_game(db: sqlite3.Connection, game: Game, match: ImportMatch, log: ImportLog) -> None:
    if match.kind == "update":
        log.keep(match.stored)
        _mend(db, match, game)
    # Another copy of the program may have imported the same since it was planned.
    elif (
        match.kind == "new"
        and not db.execute("SELECT 1 FROM games WHERE uuid = ?", (game.setup.uuid,)).fetchone()
    ):
        game = games.with_identity(game)
        deletions.restore(db, game.setup.uuid)
        log.add(game_id := games.add_row(db, game, imported=True))
        games.write_contents(db, game_id, Saved(game))


def _mend(db: sqlite3.Connection, match: ImportMatch, mended: Game) -> None:
    """Give a stored game a mended sheet's cards. It keeps its id, and is known by the sheet's as well."""
    known = games.read(db, match.stored).game
    mended = in_seat_order_of(known, mended)
    if match.keeps_names:
        mended = Saved(mended).with_names([seat.name for seat in known.setup.seats]).game
    setup = replace(
        known.setup,
        seats=mended.setup.seats,
        seed=mended.setup.seed,
        started=mended.setup.started or known.setup.started,
        other_ids=known.setup.other_ids | {mended.setup.uuid} - {known.setup.uuid},
    )
    games.write_contents(db, match.stored, Saved(with_edit_times(known, Game.replay(setup, mended.events))))
    games.mark_changed(db, match.stored)
