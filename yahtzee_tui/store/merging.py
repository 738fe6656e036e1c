"""Merging a backup, an export or a challenge's card into a database.

Whatever comes in is a database too, so that a renaming or a deletion is done to both in the same way. Each
side first follows what the other did to players and deleted, and then the games are merged by their ids.
"""

import json
import sqlite3
import time
from collections import defaultdict
from contextlib import closing, suppress
from dataclasses import replace
from datetime import date
from operator import eq
from typing import Literal, NamedTuple, cast

from advisor.errors import quoted
from advisor.game.copies import (
    describe_conflicts,
    edit_time,
    facts_of,
    merge_copies,
    shared_moves,
)
from advisor.game.events import NO_NOTE
from advisor.game.game import Game
from advisor.game.ids import family_of, id_in_family, is_derived
from advisor.game.record import dump_game
from advisor.game.seats import DEFAULT_NAME, is_default_name, name_key
from advisor.paper.plan import Doubt, ImportOptions, ImportPlan
from advisor.progress import Progress, quiet

from . import deletions, doubles, games, players, rows, seen
from .backup import Backup, empty_database
from .conditions import PRIVATE_DICE
from .database import UnreadableError, copy_in_memory
from .import_log import ImportLog
from .players import Renaming
from .rows import GameRows
from .saved import Saved, UndoStack

AS_OFFERED = ImportOptions(takes_offers=True)
_CONFLICTS_NAMED = 3


class ImportMatch(NamedTuple):
    """What the store knows of a game that is being imported."""

    kind: Literal["new", "update", "known", "deleted"]
    stored: int = 0
    """The number of the game that it is."""
    keeps_names: bool = True
    """Whether a mended sheet leaves the stored names, which may have been changed since."""


def backup_of(game: Game, imported: bool = True) -> Backup:
    """Make one game ready to be merged."""
    db = empty_database()
    games.write_contents(db, games.add_row(db, game, imported), Saved(game))
    return Backup(db, {}, is_whole=False)


def ask_about_returns(plan: ImportPlan, options: ImportOptions, what: str) -> bool:
    """Return whether something that was deleted here is to come back."""
    answers = {"deleted": "Leave it deleted", "kept": "Bring it back"}
    remedy = "--yes to leave it deleted, or --undelete to bring it back"
    return (
        plan.choose(
            Doubt("deleted/here", f"the file has {what}, which you deleted", remedy, answers), options
        )
        == "kept"
    )


