"""The part of a merge in which each side renames and deletes players as the other has done."""

import sqlite3

from advisor.errors import quoted
from advisor.game.copies import (
    edit_time,
)
from advisor.game.seats import DEFAULT_NAME, is_default_name, name_key
from advisor.paper.plan import Doubt

from .. import players
from ..players import Renaming
from .sides import Sides, ask_about_returns

_DEFAULT_DIGESTS = {
    players.digest_of(name) for name in (DEFAULT_NAME, *(f"{DEFAULT_NAME} {n}" for n in range(10)))
}


class RenamingMerge:
    def __init__(self, sides: Sides) -> None:
        self._sides, self._here, self._file = sides, sides.here, sides.file

    def run(self) -> None:
        """Rename and delete on each side as the other has done, unless it already knew of that."""
        ours, theirs = players.renamings(self._here), players.renamings(self._file)
        only_ours, only_theirs = _missing_from(theirs, ours), _missing_from(ours, theirs)
        players.remember(self._here, theirs)
        reconciling = self._reconcile(only_ours, only_theirs)
        for fact in only_ours:
            self._follow_in_file(_carried_on(fact, theirs))
        for fact in only_theirs:
            self._follow_here(_carried_on(fact, ours))
        for fact in reconciling:
            players.remember(self._here, [fact])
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
                self._sides.conflicts.append(
                    f"a player is {quoted(mine.new)} here and {quoted(theirs.new)} there"
                )
                preferred = {"mine": (theirs, mine), "theirs": (mine, theirs)}
                loser, winner = preferred.get(self._sides.options.preference, (loser, winner))
            joins[loser.new] = Renaming(
                max(mine.made, theirs.made) + 1, players.digest_of(loser.new), winner.new
            )
        return list(joins.values())

    def _is_one_person(self, digest: str) -> bool:
        """Whether a name means the same person on both sides. One that nobody chose may be a friend's own."""
        return self._sides.tells_renamings and digest not in _DEFAULT_DIGESTS

    def _affected(self, db: sqlite3.Connection, fact: Renaming) -> str | None:
        """Return the name on one side that the other side's renaming applies to, if there is one."""
        name = players.names_by_digest(db).get(fact.old)
        if name is None or name == fact.new:
            return None
        if self._is_one_person(fact.old) or not (fact.new or is_default_name(name)):
            return name
        # It is the same person only if the other side renamed them in a game that both have.
        source = self._here if db is self._file else self._file
        for game_id, seat in players.seats_of(db, name):
            [uuid] = db.execute("SELECT uuid FROM games WHERE id = ?", (game_id,)).fetchone()
            query = "SELECT 1 FROM games JOIN seats ON game = id WHERE uuid = ? AND seat = ? AND player != ?"
            if source.execute(
                f"{query} AND instr(edits, ?)", (uuid, seat, name_key(name), str(fact.made))
            ).fetchone():
                return name
        return None

    def _follow_in_file(self, fact: Renaming, may_ask: bool = True) -> None:
        if (name := self._affected(self._file, fact)) is None:
            return
        if not fact.new:
            if ask_about_returns(self._sides.plan, self._sides.options, f"the player {quoted(name)}"):
                self._cancel_deletion(self._file, name, fact)
            else:
                players.delete_in(self._file, name, fact.made)
            return
        players.rename_in(self._file, name, fact.new, fact.made)
        answers = {"new": f"Go on calling them {fact.new}", "old": f"Call them {name} again"}
        question = f"the file has {quoted(name)}, whom you renamed {quoted(fact.new)}"
        doubt = Doubt(f"renamed/{fact.old}", question, "--yes to keep the new name", answers)
        if may_ask and self._sides.plan.choose(doubt, self._sides.options) == "old":
            back = Renaming(edit_time(), players.digest_of(fact.new), name)
            players.remember(self._here, [back])
            self._sides.log.keep_player(fact.new)
            for db in (self._here, self._file):
                players.rename_in(db, fact.new, name, back.made)

    def _follow_here(self, fact: Renaming) -> None:
        if (name := self._affected(self._here, fact)) is None:
            return
        self._sides.log.keep_player(name)
        if fact.new:
            players.rename_in(self._here, name, fact.new, fact.made)
            self._sides.plan.notes.append(
                f"{quoted(name)} becomes {quoted(fact.new)}, as where the file was made"
            )
        elif self._sides.ask_about_removals(f"the player {quoted(name)}"):
            self._cancel_deletion(self._here, name, fact)
        else:
            players.delete_in(self._here, name, fact.made)

    def _cancel_deletion(self, db: sqlite3.Connection, name: str, fact: Renaming) -> None:
        """Keep a player on the side that still has them, and have that outrank their deletion everywhere."""
        players.note_name_edits(db, players.seats_of(db, name), fact.made, edit_time())
        players.remember(self._here, [fact._replace(cancelled=True)])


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


def _carried_on(fact: Renaming, known: list[Renaming]) -> Renaming:
    """Lead a renaming on to the name that one side has since given to its new name."""
    for later in known:
        if later.made > fact.made and later.new and later.old == players.digest_of(fact.new):
            fact = fact._replace(new=later.new)
    return fact
