"""Two copies of one game: what each knows, and the game that knows all of it.

A game is taken apart into *facts*, such as `date`, `0/name` or `move/12`. Whenever one is changed, the time
goes on its list in `Setup.edits`. A copy whose list holds all of the other's times knew of the other's value,
so its own stands. If each has a time that the other lacks, the two really conflict.
"""

import time
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from ..errors import AdvisorError
from ..rules.sheet import Sheet
from .events import Copied, Event, Joined, Passed, Played, Scored, Skipped, Written
from .game import Game
from .ids import family_of, is_derived
from .record import check_rolls
from .seats import is_placeholder, name_key
from .setup import Edits

Facts = dict[str, Any]
Preference = Literal["later", "mine", "theirs"]
_Move = tuple[int | None, Event]
"""An event and, with real dice, the seat that it is for."""

_MOST_UNTIMED_CORRECTIONS = 4
"""Releases before format 4 kept no times. Finished games that differ in more moves than this are two."""

_last_edit_time = 0


def edit_time() -> int:
    """Return the microseconds since 1970, and never the same number twice."""
    global _last_edit_time
    _last_edit_time = max(time.time_ns() // 1000, _last_edit_time + 1)
    return _last_edit_time


def joined_edits(*all_edits: Edits) -> Edits:
    keys = sorted({key for edits in all_edits for key in edits})
    return {key: tuple(sorted({when for edits in all_edits for when in edits.get(key, ())})) for key in keys}


def _is_cards_only(game: Game) -> bool:
    return game.finished and all(isinstance(event, Copied) for event in game.events)


def _moves_of(game: Game) -> list[_Move]:
    """List a game's events. With real dice, whose turn it is goes with each move, and is no event itself."""
    if not game.setup.has_real_dice:
        return [(None, event) for event in game.events]
    return [
        (before.to_move if isinstance(event, Played) else None, event)
        for before, event in game.steps()
        if not isinstance(event, Passed | Skipped)
    ]


def facts_of(game: Game) -> Facts:
    setup = game.setup
    facts: Facts = {"date": setup.started and setup.started.replace(microsecond=0), "league": setup.in_league}
    for at, seat in enumerate(setup.seats):
        facts |= {f"{at}/name": seat.name, f"{at}/handicap": seat.handicap}
    if not _is_cards_only(game):
        return facts | {f"move/{step}": move for step, move in enumerate(_moves_of(game))}
    facts["sheet"] = setup.seed
    for at, sheet in enumerate(game.sheets):
        if sheet.is_total_only:
            facts[f"{at}/total"] = sheet.card.score
        else:
            facts[f"{at}/bonus"] = sheet.yahtzee_bonus
            facts |= {f"{at}/box/{box}": points for box, points in sheet.points.items()}
    return facts


def with_edit_times(before: Game, after: Game) -> Game:
    """Return `after`, with the time noted for each fact of `before` that it changes or takes back."""
    old, new = before.setup, after.setup
    is_played_on = after.events[: len(before.events)] == before.events and old.seats == new.seats
    if not before.events or (is_played_on and (old.started, old.in_league) == (new.started, new.in_league)):
        return after
    facts, now = facts_of(after), edit_time()
    changes = {key: (now,) for key, value in facts_of(before).items() if facts.get(key) != value}
    return after.with_setup(edits=joined_edits(old.edits, new.edits, changes))


class Conflict(NamedTuple):
    """A fact that was changed in both copies, each without knowledge of the other."""

    key: str
    mine: Any
    theirs: Any


class MergedGame(NamedTuple):
    game: Game
    conflicts: list[Conflict]


def shared_moves(one: Game, other: Game) -> int:
    """Count the events, from the start, that two games have in common."""
    pairs = enumerate(zip(one.events, other.events, strict=False))
    return next((step for step, (a, b) in pairs if a != b), min(len(one.events), len(other.events)))


def merge_copies(
    mine: Game, theirs: Game, prefer: Preference = "later", theirs_is_newer: bool = False
) -> MergedGame | None:
    """Return the game with every move and edit of both copies, or None if they were played on differently.

    `prefer` settles conflicts. `theirs_is_newer` says which copy was saved last, for edits that have no time.
    """
    if not _have_one_setup(mine, theirs):
        return None
    merger = _Merger(mine, in_seat_order_of(mine, theirs), prefer, theirs_is_newer)
    try:
        return MergedGame(merger.game(), merger.conflicts)
    except (AdvisorError, _DivergedError):
        if mine.setup.has_real_dice or (mine.setup.seed and theirs.setup.seed):
            return None
    # A guest's copy has no seed. It only ever followed the host, so it is out of date and no game of its own.
    return MergedGame(max(mine, theirs, key=lambda game: (bool(game.setup.seed), len(game.events))), [])


def _have_one_setup(one: Game, other: Game) -> bool:
    a, b = one.setup, other.setup
    same_dice = a.seed == b.seed or not (a.seed and b.seed) or a.kind.paper
    same_starters = len(a.seats) - a.late == len(b.seats) - b.late
    # With real dice, the players can change at any time whether they are asked for them.
    kinds = {(each.kind.paper, each.has_real_dice or each.mode, each.is_card) for each in (a, b)}
    same_kind = len(kinds) == 1 and (a.rules, a.start, a.dice_of) == (b.rules, b.start, b.dice_of)
    return same_dice and same_starters and same_kind


def in_seat_order_of(model: Game, game: Game) -> Game:
    """Put paper cards in the order of another copy, since two sheets may list the players differently."""
    wanted, names = ([name_key(seat.name) for seat in each.setup.seats] for each in (model, game))
    if not _is_cards_only(game) or wanted == names or sorted(wanted) != sorted(names):
        return game
    order = [names.index(name) for name in wanted]
    edits = {}
    for key, times in game.setup.edits.items():
        seat, _, rest = key.partition("/")
        edits[f"{order.index(int(seat))}/{rest}" if seat in map(str, order) else key] = times
    setup = replace(game.setup, seats=tuple(game.setup.seats[at] for at in order), edits=edits)
    return Game.replay(setup, (game.events[at] for at in order))


class _DivergedError(Exception):
    """The copies were played on differently."""


class _Merger:
    """One merge of two copies, which decides each fact and then builds a game of them."""

    def __init__(self, mine: Game, theirs: Game, prefer: Preference, theirs_is_newer: bool) -> None:
        self._mine, self._theirs = mine, theirs
        self._prefer, self._theirs_is_newer = prefer, theirs_is_newer
        self._my_facts, self._their_facts = facts_of(mine), facts_of(theirs)
        self._edits = dict(joined_edits(mine.setup.edits, theirs.setup.edits))
        self.conflicts: list[Conflict] = []

    def game(self) -> Game:
        facts = {key: self._decide(key) for key in self._my_facts | self._their_facts}
        mine, theirs = self._mine.setup, self._theirs.setup
        moves = self._moves(facts)
        late = sum(isinstance(event, Joined) for _, event in moves)
        furthest = max(self._mine, self._theirs, key=lambda game: (len(game.seats), len(game.events))).setup
        helped = {at for setup in (mine, theirs) for at, seat in enumerate(setup.seats) if seat.assisted}
        seats = [
            replace(seat, name=facts[f"{at}/name"], handicap=facts[f"{at}/handicap"], assisted=at in helped)
            for at, seat in enumerate(furthest.seats[: len(mine.seats) - mine.late + late])
        ]
        if len({name_key(seat.name) for seat in seats}) < len(seats):  # Two seats were given one name.
            seats = [replace(seat, name=own.name) for seat, own in zip(seats, furthest.seats, strict=False)]
        uuid, other_ids = _ids(self._mine, self._theirs)
        exact_times = [each.started for each in (mine, theirs) if each.started]
        setup = replace(
            mine,
            seats=tuple(seats),
            late=late,
            mode=furthest.mode,
            seed=facts.get("sheet") or mine.seed or theirs.seed,
            uuid=uuid,
            other_ids=other_ids,
            started=max(
                (each for each in exact_times if each.replace(microsecond=0) == facts["date"]), default=None
            ),
            in_league=facts["league"],
            edits=self._edits,
            practice=mine.practice | theirs.practice,
            challengers=mine.challengers | theirs.challengers,
        )
        if "sheet" in facts:
            return Game.replay(setup, (Copied(self._sheet(facts, at)) for at in range(len(seats))))
        game = self._replayed(Game.replay(setup), moves)
        if setup.seed and not setup.has_real_dice and not self._is_a_seeded_copy(game):
            check_rolls(game)
        return game

    def _decide(self, key: str) -> Any:
        """Return the value of a fact that stands. It is None for a move that was taken back."""
        mine, theirs = self._my_facts.get(key), self._their_facts.get(key)
        my_times, their_times = (set(game.setup.edits.get(key, ())) for game in (self._mine, self._theirs))
        if mine == theirs:
            return mine
        if (mine is None or theirs is None) and not key.startswith("move/"):
            return theirs if mine is None else mine
        if my_times > their_times:
            return mine
        if their_times > my_times:
            return theirs
        if mine is None or theirs is None:
            return theirs if mine is None else mine
        if my_times == their_times:
            return self._decide_without_times(key, mine, theirs)
        if key.startswith("move/") and not self._mine.setup.has_real_dice:
            raise _DivergedError
        return self._settle(key, theirs_is_later=max(their_times) > max(my_times))

    def _decide_without_times(self, key: str, mine: Any, theirs: Any) -> Any:
        """Decide a fact that differs although neither copy has noted an edit."""
        if key == "date" and self._my_facts.get("sheet") == self._their_facts.get("sheet"):
            return min(mine, theirs)  # The later is the day of an import, for want of a date.
        if key.endswith("/name"):
            if name_key(mine) == name_key(theirs) or is_placeholder(mine) or is_placeholder(theirs):
                return mine
            return self._settle(key, theirs_is_later=False, has_no_time=True)
        if key.startswith("move/") and not self._may_be_corrected():
            raise _DivergedError
        return self._settle(key, self._theirs_is_newer, has_no_time=True)

    def _may_be_corrected(self) -> bool:
        mine, theirs = self._my_facts, self._their_facts
        differences = sum(
            mine.get(key) != theirs.get(key) for key in mine | theirs if key.startswith("move/")
        )
        are_finished = self._mine.finished and self._theirs.finished
        return self._mine.setup.has_real_dice and are_finished and differences <= _MOST_UNTIMED_CORRECTIONS

    def _settle(self, key: str, theirs_is_later: bool, has_no_time: bool = False) -> Any:
        """Note a conflict, and return the preferred value. Unless its time says so, the choice is an edit."""
        mine, theirs = self._my_facts[key], self._their_facts[key]
        if key != "sheet":
            self.conflicts.append(Conflict(key, mine, theirs))
        takes_theirs = theirs_is_later if self._prefer == "later" else self._prefer == "theirs"
        if has_no_time or takes_theirs != theirs_is_later:
            self._edits[key] = (*self._edits.get(key, ()), edit_time())
        return theirs if takes_theirs else mine

    def _moves(self, facts: Facts) -> list[_Move]:
        """List the moves that stand. One that was taken back stays if the other copy played on from it."""
        keys = [key for key in facts if key.startswith("move/")]
        while keys and facts[keys[-1]] is None:
            keys.pop()
        return [facts[key] or self._my_facts.get(key) or self._their_facts[key] for key in keys]

    def _replayed(self, game: Game, moves: Sequence[_Move]) -> Game:
        for copy in sorted((self._mine, self._theirs), key=lambda copy: -len(copy.events)):
            if moves == _moves_of(copy):
                return Game.replay(game.setup, copy.events)
        for seat, event in moves:
            if seat is not None and seat != game.to_move:
                game = game.play(Passed(seat))
            game = game.play(event)
        return game

    def _is_a_seeded_copy(self, game: Game) -> bool:
        return any(copy.setup.seed and copy.events == game.events for copy in (self._mine, self._theirs))

    def _sheet(self, facts: Facts, at: int) -> Sheet:
        """Build a paper card. If one copy has its boxes and the other only its total, the boxes stand."""
        rules = self._mine.rules
        if f"{at}/bonus" not in facts:
            return Sheet.of_total(rules, facts[f"{at}/total"])
        points = {box.name: facts[f"{at}/box/{box.name}"] for box in rules.boxes}
        has_a_yahtzee = rules.all_alike and points[rules.all_alike.name]
        return Sheet.of(rules, points, facts[f"{at}/bonus"] if has_a_yahtzee else 0)


def _ids(mine: Game, theirs: Game) -> tuple[str, frozenset[str]]:
    """Return the merged game's id, and the other ids that it has been known by."""
    ids = {mine.setup.uuid, theirs.setup.uuid}
    if len(set(map(family_of, ids))) == 1:
        ids = {mine.setup.uuid}
    uuid = min(ids, key=lambda each: (is_derived(each), each))
    return uuid, (mine.setup.other_ids | theirs.setup.other_ids | ids) - {uuid}


def describe_conflicts(game: Game, conflicts: Iterable[Conflict]) -> list[str]:
    """Put conflicts in words, such as "Ana's Chance is 20 here and 25 there"."""
    sentences = []
    for key, mine, theirs in conflicts:
        first, *rest = key.split("/")
        if first == "move":
            what, mine, theirs = "an entry", _describe_move(game, mine), _describe_move(game, theirs)
        elif first == "date":
            what, mine, theirs = "the date", mine.astimezone().date(), theirs.astimezone().date()
        elif first == "league":
            what, mine, theirs = "it", *("in the league" if each else "left out" for each in (mine, theirs))
        elif rest == ["name"]:
            what = "a player"
        else:
            part = game.rules.box(rest[1]).label if rest[0] == "box" else rest[0]
            what = f"{game.setup.seats[int(first)].name}'s {'head start' if part == 'handicap' else part}"
        sentences.append(f"{what} is {mine} here and {theirs} there")
    return sentences


def _describe_move(game: Game, move: _Move) -> str:
    seat, event = move
    whose = "" if seat is None else f"{game.setup.seats[seat].name}'s "
    if isinstance(event, Written):
        return f"{whose}{event.points} in {game.rules.box(event.box).label}"
    if isinstance(event, Scored):
        return f"{whose}dice in {game.rules.box(event.box).label}"
    return f"{whose}roll" if isinstance(event, Played) else "a change of seats"