class Merge:
    """One merge into `db`. Its doubts go in the plan, and meanwhile it takes the first answer to each."""

    def __init__(
        self,
        db: sqlite3.Connection,
        incoming: Backup,
        options: ImportOptions,
        plan: ImportPlan | None = None,
        log: ImportLog | None = None,
    ) -> None:
        self._db, self._other, self._is_whole = db, copy_in_memory(incoming.db), incoming.is_whole
        self._options, self._plan, self._log = options, plan or ImportPlan(), log or ImportLog(db, "")
        self._conflicts: list[str] = []
        self._families: dict[str, list[int]] = defaultdict(list)
        """The games here, by each family of ids that they are known by."""
        self._own_players: set[str] = set()
        self._last_stored = 0
        self.matches: list[ImportMatch] = []
        self.removals = 0

    def run(self, progress: Progress = quiet) -> None:
        with closing(self._other):
            ours, theirs = self._count(self._db), self._count(self._other)
            self._follow_players()
            self._follow_deletions()
            self.removals = ours - self._count(self._db)
            self.matches = [ImportMatch("deleted")] * (theirs - self._count(self._other))
            numbers = self._merge_games(progress)
            self._merge_progress(numbers)
        doubles.drop_spare_cards(self._db, self._log.keep)
        stored = {game_id for [game_id] in self._db.execute("SELECT id FROM games")}
        for at, match in enumerate(self.matches):
            if match.stored and match.stored not in stored:  # It was a card, and its game is here.
                self.matches[at] = ImportMatch("known")
        self._ask_about_conflicts()

    @staticmethod
    def _count(db: sqlite3.Connection) -> int:
        return int(db.execute("SELECT count(*) FROM games").fetchone()[0])

    def _ask_about_conflicts(self) -> None:
        if not self._conflicts:
            return
        named, more = self._conflicts[:_CONFLICTS_NAMED], len(self._conflicts) - _CONFLICTS_NAMED
        question = "; ".join([*named, f"and {more:,} more"] if more > 0 else named)
        answers = {"later": "Keep the later change", "mine": "Keep what is here", "theirs": "Take the file's"}
        remedy = "--yes to keep the later change, or --prefer mine, or --prefer theirs"
        self._plan.choose(
            Doubt("conflict", f"both sides changed the same thing: {question}", remedy, answers),
            self._options,
        )

    def _ask_about_removals(self, what: str) -> bool:
        """Return whether to keep something that was deleted on the other side."""
        answers = {"deleted": "Delete it here too", "kept": "Keep it"}
        remedy = "--yes to delete it here too, or --undelete to keep it"
        doubt = Doubt("deleted/there", f"where the file was made, someone deleted {what}", remedy, answers)
        return self._plan.choose(doubt, self._options) == "kept"

    # Players

    def _follow_players(self) -> None:
        """Rename and delete on each side as the other has done, unless it already knew of that."""
        ours, theirs = players.renamings(self._db), players.renamings(self._other)
        only_ours, only_theirs = _missing_from(theirs, ours), _missing_from(ours, theirs)
        players.remember(self._db, theirs)
        reconciling = self._reconcile(only_ours, only_theirs)
        for fact in only_ours:
            self._follow_in_file(fact)
        for fact in only_theirs:
            self._follow_here(fact)
        for fact in reconciling:
            players.remember(self._db, [fact])
            self._follow_in_file(fact, may_ask=False)
            self._follow_here(fact)

    def _reconcile(self, only_ours: list[Renaming], only_theirs: list[Renaming]) -> list[Renaming]:
        """Return the renamings that join again a player whom each side has given another name."""
        our_ends, their_ends = _final_names(only_ours), _final_names(only_theirs)
        joins = {}
        for old in sorted(our_ends.keys() & their_ends.keys()):
            mine, theirs = our_ends[old], their_ends[old]
            if name_key(mine.new) == name_key(theirs.new) or not self._is_one_person(old):
                continue
            loser, winner = sorted((mine, theirs), key=lambda fact: (not fact.new, fact.made))
            if mine.new and theirs.new:
                self._conflicts.append(f"a player is {quoted(mine.new)} here and {quoted(theirs.new)} there")
                preferred = {"mine": (theirs, mine), "theirs": (mine, theirs)}
                loser, winner = preferred.get(self._options.preference, (loser, winner))
            joins[loser.new] = Renaming(
                max(mine.made, theirs.made) + 1, players.digest_of(loser.new), winner.new
            )
        return list(joins.values())

    def _is_one_person(self, digest: str) -> bool:
        """Whether a name means the same person on both sides. One that nobody chose may be a friend's own."""
        return self._is_whole and digest not in _DEFAULT_DIGESTS

    def _affected(self, db: sqlite3.Connection, fact: Renaming) -> str | None:
        """Return the name on one side that the other side's renaming applies to, if there is one."""
        name = players.names_by_digest(db).get(fact.old)
        if name is None or name == fact.new:
            return None
        if self._is_one_person(fact.old) or not (fact.new or is_default_name(name)):
            return name
        # It is the same person only if the other side renamed them in a game that both have.
        source = self._db if db is self._other else self._other
        for game_id, seat in players.seats_of(db, name):
            [uuid] = db.execute("SELECT uuid FROM games WHERE id = ?", (game_id,)).fetchone()
            query = "SELECT 1 FROM games JOIN seats ON game = id WHERE uuid = ? AND seat = ? AND player != ?"
            if source.execute(
                f"{query} AND instr(edits, ?)", (uuid, seat, name_key(name), str(fact.made))
            ).fetchone():
                return name
        return None

    def _follow_in_file(self, fact: Renaming, may_ask: bool = True) -> None:
        if (name := self._affected(self._other, fact)) is None:
            return
        if not fact.new:
            if ask_about_returns(self._plan, self._options, f"the player {quoted(name)}"):
                self._cancel_deletion(self._other, name, fact)
            else:
                players.delete_in(self._other, name, fact.made)
            return
        players.rename_in(self._other, name, fact.new, fact.made)
        answers = {"new": f"Go on calling them {fact.new}", "old": f"Call them {name} again"}
        question = f"the file has {quoted(name)}, whom you renamed {quoted(fact.new)}"
        doubt = Doubt(f"renamed/{fact.old}", question, "--yes to keep the new name", answers)
        if may_ask and self._plan.choose(doubt, self._options) == "old":
            back = Renaming(edit_time(), players.digest_of(fact.new), name)
            players.remember(self._db, [back])
            self._log.keep_player(fact.new)
            for db in (self._db, self._other):
                players.rename_in(db, fact.new, name, back.made)

    def _follow_here(self, fact: Renaming) -> None:
        if (name := self._affected(self._db, fact)) is None:
            return
        self._log.keep_player(name)
        if fact.new:
            players.rename_in(self._db, name, fact.new, fact.made)
            self._plan.notes.append(f"{quoted(name)} becomes {quoted(fact.new)}, as where the file was made")
        elif self._ask_about_removals(f"the player {quoted(name)}"):
            self._cancel_deletion(self._db, name, fact)
        else:
            players.delete_in(self._db, name, fact.made)

    def _cancel_deletion(self, db: sqlite3.Connection, name: str, fact: Renaming) -> None:
        """Keep a player on the side that still has them, and have that outrank their deletion everywhere."""
        players.note_name_edits(db, players.seats_of(db, name), fact.made, edit_time())
        players.remember(self._db, [fact._replace(cancelled=True)])

    # Deleted games

    def _follow_deletions(self) -> None:
        deletions.add(self._db, self._other.execute("SELECT * FROM deletions"))
        marks = deletions.in_force(self._db)
        for db in (self._other, self._db):
            if not (marked := deletions.marked_games(db, marks)):
                continue
            what = _describe_games(db, list(marked))
            if db is self._other:
                is_kept = ask_about_returns(self._plan, self._options, what)
            else:
                is_kept = self._ask_about_removals(what)
            for game_id, own_marks in marked.items():
                if is_kept:
                    deletions.add(self._db, [(*mark, 0, edit_time()) for mark in own_marks])
                    marks -= own_marks
                    continue
                if db is self._db:
                    self._log.keep(game_id)
                rows.delete_game(db, game_id)

    # Games

    def _merge_games(self, progress: Progress) -> dict[int, int]:
        """Merge each of the file's games, and return their numbers here by their numbers there."""
        for game_id, uuid, other_ids in self._db.execute("SELECT id, uuid, other_ids FROM games").fetchall():
            self._index(game_id, uuid, other_ids)
        query = "SELECT DISTINCT player FROM seats JOIN games ON game = id WHERE NOT imported AND bot IS NULL"
        self._own_players = {player for [player] in self._db.execute(query)}
        [self._last_stored] = self._db.execute("SELECT ifnull(max(id), 0) FROM games").fetchone()
        count, numbers = self._count(self._other), {}
        for done, game in enumerate(rows.dump_games(self._other)):
            progress(done / count)
            match = self._merge_game(game)
            self.matches.append(match)
            numbers[game["id"]] = match.stored
        return numbers

    def _index(self, game_id: int, uuid: str, other_ids: str) -> None:
        for family in set(map(family_of, deletions.all_ids(uuid, other_ids))):
            self._families[family].append(game_id)

    def _merge_game(self, game: GameRows) -> ImportMatch:
        families = map(family_of, deletions.all_ids(game["uuid"], game["other_ids"]))
        kin = {game_id for family in families for game_id in self._families.get(family, ())}
        stored = [each for game_id in sorted(kin) for each in rows.dump_games(self._db, game_id)]
        stored = [each for each in stored if each["is_card"] == game["is_card"]]
        same = [each["id"] for each in stored if _essence(each) == _essence(game)]
        if same and (game["mode"] != "paper" or len(stored) == 1):
            return ImportMatch("known", same[0])
        lookalikes = [] if stored else self._lookalikes(game)
        if not (stored or lookalikes):
            return self._add(game)
        try:
            theirs = games.read(self._other, game["id"])
        except UnreadableError:
            return ImportMatch("known", stored[0]["id"]) if stored else self._add(game)
        copies = []
        for game_id in [each["id"] for each in stored] + lookalikes:
            try:
                copies.append(games.read(self._db, game_id))
            except UnreadableError:  # A sound copy takes the place of a damaged one.
                if stored and stored[0]["uuid"] == game["uuid"] and stored[0]["id"] == game_id:
                    self._log.keep(game_id)
                    rows.replace_game(self._db, game_id, game)
                    return ImportMatch("update", game_id)
        if lookalikes:
            copies = [each for each in copies if _one_goes_on_from_the_other(each.game, theirs.game)]
        copies.sort(
            key=lambda each: (
                each.game.setup.dice_of != theirs.game.setup.dice_of,
                -shared_moves(each.game, theirs.game),
            )
        )
        match = self._update(copies[0], theirs, game["updated"]) if copies else None
        if match and game["mode"] == "paper":
            for double in copies[1:]:  # The file has shown that two sheets here are of one game.
                match = self._join(match, double)
        return match or self._add(game)

    def _lookalikes(self, game: GameRows) -> list[int]:
        """Return the games that an export from before format 3 may be, or that may be from one."""
        names = ",".join(seat["player"] for seat in game["seats"])
        found = self._db.execute(
            f"SELECT id, uuid, {PRIVATE_DICE}, (SELECT group_concat(player) FROM seats WHERE game = id)"
            " FROM games WHERE seed = :seed AND rules = :rules AND mode = :mode AND seed != ''"
            " AND NOT (is_card OR :is_card) AND id <= :last",
            {**game, "last": self._last_stored},
        )
        return [
            game_id
            for game_id, uuid, is_private, own_names in found
            if (is_derived(uuid) or is_derived(game["uuid"]))
            and (is_private or (own_names == names and not self._is_whole))
        ]

    def _add(self, game: GameRows) -> ImportMatch:
        uuid = game["uuid"]
        while self._db.execute("SELECT 1 FROM games WHERE uuid = ?", (uuid,)).fetchone():
            uuid = id_in_family(
                uuid, uuid + deletions.moves_text(game["record"])
            )  # It was played on differently.
        imported = bool(game["imported"])
        if self._is_whole:
            is_a_strangers = self._own_players.isdisjoint(seat["player"] for seat in game["seats"])
            imported = imported or bool(self._own_players and is_a_strangers)
        changes = {"uuid": uuid, "imported": imported, "updated": min(game["updated"], time.time())}
        game_id = rows.add_game(self._db, cast(GameRows, {**game, **changes}))
        self._log.add(game_id)
        self._index(game_id, uuid, game["other_ids"])
        if not (self._is_whole or game["is_card"] or game["mode"] == "paper"):
            with suppress(UnreadableError):  # Only a whole backup says who has seen which dice.
                seen.record(self._db, games.read(self._db, game_id).game, game_id, imported)
        return ImportMatch("new", game_id)

    def _update(self, mine: Saved, theirs: Saved, their_time: float) -> ImportMatch | None:
        """Give a stored game whatever another copy knows, unless the two were played on differently."""
        assert mine.id
        [my_time] = self._db.execute("SELECT updated FROM games WHERE id = ?", (mine.id,)).fetchone()
        merged = merge_copies(mine.game, theirs.game, self._options.preference, their_time > my_time)
        if merged is None:
            return None
        game = merged.game
        self._conflicts += [
            f"in game {mine.id}, {each}" for each in describe_conflicts(game, merged.conflicts)
        ]
        if dump_game(game) == dump_game(mine.game) and game.setup.started == mine.game.setup.started:
            return ImportMatch("known", mine.id)
        self._log.keep(mine.id)
        if self._db.execute(
            "SELECT 1 FROM games WHERE uuid = ? AND id != ?", (game.setup.uuid, mine.id)
        ).fetchone():
            ids = game.setup.other_ids | {game.setup.uuid}
            game = game.with_setup(uuid=mine.game.setup.uuid, other_ids=ids - {mine.game.setup.uuid})
        if _grades_still_hold(mine.game, game):
            games.write_facts(self._db, mine.id, game)
        else:
            games.write_contents(self._db, mine.id, _with_game(mine, theirs, game))
            games.mark_changed(self._db, mine.id, min(their_time, time.time()))
            if not (self._is_whole or game.setup.is_card):
                seen.record(self._db, game, mine.id)
        self._index(mine.id, game.setup.uuid, json.dumps(sorted(game.setup.other_ids)))
        return ImportMatch("known" if facts_of(game) == facts_of(mine.game) else "update", mine.id)

    def _join(self, match: ImportMatch, double: Saved) -> ImportMatch:
        assert double.id
        kept = games.read(self._db, match.stored)
        if merge_copies(kept.game, double.game) is None:
            return match
        self._log.keep(double.id)
        rows.delete_game(self._db, double.id)
        self._update(kept, double, 0)
        return ImportMatch("update", match.stored)

    # Drills, lessons and the dice that were seen

    def _merge_progress(self, numbers: dict[int, int]) -> None:
        """Add the rest of a backup. Of two schedules for one drill, the one that has got further stands."""
        db, other, drills = self._db, self._other, {}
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


