"""Whole games in which every seat acts on its own view alone, as a page in a browser would."""

from collections import Counter
from contextlib import closing
from dataclasses import replace
from random import Random
from typing import get_args

import msgspec
import pytest

from advisor import Hold
from advisor.game.game import Game
from advisor.game.seats import ADVICE_LEVELS, person
from advisor.progress import quiet
from tests.support.games import begun, new, played
from tests.support.sessions import ROLL, fill, run_jobs, sit
from yahtzee_tui.session import choices
from yahtzee_tui.session import commands as do
from yahtzee_tui.session.permissions import HOST
from yahtzee_tui.session.runner import Runner
from yahtzee_tui.view.model import Action, View

SECRET = "a seed that nobody may see"
MOVES = ("roll", "type_dice", "score", "write", "best_move", "play_anyway")


def command_for(action, view, session, rng):
    """Return a command that does an offered action, or None for an action that only opens something."""
    match action:
        case "roll":
            return do.Attempt(Hold(view.held_faces))
        case "hold":
            return do.HoldDice(view.held ^ {rng.randrange(len(view.dice))})
        case "score":
            return fill(rng.choice([row.box.name for row in view.rows if row.would_score is not None]))
        case "type_dice":
            return do.TypeDice(tuple(rng.choices(range(1, 7), k=view.faces_wanted)))
        case "write":
            box = rng.choice(
                [row.box.name for row in view.rows if row.is_in_turn and not view.has_dice] or [None]
            )
            option = box and choices.points_to_write(session, box).options[0]
            return box and do.Write(box, option.points, bool(option.yahtzee_bonus))
        case "set_goal":
            is_late = len(view.open_boxes) <= 2  # Earlier goals take long to solve.
            return do.SetGoal(rng.choice([view.seat.total + 20, "win"]) if is_late else None)
        case "set_level":
            return do.SetLevel(rng.choice([*ADVICE_LEVELS, "coach"]))
    return {
        "best_move": do.PlayAdvised(),
        "hint": do.TakeHelp(),
        "hide": do.HideAdvice(True),
        "unhide": do.HideAdvice(False),
        "think_again": do.ThinkAgain(),
        "play_anyway": do.PlayAnyway(),
        "skip_turn": do.Skip() if rng.random() < 0.1 else None,
        "undo": do.Undo() if rng.random() < 0.3 else None,
    }.get(action)


def check(view, seat):
    text = msgspec.json.encode(view)
    assert msgspec.json.decode(text, type=View) == view
    assert SECRET.encode() not in text
    if seat != view.mover:
        assert (view.advice, view.outlook, view.objection, view.goal.aim) == (None, (), (), None)
        assert (view.has_figures, view.seat.bonus.chance) == (False, "")
        assert not any(die.is_advised for die in view.dice)
        assert not view.actions & {*MOVES, "hold", "hint", "set_goal"}


@pytest.mark.parametrize("mode", ["seeded", "real-dice"])
def test_whole_games_by_the_actions_that_views_offer(store, mode):
    rng, done = Random(mode), Counter()
    setup = new("Ana,bot:casual,Ben", advice="coach", mode=mode).setup
    session = sit(store, Game.replay(replace(setup, seed=SECRET)))
    while not session.view().is_over:
        views = {seat: session.view(seat) for seat in (0, 2)}
        for seat, view in views.items():
            check(view, seat)
        offers = [(seat, action) for seat, view in views.items() for action in sorted(view.actions)]
        seat, action = rng.choices(offers, [4 if action in MOVES else 1 for _, action in offers])[0]
        if command := command_for(action, views[seat], session, rng):
            session.send(command, seat, confirmed=True)
            done[action] += 1
            done["a goal's advice"] += "chance" in "".join(session.view(seat).outlook)
            run_jobs(session, skipped=("chances",))
    assert session.game.finished
    rolling = "type_dice" if mode == "real-dice" else "roll"
    assert {rolling, "hold", "score", "hint", "best_move", "play_anyway", "undo", "a goal's advice"} <= set(
        +done
    )
    assert {"result", "review"} <= session.view(0).actions <= set(get_args(Action))


