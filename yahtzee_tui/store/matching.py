"""Which of a sheet's games the store has already. A sheet has no ids, so its games are known by likeness."""

import json
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date
from itertools import groupby
from operator import eq, itemgetter, ne
from typing import NamedTuple

from advisor import IllegalError
from advisor.errors import quoted
from advisor.game.game import Game
from advisor.game.ids import family_of
from advisor.game.seats import DELETED, check_new_name, name_key, person, seated
from advisor.paper.plan import Doubt, ImportOptions, ImportPlan
from advisor.rules.stored import name_in, rules_id

from . import deletions
from .conditions import STUDY
from .games import boxes_of
from .merging.copies import ImportMatch
from .merging.sides import ask_about_returns
from .saved import Saved

_MOST_MENDED = 2
"""The most boxes that may differ in a game that is taken to have been mended."""
_CANDIDATES = 20


_TOTALS = 100
"""About how many different totals are common, so that two agree by chance once in so many times."""
_LIKELY_BY_CHANCE, _UNLIKELY_BY_CHANCE = 0.5, 0.05


class _Outline(NamedTuple):
    """What a game is compared by."""

    rules: str
    day: date | None
    players: tuple[str, ...]
    scores: tuple[int, ...]
    boxes: tuple[str | None, ...]
    """Each card's points as JSON, if they are known."""

    names: tuple[str, ...]

    def __str__(self) -> str:
        scores = ", ".join(f"{name} {score}" for name, score in zip(self.names, self.scores, strict=True))
        return f"{scores} on {self.day}" if self.day else scores

    @property
    def result(self) -> object:
        return self.rules, self.day, frozenset(zip(self.players, self.scores, strict=True))

    @property
    def cells(self) -> list[int]:
        cards = zip(self.boxes, self.scores, strict=True)
        return [points for boxes, score in cards for points in (json.loads(boxes) if boxes else [score])]

    def parts(self) -> Iterator[object]:
        """Pieces of the game, of which a slight mending leaves one whole."""
        cells = self.cells
        for third in range(3):
            if part := tuple(cells[third::3]):
                yield self.rules, len(cells), third, part, None if all(self.boxes) else self.players[0]
        yield self.rules, self.day, self.players
        yield self.rules, self.scores


def _outline(game: Game) -> _Outline:
    started = game.setup.started
    return _Outline(
        rules_id(game.rules),
        started and started.astimezone().date(),
        tuple(name_key(seat.name) for seat in game.seats),
        tuple(card.score for card in game.cards),
        tuple(boxes_of(game, at) for at in range(len(game.seats))),
        tuple(seat.name for seat in game.seats),
    )


def _stored(db: sqlite3.Connection) -> Iterator[tuple[int, _Outline]]:
    rows = db.execute(
        "SELECT id, rules, started, player, score, boxes, name"
        f" FROM games JOIN seats ON game = id WHERE finished AND NOT gone AND NOT {STUDY} ORDER BY id, seat"
    )
    for (game_id, rules, started), seats in groupby(rows, itemgetter(0, 1, 2)):
        yield (
            game_id,
            _Outline(rules, date.fromtimestamp(started), *zip(*(seat[3:] for seat in seats), strict=True)),
        )


def match_paper(db: sqlite3.Connection, plan: ImportPlan, options: ImportOptions) -> list[ImportMatch]:
    """Match each of the plan's games, and give their players the names that they have here."""
    stored = dict(_stored(db))
    on_paper = db.execute("SELECT id, uuid, other_ids, seed FROM games WHERE mode = 'paper'").fetchall()
    by_id = {
        each: game_id for game_id, uuid, others, _ in on_paper for each in deletions.all_ids(uuid, others)
    }
    seeds = {game_id: seed for game_id, _, _, seed in on_paper if game_id in stored}
    matches = [ImportMatch("new")] * len(plan.games)
    earlier_versions = {}
    for at, game in enumerate(plan.games):
        if game_id := by_id.get(game.setup.uuid):
            matches[at] = ImportMatch("known", game_id)
            if seeds.get(game_id, game.setup.seed) != game.setup.seed:
                earlier_versions[at] = game_id
    _rename(plan, options, matches, stored)
    unmatched = (
        {at: _outline(plan.games[at]) for at, match in enumerate(matches) if match.kind == "new"}
        if stored
        else {}
    )
    known = {match.stored for match in matches}
    others = {game_id: outline for game_id, outline in stored.items() if game_id not in known}
    _match_results(unmatched, others, seeds, matches)
    others = {game_id: outline for game_id, outline in others.items() if game_id in seeds}
    for at, game_id in earlier_versions.items():
        question = f"game {game_id} has been mended to {stored[game_id]}, and this sheet is from before that"
        answers = {"keep": "Keep the mended game", "update": "Take the sheet's"}
        doubt = Doubt(f"mended/{game_id}", question, "--yes to keep it, or --mended update", answers)
        if plan.choose(doubt, options) == "update":
            matches[at] = ImportMatch("update", game_id, keeps_names=False)
    for at, game_id, by_chance in _near_matches(unmatched, others):
        if _is_the_same_game(plan, options, unmatched[at], game_id, others[game_id], by_chance):
            matches[at] = ImportMatch(
                "update", game_id, keeps_names=unmatched[at].cells != others[game_id].cells
            )
    _doubt_other_rules(list(unmatched.values()), others, plan, options)
    _match_deleted(db, plan, options, matches)
    return matches


