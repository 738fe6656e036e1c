"""The answers of the independent `yatzy-solver`. Each of its variants is a rule file of that name in rules/.

`python -m tests.advisor.solver.peer.answers` asks it again, in about ten minutes, and rewrites
answers.json.xz. That needs the `peer` extra.
"""

import json
import lzma
import zlib
from functools import cache
from pathlib import Path
from random import Random

from advisor import Card, Position, Score
from advisor.rules.rule_sets import read_rules
from tests.support.random_rules import position_in_play

_RULES = Path(__file__).with_name("rules")
_STORED = Path(__file__).with_name("answers.json.xz")

VARIANTS = sorted(path.stem for path in _RULES.glob("*.toml"))
POSITIONS = 1500


def rules_of(variant):
    return read_rules(_RULES / f"{variant}.toml")


def action(move, rules):
    """A move in the peer's words."""
    if isinstance(move, Score):
        return f"score {_box_name(rules.box(move.box))}"
    return f"keep {' '.join(map(str, move.dice)) or '-'}"


def checksum(values):
    """One number for the values of all of a position's actions, each weighted by its name, from 1 to 2.

    So an error in any one value moves the sum by at least as much, and so does a move too many or too few.
    """
    return sum((1 + zlib.crc32(name.encode()) / 2**32) * (1 + value) for name, value in values.items())


def live(variant):
    """Seeded positions, each with the points still to come after every action."""
    import yatzy_solver

    rules, rng = rules_of(variant), Random(11)
    peer = yatzy_solver.Solver.build(yatzy_solver.Variant(variant))
    positions = (position_in_play(rules, rng) for _ in range(POSITIONS))
    return [(position, dict(peer.option_values(_situation(position)))) for position in positions]


def stored(variant):
    """The positions that the peer was asked about, each with the `checksum` of its answer."""
    rules = rules_of(variant)
    for is_open, upper, yahtzee_scored, dice, rolls_left, total in _all_stored()[variant]:
        names = frozenset(box.name for box, flag in zip(rules.boxes, is_open, strict=True) if flag == "1")
        yield Position(Card(rules, names, upper, yahtzee_scored), tuple(map(int, dice)), rolls_left), total


@cache
def _all_stored():
    return json.loads(lzma.decompress(_STORED.read_bytes()))


def _row(position, values):
    card = position.card
    is_open = "".join(str(int(box.name in card.open)) for box in card.rules.boxes)
    dice = "".join(map(str, position.dice))
    return is_open, card.upper, card.yahtzee_scored, dice, position.rolls_left, round(checksum(values), 7)


def _box_name(box):
    return {"yahtzee": "five_of_a_kind", "pair": "one_pair"}.get(box.name, box.name.replace("-", "_"))


def _situation(position):
    card = position.card
    filled = ",".join(map(_box_name, card.filled_boxes)) or "-"
    dice = " ".join(map(str, position.dice))
    text = f"dice {dice} | rolls {position.rolls_left} | upper {card.upper} | filled {filled}"
    if card.rules.yahtzee_bonus and "yahtzee" not in card.open:
        text += f" | five_of_a_kind {50 * card.yahtzee_scored}"
    return text


if __name__ == "__main__":
    rows = {variant: [_row(*answer) for answer in live(variant)] for variant in VARIANTS}
    _STORED.write_bytes(lzma.compress(json.dumps(rows).encode()))
