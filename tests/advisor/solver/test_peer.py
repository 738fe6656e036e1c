"""Every move, against the independent `yatzy-solver`. Each of its variants is a rule file of that name."""

from pathlib import Path
from random import Random

import pytest
import yatzy_solver

from advisor import Score, advise
from advisor.rules.rule_sets import read_rules
from tests.support.random_rules import position_in_play

FILES = Path(__file__).with_name("peer_rules")
VARIANTS = [
    name if name == "american+no-bonus" else pytest.param(name, marks=pytest.mark.slow)
    for name in yatzy_solver.builtin_variants()
]


def peer_name(box):
    return {"yahtzee": "five_of_a_kind", "pair": "one_pair"}.get(box.name, box.name.replace("-", "_"))


def peer_situation(position):
    card = position.card
    filled = ",".join(map(peer_name, card.filled_boxes)) or "-"
    dice = " ".join(map(str, position.dice))
    text = f"dice {dice} | rolls {position.rolls_left} | upper {card.upper} | filled {filled}"
    if card.rules.yahtzee_bonus and "yahtzee" not in card.open:
        text += f" | five_of_a_kind {50 * card.yahtzee_scored}"
    return text


def peer_action(move, rules):
    if isinstance(move, Score):
        return f"score {peer_name(rules.box(move.box))}"
    return f"keep {' '.join(map(str, move.dice)) or '-'}"


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_move_is_worth_what_the_peer_says(variant):
    rules, rng = read_rules(FILES / f"{variant}.toml"), Random(11)
    peer = yatzy_solver.Solver.build(yatzy_solver.Variant(variant))
    for _ in range(1500):
        position = position_in_play(rules, rng)
        ours = {peer_action(m.move, rules): m.value - position.card.score for m in advise(position).moves}
        assert ours == pytest.approx(dict(peer.option_values(peer_situation(position))), abs=1e-6)
