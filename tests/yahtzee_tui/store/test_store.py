import sqlite3
import time
from contextlib import closing
from dataclasses import replace
from datetime import date
from pathlib import Path
from random import Random

import pytest

from advisor import Hold, Score
from advisor.game.record import read_game
from advisor.game.seats import read_players
from advisor.learn.drills import skill_puzzle
from advisor.rules.rule_sets import YAHTZEE
from tests.support.games import all_but, begun, new, played, study
from tests.support.sessions import ROLL, fill, sit, sql
from yahtzee_tui.session import starting
from yahtzee_tui.session.commands import (
    HoldDice,
    SetGoal,
    TakeHelp,
    Undo,
)
from yahtzee_tui.store import deck, games, grading, people, settings
from yahtzee_tui.store.history import list_games
from yahtzee_tui.store.progress import RECENT, Record, records
from yahtzee_tui.store.saved import Saved
from yahtzee_tui.text.seats import player

FORMATS = Path(__file__).parent / "formats"


def test_resuming_gives_the_same_dice_holds_and_next_roll(store):
    session = sit(store, new())
    session.send(ROLL)
    session.send(HoldDice(frozenset({1, 4})))
    resumed = sit(store, games.latest_unfinished(store))
    assert (resumed.saved.game, resumed.saved.game.dice, resumed.saved.held) == (
        session.saved.game,
        session.saved.game.dice,
        {1, 4},
    )
    assert (
        resumed.saved.game.roll(resumed.saved.held).dice == session.saved.game.roll(session.saved.held).dice
    )


def test_no_game_is_kept_until_its_first_roll(store):
    session = sit(store, new())
    session.send(SetGoal(250))
    session.close()
    assert list_games(store) == []
    session.send(ROLL)
    assert games.latest_unfinished(store).goals == {0: 250}


def test_the_game_that_was_last_sat_down_to_is_the_one_to_continue(store):
    first = sit(store, begun("Ana"))
    sit(store, begun("Ben"))
    sit(store, games.load(store, 1))
    assert games.latest_unfinished(store).id == 1
    first.send(fill("ones"))
    assert first.saved.id == 1


def test_a_player_alone_has_the_name_last_used_alone(store):
    settings.change(store, settings.Settings(), players=[["Mum", "full"], ["Dad", "off"]])
    sit(store, begun("Mum,Dad"))
    assert starting.own_name(store) == "Player"
    for players in ("bot:club,Ana", "Mum,Dad"):
        sit(store, begun(players))
    assert starting.own_name(store) == "Ana"


def test_finishing_twice_is_one_entry(store):
    session = sit(store, played(new()))
    grading.catch_up(store)
    session.send(Undo(), confirmed=True)
    session.send(fill(session.saved.game.card.open_boxes[0].name))
    grading.catch_up(store)
    assert [game.finished for game in list_games(store)] == [True]
    assert len(records(store)[0].unassisted.lost) == 1


def test_a_study_does_not_hide_the_game_it_was_taken_from(store):
    game = sit(store, begun()).saved.game
    sit(store, study(all_but("chance"), (1, 2, 3, 4, 5)))
    assert games.latest_unfinished(store).game == game


@pytest.mark.parametrize(("undos", "first_try"), [(1, None), (2, Score("ones"))])
def test_without_advice_one_undo_is_free_but_comparing_boxes_is_graded(store, undos, first_try):
    session = sit(store, new("Ana,Ben").move(Hold(())))
    for box in ("ones", "twos")[:undos]:
        session.send(fill(box))
        session.send(Undo(), confirmed=True)
    session.send(fill("sixes"))
    assert session.saved.game.events[-1].note.first_try == first_try


def test_players_keep_their_marks_through_rematches(store):
    saved = Saved(new("Ana,Ben,Cy"))
    for _ in range(4):
        game = games.load(store, sit(store, saved.game.move(Hold(()))).saved.id).game
        marks = {seat.name: player(game, at).plain[0] for at, seat in enumerate(game.seats)}
        assert marks == {"Ana": "●", "Ben": "✚", "Cy": "■"}
        saved = starting.rematch(saved)


def test_reading_creates_nothing(store, home):
    assert (list_games(store), records(store), home.exists()) == ([], [], False)


def test_names_stay_text_in_sql(store):
    name = "x'); DROP TABLE games;--"
    game = sit(store, played(new(name))).saved.game
    assert people.personal_best(store, name, game.rules) == game.card.score


def test_settings_are_remembered(store):
    settings.change(store, settings.Settings(), theme="light", coach_threshold=2.0)
    assert settings.load(store) == settings.Settings(theme="light", coach_threshold=2.0)


def test_assisted_games_are_kept_apart_and_studies_stay_out(store):
    hinted = sit(store, new().move(Hold(())))
    hinted.send(TakeHelp())
    for game in (
        new(seed="7"),
        new(advice="odds"),
        new(mode="seeded"),
        hinted.saved.game,
        study(all_but("chance")),
    ):
        sit(store, played(game, "casual"))
    grading.catch_up(store)
    [record] = records(store, "ANA")
    assert (len(record.unassisted.scores), len(record.assisted.scores)) == (1, 3)
    assert sum(record.unassisted.themes.values()) == pytest.approx(record.unassisted.lost[0])
    assert len(list_games(store)) == 5


