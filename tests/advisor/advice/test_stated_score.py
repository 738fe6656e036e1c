import pytest

from advisor import Card


@pytest.mark.parametrize(
    ("position", "value"),
    [("22233 --filled yahtzee --score 50", 324.92), ("11236 --filled fours,fives,sixes --score 60", 272.41)],
)
def test_what_the_score_forces_is_used(yahtzee, position, value):
    assert yahtzee(f"advise {position} --json").json["value"] == pytest.approx(value, abs=0.005)


def test_what_the_score_leaves_open_is_said_to_be_assumed(yahtzee):
    ran = yahtzee("advise 11236 --filled sixes,chance --score 24")
    assert (ran.status, ran.err) == (0, "")
    assert ran.out.startswith("Assuming an upper total of 0 (see --upper).\n")
    assert "a zero in Yahtzee" in yahtzee("advise --filled y,ch,fh --score 55").out


def test_a_default_that_the_score_rules_out_is_refused(yahtzee):
    assert yahtzee("advise 11123 --open ones --score 250 --target 280").refused("--upper")
    assert yahtzee("advise --filled sixes,chance --score 40").refused("from 12 to 30")


def test_no_score_forces_nothing_and_a_total_that_cannot_matter_is_not_asked_for():
    assert Card.of(filled="yahtzee,sixes", score=0) == Card.of(filled="yahtzee,sixes")
    assert Card.of("yatzy", open="chance", score=250).score == 250


def test_a_yahtzee_bonus_in_the_score_shows_that_the_box_holds_50():
    assert Card.of(filled="yahtzee,chance", score=175).yahtzee_scored
