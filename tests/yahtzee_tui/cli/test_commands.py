import csv
import io
import json
import subprocess
import sys
from fractions import Fraction

import pytest

from advisor import advise
from advisor.game.record import dump_game
from advisor.solver import cache
from tests.support.games import new, played
from yahtzee_tui import __version__
from yahtzee_tui.store import games
from yahtzee_tui.store.saved import Saved
from yahtzee_tui.text.sharing import advise_line


def test_version(yahtzee):
    assert __version__ in yahtzee("--version").out


def test_advise_as_json(yahtzee):
    answer = yahtzee("advise 2 3 3 4 6 --filled ones,fives,fh,chance --upper 23 --json").json
    assert answer["value"] == pytest.approx(172.4756, abs=5e-5)
    assert (answer["moves"][0]["hold"], answer["moves"][0]["cost"]) == ([2, 3, 4], 0)
    assert answer["odds"]["yahtzee"] == {"chance": "113/3888", "hold": [3, 3]}
    assert [move["points"] for move in answer["moves"] if move.get("score") == "threes"] == [6]
    assert len(answer["moves"]) == 23 + 9


def test_advise_before_the_roll_has_no_moves_and_counts_the_score(yahtzee):
    without, scored = (yahtzee(f"advise --filled chance --score {score} --json").json for score in (0, 22))
    assert (scored["moves"], scored["value"]) == ([], pytest.approx(without["value"] + 22))


def test_advise_as_text(yahtzee):
    text = yahtzee("advise 11666").out
    assert "► Hold 6 6 6" in text
    assert "265.11" in text
    assert "121/1296" in text


def test_a_target_has_exact_values_up_to_three_open_boxes(yahtzee):
    answer = yahtzee("advise 11112 --open yahtzee,chance --target 40 --json").json
    assert answer["exact"] == answer["moves"][0]["exact"] == "91838417/272097792"
    assert all(float(Fraction(move["exact"])) == move["value"] for move in answer["moves"])
    assert "exact" not in yahtzee("advise --open 1s,2s,3s,4s --target 30 --json").json
    assert "Target safe: ranked by points" in yahtzee("advise 11236 --target 0").out


@pytest.mark.parametrize(
    "typed",
    [
        "advise [3, 3, 5, 5, 6] --open Full House, 3s --rules YAHTZEE",
        "advise --open full_house,threes 3-3-5-5-6",
        "advise 3,3,5,5,6 --open fh --open threes",
    ],
)
def test_input_however_it_is_typed(yahtzee, typed):
    assert (
        yahtzee(f"{typed} --upper 40 --json").json
        == yahtzee("advise 33556 --open threes,full-house --upper 40 --json").json
    )


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("advise 1234", "five dice"),
        ("advise 12345 --rolls-left 3", "0, 1 or 2"),
        ("advise --open pair", "no box is called 'pair'"),
        ("advise --open ones --filled twos", "not both"),
        ("advise --filled twos --upper 3", "cannot occur"),
        ("advise --target -5", "0 to 9999"),
        ("advise --target 1000000000000", "0 to 9999"),
        ("advise --target abc", "'abc'"),
        ("advise --rules poker", "no rule set"),
        ("advise --upper many", "--upper"),
        ("odds yahtzee --rolls 201", "1 to 200"),
        ("odds yahtzee --hold 333333", "only five dice"),
        ("odds yahtzee 33556", "--dice"),
        ("play", "needs a terminal"),
        ("drill", "needs a terminal"),
        ("play --seed 1 --daily", "choose one"),
        ("play --daily --advice full", "advice is off"),
        ("play --players Ana,ana", "two players"),
        ("play --players Ana Ben", "commas between players"),
        ("play --players 2", "names, not a count"),
        ("odds ful house", "did you mean full-house?"),
        ("resume", "no unfinished game"),
        ("resume 99999999999999999999999", "no game"),
        ("export", "no games yet"),
        ("review missing.json", "cannot read missing.json"),
        ("stats Nobody", "'Nobody'"),
        ("simulate --bot best", "no bot"),
        ("simulate --games 0", "--games"),
        ("frolic", "No such command"),
    ],
)
def test_a_mistake_gets_one_line_and_status_2(yahtzee, command, cause):
    assert yahtzee(command).refused(cause)


def test_small_courtesies(yahtzee):
    assert yahtzee("simulate --bot casual --games 1,000 --json").json["games"] == 1000
    assert yahtzee("help").out == (text := yahtzee("--help").out)
    assert "Keep records:" in text
    assert "..." not in text.partition("Play:")[2]
    assert "--rolls-left" in yahtzee("help advise").out
    assert "--rolls-left is not used" in yahtzee("advise --rolls-left 1").err


def test_odds(yahtzee):
    assert "347897/7558272 = 4.60%, 1 in 21.7" in yahtzee("odds yahtzee").out
    assert yahtzee("odds yahtzee --dice 3 3 5 5 6 --hold 3 3 --json").json == {
        "chance": "113/3888",
        "hold": [3, 3],
        "pattern": "AAAAA",
        "meaning": "five alike",
    }
    assert yahtzee("odds --json").json["full-house"]["2"]["chance"] == "26765/139968"
    assert "753572225/1224440064" in yahtzee("odds").out


