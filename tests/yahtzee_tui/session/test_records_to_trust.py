"""Nothing is lost by an undo, no help goes unrecorded, and dice that were seen make a game practice."""

from dataclasses import replace

import pytest

from advisor import IllegalError, Score
from advisor.game.seats import person, read_players
from advisor.rules.rule_sets import YAHTZEE
from tests.support.games import new, played, turn
from tests.support.sessions import ROLL, fill, sit
from yahtzee_tui.session import choices, starting
from yahtzee_tui.session.commands import (
    Join,
    Leave,
    Rename,
    TakeHelp,
    TypeDice,
    Undo,
    Write,
)
from yahtzee_tui.session.permissions import UnconfirmedError
from yahtzee_tui.store import edits, games, grading, people, players, progress
from yahtzee_tui.store.history import list_games
from yahtzee_tui.store.saved import Saved
from yahtzee_tui.text.seats import player


def daily(store, players):
    return sit(store, starting.daily_game(store, YAHTZEE, read_players(players, "off")))


def score(session, box):
    session.send(ROLL)
    session.send(fill(box))
    return session


def test_later_turns_survive_a_correction_and_a_quit(plain, store):
    entries = "66612", "sixes", "11123", "ones", "22234", "twos", "33345", "threes"
    plain("play --real-dice", *entries, *["undo"] * 7, "66662")
    plain("resume", "sixes", *["redo"] * 6)
    assert games.latest(store).game.sheets[0].points == {"sixes": 24, "ones": 3, "twos": 6, "threes": 9}


def test_changes_of_seat_are_put_back_too(plain, store):
    plain("play --scorepad --players Ana,Ben", "ones 1", "join Cy", "leave Ben", "twos 2")
    game = games.latest(store).game
    plain("resume", *["undo"] * 4)
    plain("resume 1", *["redo"] * 4)
    assert games.latest(store).game == game


def test_a_result_does_not_vanish_by_accident(plain, store):
    sit(store, played(new(mode="real-dice"), "casual"))
    assert "This reopens the game" in plain("resume 1", "u", "q")
    assert list_games(store)[0].finished


def test_other_players_get_a_daily_game_of_their_own(store):
    first = score(daily(store, "Ana,Ben"), "ones")
    other = daily(store, "Ana,Cy")
    assert (other.saved.id, other.saved.practice) == (None, {0})
    assert daily(store, "ben,ana").saved.id == first.saved.id


def test_practice_is_for_whoever_may_have_seen_the_dice(store, yahtzee):
    score(daily(store, "Ana"), "ones")
    assert score(daily(store, "Ben,Ana"), "ones").saved.practice == {1}
    assert "Ana 0 (practice)" in yahtzee("history").out


def test_anyone_may_have_watched_the_bots(store):
    daily(store, "bot:casual").move_bot()
    assert daily(store, "Ana").saved.practice == {0}


def test_a_second_window_that_plays_ahead_makes_the_first_practice(store):
    first = score(daily(store, "Ana"), "ones")
    second = daily(store, "Ana")
    first.send(ROLL)
    score(second, "twos")
    assert not first.saved.repeated
    first.send(fill("twos"))
    assert [game.practice for game in list_games(store)] == [(0,), (0,)]


def test_deleting_or_renaming_does_not_unsee_dice_and_a_result_stays_a_first_attempt(store):
    first = daily(store, "Ana")
    first = sit(store, replace(first.saved, game=played(first.saved.game, "casual")))
    assert score(daily(store, "Ana"), "ones").saved.repeated
    first.send(Rename(0, "ANA"))
    assert not first.saved.repeated
    players.rename(store, "Ana", "Anna")
    edits.delete(store, [1, 2])
    assert daily(store, "Anna").saved.repeated


def test_typed_dice_are_counted_apart(store):
    game = new(mode="real-dice")
    for box in ("yahtzee", "sixes", *(box.name for box in (*YAHTZEE.lower, *YAHTZEE.upper))):
        game = turn(game, "66666", box) if box in game.card.open else game
    sit(store, game)
    grading.catch_up(store)
    [record] = progress.records(store)
    assert (record.unassisted.scores, record.typed.scores, sum(record.faces)) == ([], [game.card.score], 0)
    assert [people.personal_best(store, "Ana", YAHTZEE, typed) for typed in (False, True)] == [
        None,
        game.card.score,
    ]


def test_the_spread_is_help_with_the_move_that_is_then_taken_back(store):
    session = score(sit(store, new()), "ones")
    with pytest.raises(UnconfirmedError, match="counts as a hint"):
        session.send(TakeHelp("spread"))
    session.send(TakeHelp("spread"), confirmed=True)
    session.send(Undo(), confirmed=True)
    session.send(fill("sixes"))
    assert (session.saved.game.seat.assisted, session.saved.game.events[-1].note.hint) == (True, True)


def test_a_first_try_outlives_a_quit_between_two_undos(plain, store):
    plain("play --seed 1 --advice off", "", "ones", "undo")
    plain("resume", "twos", "undo", "sixes")
    assert games.latest(store).game.events[-1].note.first_try == Score("ones")


def test_a_hint_outlives_undo_and_redo(plain, store):
    plain("play --real-dice --advice off", "12666", "hint", "undo", "redo", "sixes")
    assert games.latest(store).game.events[-1].note.hint


@pytest.mark.parametrize("command", ["a", "h"])
def test_the_daily_game_asks_before_a_hint(plain, store, command):
    assert "marks your daily result" in plain("play --daily", "", command, "no")
    assert not games.latest(store).game.seat.assisted
    plain("resume", command, "yes")
    assert games.latest(store).game.seat.assisted


def test_after_a_third_roll_the_dice_decide_what_is_written(store):
    session = sit(store, new(mode="scorepad"))
    for _ in range(3):
        session.send(TypeDice((1, 2, 6, 6, 6)))
    assert [each.points for each in choices.points_to_write(session, "sixes").options] == [18]
    with pytest.raises(IllegalError, match="score 18 in Sixes, not 24"):
        session.send(Write("sixes", 24))


def test_a_rematch_seats_those_who_stayed_and_a_latecomer_takes_nobodys_mark(store):
    session = sit(store, starting.rematch(Saved(new("Ana,Ben", mode="scorepad"))))
    session.send(Join(person("Cy")))
    assert [player(session.saved.game, at).plain[0] for at in range(3)] == ["✚", "●", "■"]
    session.send(Leave(1, "club"))
    following = starting.rematch(session.saved).game
    assert ([seat.name for seat in following.seats], following.setup.mode) == (["Cy", "Ben"], "scorepad")