_DEFAULT_DIGESTS = {
    players.digest_of(name) for name in (DEFAULT_NAME, *(f"{DEFAULT_NAME} {n}" for n in range(10)))
}


def _missing_from(known: list[Renaming], facts: list[Renaming]) -> list[Renaming]:
    keys = {fact[:2] for fact in known}
    return [fact for fact in facts if fact[:2] not in keys and not fact.cancelled]


def _final_names(facts: list[Renaming]) -> dict[str, Renaming]:
    """Return, by each old name's digest, the last renaming in the chain that begins with it."""
    ends: dict[str, Renaming] = {}
    for fact in facts:
        ends = {
            old: fact if end.new and players.digest_of(end.new) == fact.old else end
            for old, end in ends.items()
        }
        ends.setdefault(fact.old, fact)
    return ends


def _describe_games(db: sqlite3.Connection, ids: list[int]) -> str:
    [started] = db.execute("SELECT started FROM games WHERE id = ?", (ids[0],)).fetchone()
    scores = db.execute("SELECT name || ' ' || score FROM seats WHERE game = ? ORDER BY seat", (ids[0],))
    first = f"the game of {date.fromtimestamp(started)} ({', '.join(score for [score] in scores)})"
    return f"{first} and {len(ids) - 1:,} more" if ids[1:] else first


