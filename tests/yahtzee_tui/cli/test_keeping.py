"""Importing, deleting, renaming and filtering games."""

import io
import sys

import numpy as np
import pytest

from advisor import Score
from advisor.game.events import Ended
from advisor.learn import boxes
from tests.advisor.paper.test_cards import BY_BOX, BY_CARD
from tests.support.games import begun, new, played, written
from tests.support.sessions import sit
from tests.yahtzee_tui.store.test_store import FORMATS
from yahtzee_tui.session import starting
from yahtzee_tui.session.commands import Correct
from yahtzee_tui.store import deck, games, grading, people, progress, settings
from yahtzee_tui.store.history import list_games


@pytest.fixture
def importing(yahtzee, tmp_path):
    def run(text, *options):
        path = tmp_path / "cards.csv"
        path.write_text(text, encoding="utf-8")
        return yahtzee("import", str(path), *options)

    return run


def blundered(store, name, seed="1"):
    """A finished game that gives one drill, the same whatever the seed."""
    sit(store, played(new(name, seed=seed).roll(frozenset(), fallen=(6,) * 5).move(Score("ones"))))
    grading.catch_up(store)


def test_importing_twice_adds_nothing_even_in_another_shape_or_after_changes(importing, yahtzee, store):
    assert importing(BY_BOX, "--json").json["added"] == [1, 2]
    yahtzee("rename Ana Anna")
    sit(store, games.load(store, 1)).send(Correct(0, "chance", 30))
    again = importing(BY_CARD, "--json").json
    assert [again[key] for key in ("added", "updated", "known", "skipped", "remarks")] == [[], [], 2, [], []]
    assert importing(yahtzee("export 1").out, "--json").json["added"] == []
    assert "2024-12-24 12:00  (paper) Anna 296 won" in yahtzee("history").out


def test_nothing_is_half_imported_unless_that_is_asked_for(importing, store):
    text = BY_CARD.replace(",40,50,", ",41,50,")
    assert importing(text).refused("row 2, 'Ana': no dice score 41 in Large straight")
    assert not store.path.exists()
    result = importing(text.replace(",229", ",230"), "--skip-bad")
    assert result.out.endswith("Imported 1 game, as game 1; 1 skipped.\n")
    assert "written as '230', but the boxes make 229" in result.err


def test_a_friends_game_of_either_format_is_imported_once_and_is_not_yours_to_continue(yahtzee, store):
    sit(store, begun("Me"))
    for name, added in (("game-1.json", [2]), ("game-2.json", [3]), ("game-1.json", [])):
        assert yahtzee("import", str(FORMATS / name), "--json").json["added"] == added
    assert (games.latest(store).id, starting.own_name(store), people.names(store)[0]) == (1, "Me", "Me")
    assert [game["id"] for game in yahtzee("history --player ZOË --json").json] == [2]


def test_your_own_export_is_known(importing, yahtzee, store):
    sit(store, begun())
    assert "Imported 0 games" in importing(yahtzee("export").out).out


def test_paper_cards_show_their_boxes_beside_best_plays(importing, yahtzee, monkeypatch):
    monkeypatch.setattr(boxes, "best_means", lambda rules, progress: np.linspace(2, 0.5, 15))
    importing(BY_BOX)
    cards = yahtzee("stats Ana --json").json[0]["cards"]
    assert (cards["boxes"]["ones"], cards["upper_bonus"]) == (
        {"mean": 1.5, "error": 0.5, "best": 2},
        {"mean": 1, "error": 0, "best": 0.5},
    )
    assert "The upper bonus came in 2 of 2" in yahtzee("stats Ana").out


def test_a_game_that_was_ended_early_says_so_and_spoils_no_average(yahtzee, store):
    sit(store, written(new(mode="scorepad"), ("chance", 20)).play(Ended()))
    [game] = yahtzee("history --json").json
    assert (game["finished"], game["ended_early"], yahtzee("stats --json").json) == (False, True, [])
    assert "ended early" in yahtzee("history").out
    assert games.latest_unfinished(store) is None


def test_statistics_and_drills_follow_a_deletion(yahtzee, store):
    for seed in "12":
        blundered(store, "Ana", seed)
    assert yahtzee("delete 1").refused("--yes")
    assert yahtzee("delete 1 7 --yes").refused("no game 7")
    assert yahtzee("delete 1 --yes").out == "Deleted 1 game.\n"
    assert (len(progress.records(store)[0].unassisted.scores), deck.due(store, "Ana")[1]) == (1, 1)
    yahtzee("delete 2 --yes")
    assert (progress.records(store), deck.due(store, "Ana")[1]) == ([], 0)


@pytest.mark.parametrize(("answer", "left"), [("y", 0), ("", 1)])
def test_on_a_terminal_deleting_asks(yahtzee, store, monkeypatch, answer, left):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    sit(store, begun())
    monkeypatch.setattr(sys, "stdin", Terminal(f"{answer}\n"))
    assert "Ana 0\nDelete 1 game for good?" in yahtzee("delete 1").err
    assert len(list_games(store)) == left


def test_merging_joins_games_and_drills(yahtzee, store):
    blundered(store, "Ana", "1")
    blundered(store, "Anna", "2")
    settings.change(store, settings.Settings(), players=[["ana", "full"]])
    assert yahtzee("rename ana Anna").refused("--yes")
    assert yahtzee("rename ana Anna --yes").out == "ana is now Anna, in 1 game.\n"
    [record] = progress.records(store)
    assert (record.name, len(record.unassisted.scores), games.load(store, 1).game.seat.name) == (
        "Anna",
        2,
        "Anna",
    )
    assert settings.load(store).players == [["Anna", "full"]]
    yahtzee("delete 2 --yes")
    assert [deck.due(store, name)[1] for name in ("Ana", "Anna")] == [0, 1]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Ana", "ben", "both played in game 1"),
        ("Cy", "Di", "nobody called 'Cy'"),
        ("Ana", " ", "needs a name"),
    ],
)
def test_a_renaming_that_cannot_be_is_refused(yahtzee, store, old, new, cause):
    sit(store, begun("Ana,Ben"))
    assert yahtzee("rename", old, new, "--yes").refused(cause)


def test_a_name_that_is_not_text_is_not_called_damage(yahtzee, store):
    sit(store, begun())
    assert yahtzee("stats", "Jos\udce9").refused("is not text")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows takes any name after ~ for a user")
def test_a_home_of_nobodys_gets_one_line(yahtzee, monkeypatch):
    monkeypatch.setenv("YAHTZEE_HOME", "~nosuchuser/x")
    assert yahtzee("history").refused("YAHTZEE_HOME")


def test_a_closed_output_gets_one_line(yahtzee, monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    assert yahtzee("odds yahtzee").refused("standard output is closed")
