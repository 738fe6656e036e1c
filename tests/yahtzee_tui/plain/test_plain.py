import re
import subprocess
import sys

from advisor.game.events import Rolled
from advisor.learn.review import review
from tests.support.games import new, played
from yahtzee_tui.store import games
from yahtzee_tui.store.saved import Saved


def test_a_whole_game_through_a_pipe(warm_home, store):
    command = [
        sys.executable,
        "-m",
        "yahtzee_tui",
        "play",
        "--plain",
        "--seed",
        "1",
        "--players",
        "Ana,bot:perfect",
    ]
    result = subprocess.run(command, input=b"a\n" * 60, capture_output=True, check=True)
    assert games.latest(store).game.events == played(new("Ana,Ben")).events
    assert b"Game over" in result.stdout
    assert result.stdout.isascii()
    assert b"\x1b" not in result.stdout


def test_end_of_input_saves_and_the_game_resumes(plain, store):
    assert "Saved" in plain("play --seed 1", "", " HOLD 6, 6 ,6", "Three of a Kind")
    assert "Turn 2 of 13" in plain("resume", "undo", "6s")
    assert list(games.latest(store).game.sheets[0].points) == ["sixes"]


def test_every_report_is_plain_text(plain):
    reports = "help", "card", "cards", "odds", "moves", "why", "chances", "position", "win", "points"
    text = plain("play --seed 1 --players Ana,Ben", "", *reports)
    assert text.isascii()
    assert all(
        words in text for words in ("Advice: Hold 6 6 6", "121/1296", "Where the turn ends", "Ben: 43.9%")
    )


def test_one_can_play_to_win_from_the_first_roll_and_the_chances_are_the_advices(plain):
    text = plain("play --seed 1 --players Ana,Ben", "", "win", "chances")
    assert "To win now, points later" in text
    assert re.search(r"Chance to win (\S+%)", text)[1] == re.search(r"Ana: (\S+%)", text)[1]


def test_the_rules_and_the_tables_keys_for_goals(plain):
    text = plain("play --seed 1 --rules crag --players Ana,Ben --advice off", "rules", "t 150", "w")
    assert text.isascii()
    assert all(words in text for words in ("Odd straight", "Playing for 150+", "Playing to win"))


def test_a_goal_is_what_the_reasons_speak_of(plain, store):
    game = played(new(advice="full"), "club", 2).play(Rolled((1, 2, 3, 4, 6)))
    games.save(store, Saved(game))
    text = plain("resume", f"target {game.card.score + 25}", "why", "spread")
    assert f"Chance for {game.card.score + 25}+" in text
    assert "for playing on for points" in text
    assert "From the start of this turn" in text


def test_mistakes_are_explained_and_change_nothing(plain, store):
    text = plain("play --seed 1 --advice off", "sixes", "", "hold", "33", "7", "frolic", "moves", "x" * 500)
    causes = (
        "Roll the dice",
        "Say which faces",
        "do not include 3 3",
        "not a face",
        "neither a box",
        "type hint",
        "at most 200",
    )
    assert all(cause in text for cause in causes)
    assert len(games.latest(store).game.events) == 1


def test_the_coach(plain, store):
    assert "Coach: Score Ones: 0 gives up" in plain("play --seed 1 --advice coach", "", "ones", "play")
    assert games.latest(store).game.sheets[0].points == {"ones": 0}


def test_real_dice(plain, store):
    text = plain(
        "play --real-dice --advice off", "12666", "hold 66", "undo", "hold none", "34666", "a", "61", "6s"
    )
    game = games.latest(store).game
    assert "Holding 6 6 6. Faces rolled" in text
    assert (game.card.score, review(game).players[0].decisions[0].grade) == (24, "blunder")


def test_the_last_real_dice_entry_can_be_corrected(plain, store):
    entries = [line for box in new().rules.boxes for line in ("12346", box.name)]
    plain("play --real-dice --advice off", *entries, "undo", "undo", "66665", "chance")
    assert games.latest(store).game.sheets[0].points["chance"] == 29