def test_pictures_of_dice_need_no_quotes(yahtzee):
    plain = yahtzee("odds yahtzee --dice 1 1 2 3 1 --hold 1 1 --json").json
    assert yahtzee("odds yahtzee --dice ⚀ ⚀ ⚁ ⚂ ⚀ --hold ⚀ ⚀ --json").json == plain
    plain = yahtzee("advise 11231 --against hold 1 1 --json").json
    assert yahtzee("advise --against hold ⚀ ⚀ ⚀⚀⚁⚂⚀ --json").json == plain


def test_odds_working(yahtzee):
    text = yahtzee("odds small straight only --rolls 1 --steps").out
    assert "2 hands × 120 orderings" in text
    assert "14 hands, 960 of 7776 ways = 10/81" in text
    steps = yahtzee("odds yahtzee --steps --json").json["steps"]
    assert steps[1] == {
        "ways": 5400,
        "of": 7776,
        "chance": "113/3888",
        "example": [1, 1, 2, 3, 4],
        "hold": [1, 1],
    }


def test_distribution(yahtzee):
    answer = yahtzee("distribution --open yahtzee --json").json
    assert answer["chances"] == pytest.approx({"0": 1 - 347897 / 7558272, "50": 347897 / 7558272})
    assert (answer["median"], answer["upper_bonus"]) == (0, 0)
    assert "middle 80%" in yahtzee("distribution --open 1s,6s,chance").out


def test_simulate(yahtzee):
    answer = yahtzee("simulate --bot club --games 300 --seed 1 --json").json
    assert answer["games"] == sum(answer["histogram"].values()) == 300
    assert f"Mean ≈{answer['mean']:.2f}, ±" in yahtzee("simulate --bot club --games 300 --seed 1").out
    assert "too few games" in yahtzee("simulate --games 1").out


def test_a_copied_position_asks_about_that_position(yahtzee, rules):
    game = played(new(rules=rules), "club", 3).roll(frozenset())
    target = game.card.score + 30
    answer = yahtzee(advise_line(game.position, target).removeprefix("yahtzee ") + " --json").json
    assert answer["value"] == advise(game.position, target=target).value


def test_history_is_newest_first(yahtzee, store):
    whole = played(new("Ana,Ben"))
    for game in (whole, new("Cy")):
        games.save(store, Saved(game))
    newest, oldest = yahtzee("history --json").json
    assert (newest["finished"], oldest["finished"], newest["id"]) == (False, True, 2)
    assert [(p["name"], p["score"]) for p in oldest["players"]] == [
        ("Ana", whole.cards[0].score),
        ("Ben", whole.cards[1].score),
    ]
    assert "(unfinished) Cy 0" in yahtzee("history").out


def test_names_stay_text_in_csv_and_on_the_terminal(yahtzee, store):
    games.save(store, Saved(new('=1+1,007,a"b;c,\x1b[2J,Zoë')))
    rows = list(csv.DictReader(io.StringIO(yahtzee("history --csv").out.removeprefix("\ufeff"))))
    assert [row["name"] for row in rows] == ["'=1+1", "'007", 'a"b;c', "?[2J", "Zoë"]
    assert "\x1b" not in yahtzee("history").out + yahtzee("review").out + yahtzee("export").out


@pytest.mark.slow
def test_an_exported_game_gets_the_same_review_elsewhere(yahtzee, store, tmp_path, monkeypatch):
    games.save(store, Saved(played(new("Ana,bot:club"), "casual")))
    cache._memory.clear()  # Each review is a process of its own, which has no other card's tables at hand.
    here, path = yahtzee("review --json").json, tmp_path / "game.json"
    path.write_text(yahtzee("export").out)
    monkeypatch.setenv("YAHTZEE_HOME", str(tmp_path / "elsewhere"))
    cache._memory.clear()
    assert yahtzee("review", str(path), "--json").json == here
    for player in here["players"]:
        assert player["par"] + player["luck"] - player["mistakes"] == pytest.approx(player["score"])
    assert "the costliest first" in yahtzee("review", str(path)).out


def test_a_file_with_an_illegal_move_is_named_with_the_place(yahtzee, tmp_path):
    document, path = dump_game(played(new())), tmp_path / "game.json"
    document["events"].insert(0, {"score": "chance"})
    path.write_text(json.dumps(document))
    assert yahtzee("review", str(path)).refused("game.json: event 1 (turn 1 of 'Ana'): roll the dice")


def test_stats(yahtzee, store):
    game = played(new("Ana,Ben"), "casual")
    games.save(store, Saved(game))
    [record] = yahtzee("stats ana --json").json
    assert (record["unassisted"]["best"], record["assisted"]["games"]) == (game.cards[0].score, 0)
    assert not any(words in yahtzee("stats Ana").out for words in ("Are the dice fair?", "casual bot"))


def test_asking_does_not_load_textual_and_survives_an_ascii_terminal(warm_home, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    script = (
        "import sys, yahtzee_tui.cli as c; c.run(['advise', '11666']); assert 'textual' not in sys.modules"
    )
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    assert b"> Hold 6 6 6" in result.stdout