@pytest.mark.parametrize("seat", [0, 1])
def test_the_coach_a_hint_and_a_goal_serve_each_seat_and_no_other(store, seat):
    session, other = sit(store, played(new("Ana,Ben", advice="coach"), "club", 2)), 1 - seat
    if seat:
        session.send(do.Skip(), 0)
    session.send(ROLL, seat)
    session.send(do.SetGoal(session.view(seat).seat.total + 5), seat)
    session.send(do.SetGoal(None), seat)
    session.send(fill(min(session.view(seat).open_boxes, key=lambda box: box.name).name), seat)
    assert session.view(seat).objection
    assert "play_anyway" in session.view(seat).actions
    check(session.view(other), other)
    session.send(do.TakeHelp(), seat)
    assert session.view(seat).advice.yours
    session.send(do.SetGoal("win"), seat)
    run_jobs(session)
    assert session.view(seat).outlook[0].startswith("chance to win")
    check(session.view(other), other)


def test_the_coachs_word_on_a_box_goes_to_its_player_and_not_to_the_next(store):
    session = sit(store, begun("Ana,Ben", advice="coach"), fill("ones"), do.PlayAnyway())
    assert session.view(0).verdict == session.view(HOST).verdict != ""
    assert session.view(1).verdict == ""


def test_only_the_keeper_hears_of_trouble_with_saving(store):
    store.path.parent.mkdir(parents=True, exist_ok=True)
    store.path.write_text("not a database" * 100)
    session = sit(store, new("Ana,Ben"), ROLL)
    assert str(store.path.parent).encode() in msgspec.json.encode(session.view())
    assert str(store.path.parent).encode() not in msgspec.json.encode(session.view(0))


@pytest.mark.parametrize(
    ("command", "told"),
    [
        (do.Correct(0, "fives", 20), ["Ana now has Fives 20. Total 20."]),
        (do.MoveEntry(0, "fives", "chance"), ["Ana now has Fives open, Chance 15. Total 15."]),
        (do.HandOver(0, "fives", 1), ["Ana now has Fives open. Total 0.", "Ben now has Fives 15. Total 15."]),
        (do.Undo(), ["Took back Ana's Fives."]),
        (do.Rename(1, "Bo"), ["Ben is now Bo."]),
        (do.SetHandicap(1, 30), ["Ben has a head start of 30."]),
        (do.Leave(1, "club"), ["Ben has left, and the club bot plays the card on."]),
        (do.Join(person("Cy")), ["Cy joins, and plays until level with the others."]),
        (do.Skip(), ["Ben is skipped, and catches up later."]),
    ],
)
def test_every_seat_is_told_what_happened_in_the_same_words(store, command, told):
    session = sit(store, new("Ana,Ben", mode="scorepad"), do.Write("fives", 15))
    before = {viewer: session.view(viewer) for viewer in (HOST, 0, 1)}
    session.send(command)
    for viewer, view in before.items():
        assert [each.text for each in session.view(viewer).since(view)] == told


@pytest.mark.parametrize("solves_ahead", [True, False])
def test_the_runner_plays_bots_out_with_the_solves_that_they_need(store, solves_ahead):
    game = played(new("bot:shark,bot:club"), "club", 2)
    session, by_hand = sit(store, game), sit(store, game)
    run_jobs(by_hand)
    with closing(Runner(session, solves_ahead)) as runner:
        runner.update()
        while not session.view().is_over:
            if not solves_ahead and (solve := session.solve_for_the_move):
                runner.finish(solve, quiet)
            session.take_in(0.05)
    assert session.game.events == by_hand.game.events


def test_bots_wait_while_the_interface_says_so_and_hurry_when_asked(store):
    session, pause = sit(store, new("bot:casual,Ana")), None
    with closing(Runner(session, solves_ahead=False, bot_pause=lambda: pause)) as runner:
        runner.update()
        assert not session.inbox
        pause = 3600
        runner.update()
        assert not session.inbox
        runner.hurry_bots()
        while session.inbox:
            session.take_in()
    assert session.view().is_own_turn


def test_an_untouched_cursor_and_dice_left_held_are_no_choice(store):
    session = sit(store, new(advice="full", seed="202"))
    session.send(ROLL)
    session.send(do.HoldDice(frozenset({0, 1})))
    assert session.view().advice.yours
    session.send(do.Attempt(Hold(session.view().held_faces)))
    assert (session.view().held, session.view().advice.yours) == ({0, 1}, ())
    session.send(do.Attempt(Hold(())))
    untouched, advised = session.view(), session.view(cursor=session.view().advice.box)
    assert untouched.cursor != advised.cursor
    assert untouched.seat.bonus == advised.seat.bonus != session.view(cursor="sixes").seat.bonus
