"""Every move, against the independent `yatzy-solver`: its stored answers, and in a thorough run itself."""

import pytest

from advisor import advise

from .peer import answers

VARIANTS = [
    name if name == "american+no-bonus" else pytest.param(name, marks=pytest.mark.slow)
    for name in answers.VARIANTS
]


def our_values(position):
    card = position.card
    return {answers.action(move.move, card.rules): move.value - card.score for move in advise(position).moves}


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_move_is_worth_what_the_peer_said(variant):
    stored = list(answers.stored(variant))
    assert len(stored) == answers.POSITIONS
    for position, checksum in stored:
        assert answers.checksum(our_values(position)) == pytest.approx(checksum, abs=1e-6), position


@pytest.mark.thorough
@pytest.mark.parametrize("variant", VARIANTS)
def test_every_move_is_worth_what_the_peer_says(variant):
    for position, values in answers.live(variant):
        assert our_values(position) == pytest.approx(values, abs=1e-6), position