def test_head_to_head_and_fairness_count_what_happened(store):
    game = played(new("Ana,bot:club"))
    sit(store, game)
    grading.catch_up(store)
    [record] = records(store)
    assert record.unassisted.rivals == {"Club": {"won" if game.winners == (0,) else "lost": 1}}
    rolls = [event for before, event in game.steps() if not before.to_move and hasattr(event, "kept")]
    assert sum(record.faces) == sum(5 - len(roll.kept) for roll in rolls)


def test_themes_add_up_over_all_games_and_skills_are_the_recent_ones(store):
    game = played(new("Ana"), "casual")
    for _ in range(RECENT + 1):
        games.save(store, Saved(game))
    figures = "lost = game, own_lost = game, themes = json_object('give-up', game)"
    figures += ", habits = json_object('early-chance', game)"
    sql(store, f"UPDATE seats SET practice = 0, {figures}, faces = '[1, 2, 3, 4, 5, 6]'")
    [record] = records(store)
    assert record.unassisted.themes == {"give-up": sum(range(1, RECENT + 2))}
    assert [game.by_skill for game in record.own_games[-RECENT:]] == [
        {"early-chance": lost} for lost in range(2, RECENT + 2)
    ]
    assert record.faces == [1, 2, 3, 4, 5, 6]


def test_the_fairness_test_matches_the_chi_squared_table():
    # These counts have a statistic of 11.08, and 11.07 is the 5% point.
    assert Record("", "", faces=[123, 77, 105, 95, 100, 100]).chance_of_such_uneven_dice == pytest.approx(
        0.05, abs=1e-3
    )


def test_one_dates_dice_are_pinned(store):
    game = starting.daily_game(store, YAHTZEE, read_players("A,B", "full"), date(2027, 1, 1)).game
    first = game.move(Hold(()))
    assert (first.dice, first.move(Hold(())).dice, first.move(Score("ones")).move(Hold(())).dice) == (
        (3, 1, 4, 5, 6),
        (5, 2, 6, 2, 5),
        (3, 5, 2, 4, 4),
    )
    assert {seat.advice for seat in game.seats} == {"off"}


def test_only_the_first_daily_attempt_counts(store):
    def attempt(name):
        session = sit(store, starting.daily_game(store, YAHTZEE, read_players(name, "off")))
        if not session.saved.game.dice:
            session.send(ROLL)
        return session

    first = attempt("Ana")
    assert attempt("ana").saved.game.events == first.saved.game.events
    finished = games.save(store, replace(first.saved, game=played(first.saved.game)))
    assert (finished.repeated, attempt("Ana").saved.repeated, attempt("Ben").saved.repeated) == (
        False,
        True,
        False,
    )


def test_a_mistake_comes_back_until_it_is_learned(store):
    game = new().roll(frozenset(), fallen=(6,) * 5).move(Score("ones"))
    sit(store, played(game))
    grading.catch_up(store)
    puzzle, count = deck.due(store, "Ana")
    assert (count, puzzle.tempting, deck.due(store, "Ben")) == (1, Score("ones"), (None, 0))
    now, waits = time.time(), []
    for right in (False, True, True, True):
        returns = deck.answered(store, "Ana", puzzle, right, now)
        assert (deck.due(store, "Ana", now=returns - 1)[0], deck.due(store, "Ana", now=returns)[0]) == (
            None,
            puzzle,
        )
        now, waits = returns, [*waits, round((returns - now) / 86_400)]
    assert waits == sorted(waits)
    assert (waits[0], waits[-1] > 10) == (4, True)


def test_a_fresh_puzzle_joins_the_deck_only_if_it_is_missed(store):
    puzzle = skill_puzzle(YAHTZEE, "the-race", Random(1))
    assert deck.answered(store, "Ana", puzzle, True) is None
    assert deck.due(store, "Ana", now=deck.answered(store, "Ana", puzzle, False)) == (puzzle, 1)


def test_a_version_1_database_and_export_still_open(store, home):
    home.mkdir()
    with closing(sqlite3.connect(store.path)) as db:
        db.executescript((FORMATS / "database-1.sql").read_text(encoding="utf-8"))
    finished, unfinished = games.load(store, 1), games.load(store, 2)
    assert finished.game == read_game((FORMATS / "game-1.json").read_bytes())
    assert [card.score for card in finished.game.cards] == [
        score for _, score, _ in list_games(store)[1].players
    ]
    assert (unfinished.held, unfinished.goals, unfinished.note.hint, unfinished.tally) == (
        {0, 2},
        {0: 250},
        True,
        {"Zoë": 1},
    )
    assert (settings.load(store).theme, records(store)[0].name) == ("light", "Zoë")
    puzzle, _ = deck.due(store, "Zoë", now=2**33)
    assert deck.answered(store, "Zoë", puzzle, True, 2**33) > 2**33