def _essence(game: GameRows) -> object:
    """Return what two copies of a game must share for there to be nothing to merge. It needs no replay."""
    seats = [
        (seat["name"], seat["handicap"], seat["assisted"], seat["practice"], seat["challenge"])
        for seat in game["seats"]
    ]
    columns = game["uuid"], game["other_ids"], game["seed"], game["started"], game["in_league"], game["edits"]
    return columns, seats, deletions.moves_text(game["record"])


def _one_goes_on_from_the_other(one: Game, other: Game) -> bool:
    return shared_moves(one, other) == min(len(one.events), len(other.events))


def _grades_still_hold(before: Game, after: Game) -> bool:
    """Whether a game has changed in no more than `games.write_facts` writes."""
    seats = ([replace(seat, name="") for seat in game.setup.seats] for game in (before, after))
    same_dice = (before.setup.seed, before.setup.practice) == (after.setup.seed, after.setup.practice)
    return before.events == after.events and eq(*seats) and same_dice


def _with_game(mine: Saved, theirs: Saved, game: Game) -> Saved:
    """Put a merged game in a stored one's place. The table's link, its guests and the goals stay."""
    if game.events == mine.game.events:
        return replace(mine, game=game)
    held, note = (theirs.held, theirs.note) if game.events == theirs.game.events else (frozenset(), NO_NOTE)
    challenge = (
        "" if game.over and theirs.game.over and not theirs.challenge else mine.challenge or theirs.challenge
    )
    return replace(mine, game=game, held=held, note=note, undo=UndoStack(), challenge=challenge)