def _rename(
    plan: ImportPlan, options: ImportOptions, matches: list[ImportMatch], stored: dict[int, _Outline]
) -> None:
    """Rename players as the user has said, or as they were renamed in the sheet's games that are here."""
    players = {player for outline in stored.values() for player in outline.players}
    names: dict[str, str] = {}
    for game, match in zip(plan.games, matches, strict=True):
        outline = stored.get(match.stored)
        if outline and tuple(card.score for card in game.cards) == outline.scores:
            pairs = zip(game.seats, outline.names, strict=True)
            names |= {
                seat.name: name
                for seat, name in pairs
                if name_key(seat.name) not in players and not name.startswith(DELETED)
            }
    plan.notes += [
        f"{quoted(old)} is {quoted(new)}, as in the games that are here" for old, new in names.items()
    ]
    new_names = {name_key(old): person(new).name for old, new in (names | dict(options.names)).items()}
    for name in new_names.values():
        check_new_name(name)
    for at, game in enumerate(plan.games) if new_names else ():
        wanted = [new_names.get(name_key(seat.name), seat.name) for seat in game.seats]
        if len(set(map(name_key, wanted))) < len(wanted):
            raise IllegalError(f"two players of one game would have the same name: {_outline(game)}")
        plan.games[at] = Saved(game).with_names(wanted).game
        seated(plan.games[at].setup.seats)


def _match_results(
    unmatched: dict[int, _Outline],
    others: dict[int, _Outline],
    seeds: dict[int, str],
    matches: list[ImportMatch],
) -> None:
    """Match games with the same day, names and totals, and take them out of both sides.

    The history's own CSV lists games that did not come from paper.
    """
    by_result = defaultdict(list)
    for game_id, outline in others.items() if unmatched else ():
        by_result[outline.result].append(game_id)
    for at, outline in list(unmatched.items()):
        if same := by_result.get(outline.result):
            has_other_boxes = all(outline.boxes) and set(outline.boxes) != set(others[same[-1]].boxes)
            if not (same[-1] in seeds and has_other_boxes):
                matches[at] = ImportMatch("known", same.pop())
                del others[matches[at].stored], unmatched[at]


def _near_matches(
    found: dict[int, _Outline], stored: dict[int, _Outline]
) -> Iterator[tuple[int, int, float]]:
    """Yield a place in the file, a stored game that is nearly the same, and how often chance gives that."""
    by_part: dict[object, list[int]] = defaultdict(list)
    for game_id, outline in stored.items() if found else ():
        for part in outline.parts():
            by_part[part].append(game_id)
    taken = set()
    for at, new in found.items():
        for game_id in (game_id for part in new.parts() for game_id in by_part.get(part, ())[:_CANDIDATES]):
            if game_id in taken or not _is_near(new, old := stored[game_id]):
                continue
            equal_totals = sum(map(eq, new.scores, old.scores))
            by_chance = (1 if new.day == old.day else len(found) * len(stored)) / _TOTALS**equal_totals
            if all(new.boxes) or new.day == old.day or by_chance < _LIKELY_BY_CHANCE:
                taken.add(game_id)
                yield at, game_id, 0 if all(new.boxes) else by_chance
                break


def _is_near(new: _Outline, old: _Outline) -> bool:
    if len(new.players) != len(old.players):
        return False
    names = sum(map(ne, new.players, old.players))
    redated = new.day not in (None, old.day)
    if len(new.cells) != len(old.cells):  # One has the boxes, and the other only the totals.
        return all(new.boxes) and not (names or redated) and new.scores == old.scores
    cells = sum(map(ne, new.cells, old.cells))
    if all(new.boxes):
        return cells <= _MOST_MENDED and not (cells and redated)
    # Totals alone say little, so only one thing may differ.
    return cells + names + redated <= 1 and len(new.players) > cells


def _is_the_same_game(
    plan: ImportPlan, options: ImportOptions, new: _Outline, game_id: int, old: _Outline, by_chance: float
) -> bool:
    answers = {"update": "It is the same game, mended", "add": "It is another game"}
    if by_chance > _UNLIKELY_BY_CHANCE:
        answers = dict(reversed(answers.items()))
    question = f"this has {new}, and game {game_id} here is {old}. Are they one game?"
    doubt = Doubt(f"mended/{game_id}", question, "--mended update, or --mended add", answers)
    return plan.choose(doubt, options) == "update"


def _match_deleted(
    db: sqlite3.Connection, plan: ImportPlan, options: ImportOptions, matches: list[ImportMatch]
) -> None:
    marks = deletions.in_force(db)
    returning = [
        at
        for at, game in enumerate(plan.games)
        if matches[at].kind == "new" and (family_of(game.setup.uuid), "") in marks
    ]
    if not returning:
        return
    what = f"the game {_outline(plan.games[returning[0]])}" + (
        f" and {len(returning) - 1:,} more" if returning[1:] else ""
    )
    if not ask_about_returns(plan, options, what):
        for at in returning:
            matches[at] = ImportMatch("deleted")


def _doubt_other_rules(
    found: list[_Outline], stored: dict[int, _Outline], plan: ImportPlan, options: ImportOptions
) -> None:
    rules_by_cards = {(old.players, old.boxes): old.rules for old in stored.values() if all(old.boxes)}
    others = Counter(
        rules
        for new in found
        if (rules := rules_by_cards.get((new.players, new.boxes), new.rules)) != new.rules
    )
    for rules, count in others.most_common(1):
        question = f"{count:,} of these games came in before, under {name_in(rules)} rules"
        plan.offer("twice", question, "import them again under these", f"--rules {name_in(rules)}", options)
