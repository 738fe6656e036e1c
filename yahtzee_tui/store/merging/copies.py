"""The part of a merge in which each of the file's games is added, or joined with its copy here."""

import json
import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from operator import eq
from typing import Literal, NamedTuple, cast

from advisor.game.copies import (
    describe_conflicts,
    facts_of,
    merge_copies,
    shared_moves,
)
from advisor.game.events import NO_NOTE
from advisor.game.game import Game
from advisor.game.ids import family_of, id_in_family, is_derived
from advisor.game.record import dump_game
from advisor.progress import Progress

from .. import deletions, games, rows, seen
from ..conditions import PRIVATE_DICE
from ..database import UnreadableError
from ..rows import GameRows
from ..saved import Saved, UndoStack
from .sides import Sides, count_games


class ImportMatch(NamedTuple):
    """What the store knows of a game that is being imported."""

    kind: Literal["new", "update", "known", "deleted"]
    stored: int = 0
    """The number of the game that it is."""
    keeps_names: bool = True
    """Whether a mended sheet leaves the stored names, which may have been changed since."""


class GameMerge:
    def __init__(self, sides: Sides) -> None:
        self._sides, self._here, self._file = sides, sides.here, sides.file
        self._families: dict[str, list[int]] = defaultdict(list)
        """The games here, by each family of ids that they are known by."""
        for game_id, uuid, other_ids in self._here.execute("SELECT id, uuid, other_ids FROM games"):
            self._index(game_id, uuid, other_ids)
        query = "SELECT DISTINCT player FROM seats JOIN games ON game = id WHERE NOT imported AND bot IS NULL"
        self._own_players = {player for [player] in self._here.execute(query)}
        [self._last_stored] = self._here.execute("SELECT ifnull(max(id), 0) FROM games").fetchone()

    def run(self, progress: Progress) -> dict[int, ImportMatch]:
        """Merge each of the file's games, and return what became of it, by its number there."""
        count, matches = count_games(self._file), {}
        for done, game in enumerate(rows.dump_games(self._file)):
            progress(done / count)
            matches[game["id"]] = self._merge_game(game)
        return matches

    def _index(self, game_id: int, uuid: str, other_ids: str) -> None:
        for family in set(map(family_of, deletions.all_ids(uuid, other_ids))):
            self._families[family].append(game_id)

    def _merge_game(self, game: GameRows) -> ImportMatch:
        families = map(family_of, deletions.all_ids(game["uuid"], game["other_ids"]))
        kin = {game_id for family in families for game_id in self._families.get(family, ())}
        stored = [each for game_id in sorted(kin) for each in rows.dump_games(self._here, game_id)]
        stored = [each for each in stored if each["is_card"] == game["is_card"]]
        same = [each["id"] for each in stored if _essence(each) == _essence(game)]
        if same and (game["mode"] != "paper" or len(stored) == 1):
            return ImportMatch("known", same[0])
        lookalikes = [] if stored else self._lookalikes(game)
        if not (stored or lookalikes):
            return self._add(game)
        try:
            theirs = games.read(self._file, game["id"])
        except UnreadableError:
            return ImportMatch("known", stored[0]["id"]) if stored else self._add(game)
        copies = []
        for game_id in [each["id"] for each in stored] + lookalikes:
            try:
                copies.append(games.read(self._here, game_id))
            except UnreadableError:  # A sound copy takes the place of a damaged one.
                if stored and stored[0]["uuid"] == game["uuid"] and stored[0]["id"] == game_id:
                    self._sides.log.keep(game_id)
                    rows.replace_game(self._here, game_id, game)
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
        found = self._here.execute(
            f"SELECT id, uuid, {PRIVATE_DICE}, (SELECT group_concat(player) FROM seats WHERE game = id)"
            " FROM games WHERE seed = :seed AND rules = :rules AND mode = :mode AND seed != ''"
            " AND NOT (is_card OR :is_card) AND id <= :last",
            {**game, "last": self._last_stored},
        )
        return [
            game_id
            for game_id, uuid, is_private, own_names in found
            if (is_derived(uuid) or is_derived(game["uuid"]))
            and (is_private or (own_names == names and not self._sides.is_whole))
        ]

    def _add(self, game: GameRows) -> ImportMatch:
        uuid = game["uuid"]
        while self._here.execute("SELECT 1 FROM games WHERE uuid = ?", (uuid,)).fetchone():
            # It was played on differently.
            uuid = id_in_family(uuid, uuid + deletions.moves_text(game["record"]))
        imported = bool(game["imported"])
        if self._sides.is_whole:
            is_a_strangers = self._own_players.isdisjoint(seat["player"] for seat in game["seats"])
            imported = imported or bool(self._own_players and is_a_strangers)
        changes = {"uuid": uuid, "imported": imported, "updated": min(game["updated"], time.time())}
        game_id = rows.add_game(self._here, cast(GameRows, {**game, **changes}))
        self._sides.log.add(game_id)
        self._index(game_id, uuid, game["other_ids"])
        if not (self._sides.is_whole or game["is_card"] or game["mode"] == "paper"):
            with suppress(UnreadableError):  # Only a whole backup says who has seen which dice.
                seen.record(self._here, games.read(self._here, game_id).game, game_id, imported)
        return ImportMatch("new", game_id)

    def _update(self, mine: Saved, theirs: Saved, their_time: float) -> ImportMatch | None:
        """Give a stored game whatever another copy knows, unless the two were played on differently."""
        assert mine.id
        [my_time] = self._here.execute("SELECT updated FROM games WHERE id = ?", (mine.id,)).fetchone()
        merged = merge_copies(mine.game, theirs.game, self._sides.options.preference, their_time > my_time)
        if merged is None:
            return None
        game = merged.game
        self._sides.conflicts += [
            f"in game {mine.id}, {each}" for each in describe_conflicts(game, merged.conflicts)
        ]
        if dump_game(game) == dump_game(mine.game) and game.setup.started == mine.game.setup.started:
            return ImportMatch("known", mine.id)
        self._sides.log.keep(mine.id)
        if self._here.execute(
            "SELECT 1 FROM games WHERE uuid = ? AND id != ?", (game.setup.uuid, mine.id)
        ).fetchone():
            ids = game.setup.other_ids | {game.setup.uuid}
            game = game.with_setup(uuid=mine.game.setup.uuid, other_ids=ids - {mine.game.setup.uuid})
        if _grades_still_hold(mine.game, game):
            games.write_facts(self._here, mine.id, game)
        else:
            games.write_contents(self._here, mine.id, _with_game(mine, theirs, game))
            games.mark_changed(self._here, mine.id, min(their_time, time.time()))
            if not (self._sides.is_whole or game.setup.is_card):
                seen.record(self._here, game, mine.id)
        self._index(mine.id, game.setup.uuid, json.dumps(sorted(game.setup.other_ids)))
        return ImportMatch("known" if facts_of(game) == facts_of(mine.game) else "update", mine.id)

    def _join(self, match: ImportMatch, double: Saved) -> ImportMatch:
        assert double.id
        kept = games.read(self._here, match.stored)
        if merge_copies(kept.game, double.game) is None:
            return match
        self._sides.log.keep(double.id)
        rows.delete_game(self._here, double.id)
        self._update(kept, double, 0)
        return ImportMatch("update", match.stored)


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
