"""Which of a sheet's games the store has already: as they are, or before the sheet was mended."""

import json
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date
from itertools import groupby
from operator import itemgetter
from typing import Literal, NamedTuple

from advisor.game.game import Game
from advisor.game.seats import name_key
from advisor.paper.plan import Doubt, ImportOptions, ImportPlan
from advisor.rules.stored import name_in, rules_id

from .conditions import STUDY
from .games import boxes_of
from .import_log import games_from

_MOST_MENDED = 2
"""The most boxes that may differ in a game that is taken to have been mended."""
_CANDIDATES = 20


class ImportMatch(NamedTuple):
    """What the store knows of a game that is being imported."""

    kind: Literal["new", "update", "known"]
    stored: int
    """The id of the game that it is, unless it is new."""
    origin: str
    """The digest that it is known by."""
    keeps_names: bool = True
    """Whether an update leaves the stored names, which may have been changed since."""


class _Outline(NamedTuple):
    """What a game is compared by."""

    rules: str
    day: date | None
    players: tuple[str, ...]
    scores: tuple[int, ...]
    boxes: tuple[str | None, ...]
    """Each card's points as JSON, if they are known."""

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


def _outline(game: Game) -> _Outline:
    started = game.setup.started
    return _Outline(
        rules_id(game.rules),
        started and started.astimezone().date(),
        tuple(name_key(seat.name) for seat in game.seats),
        tuple(card.score for card in game.cards),
        tuple(boxes_of(game, at) for at in range(len(game.seats))),
    )


def _stored(db: sqlite3.Connection) -> Iterator[tuple[int, str | None, _Outline]]:
    """Yield each finished game's id and, if it came from paper, its origin."""
    rows = db.execute(
        "SELECT id, CASE mode WHEN 'paper' THEN origin END, rules, started, player, score, boxes"
        f" FROM games JOIN seats ON game = id WHERE finished AND NOT gone AND NOT {STUDY} ORDER BY id, seat"
    )
    for (game_id, origin, rules, started), seats in groupby(rows, itemgetter(0, 1, 2, 3)):
        yield (
            game_id,
            origin,
            _Outline(rules, date.fromtimestamp(started), *zip(*(seat[4:] for seat in seats), strict=True)),
        )


def match_paper(
    db: sqlite3.Connection, source: str, plan: ImportPlan, options: ImportOptions
) -> list[ImportMatch]:
    stored = {game_id: (origin, outline) for game_id, origin, outline in _stored(db)}
    by_origin = dict(db.execute("SELECT origin, id FROM games WHERE mode = 'paper'").fetchall())
    matches = [ImportMatch("new", 0, game.setup.seed) for game in plan.games]
    if not stored and not by_origin:
        return matches
    for at, match in enumerate(matches):
        if match.origin in by_origin:
            matches[at] = match._replace(kind="known", stored=by_origin[match.origin])
            stored.pop(by_origin[match.origin], None)
    unmatched = {at: _outline(plan.games[at]) for at, match in enumerate(matches) if match.kind == "new"}
    # The history's own CSV lists games that did not come from paper.
    by_result = defaultdict(list)
    for game_id, (_, outline) in stored.items():
        by_result[outline.result].append(game_id)
    for at, outline in list(unmatched.items()):
        if same := by_result.get(outline.result):
            origin, before = stored[same[-1]]
            if not (origin and all(outline.boxes) and outline.boxes != before.boxes):
                matches[at] = matches[at]._replace(kind="known", stored=same.pop())
                del stored[matches[at].stored], unmatched[at]
    on_paper = {game_id: outline for game_id, (origin, outline) in stored.items() if origin}
    related = games_from(db, source, {match.stored for match in matches})
    for at, game_id in _mended(unmatched, on_paper, related):
        keeps_names = unmatched[at].cells != on_paper[game_id].cells
        matches[at] = matches[at]._replace(kind="update", stored=game_id, keeps_names=keeps_names)
    _doubt_other_rules(list(unmatched.values()), on_paper, plan, options)
    return matches


def _mended(
    found: dict[int, _Outline], stored: dict[int, _Outline], related: set[int]
) -> Iterator[tuple[int, int]]:
    """Pairs of a place in the file and a stored game's id. `related` games came from this file before."""
    by_part: dict[object, list[int]] = defaultdict(list)
    for game_id, outline in stored.items() if found else ():
        for part in outline.parts():
            by_part[part].append(game_id)
    taken = set()
    for at, outline in found.items():
        near = (game_id for part in outline.parts() for game_id in by_part.get(part, ())[:_CANDIDATES])
        for game_id in near:
            if game_id not in taken and _is_mended(outline, stored[game_id], game_id in related):
                taken.add(game_id)
                yield at, game_id
                break


def _is_mended(new: _Outline, old: _Outline, related: bool) -> bool:
    if len(new.players) != len(old.players) or len(new.cells) != len(old.cells):
        return False
    cells = sum(mine != theirs for mine, theirs in zip(new.cells, old.cells, strict=True))
    names = sum(mine != theirs for mine, theirs in zip(new.players, old.players, strict=True))
    redated = new.day not in (None, old.day)
    if all(new.boxes):
        return cells <= _MOST_MENDED and (not (names or redated) or (related and not (cells and redated)))
    # Totals alone say little, so only one thing may differ, and the file must have been here before.
    return related and cells + names + redated == 1 and bool(new.day or len(new.players) > 1)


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
        doubt = Doubt.offering(
            "twice", question, "import them again under these", f"--rules {name_in(rules)}"
        )
        plan.doubt(doubt, options)
