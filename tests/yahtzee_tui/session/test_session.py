"""Whole games through a session, with no interface."""

from contextlib import suppress
from random import Random

import pytest

from advisor import AdvisorError, Hold, IllegalError, Score
from advisor.game.game import Game
from advisor.game.seats import ADVICE_LEVELS, Seat, person
from advisor.learn.review import review
from advisor.progress import quiet
from advisor.rules.rule_sets import read_rules
from advisor.solver.points import points_table
from tests.support.games import begun, new, played, written
from tests.support.sessions import ROLL, fill, run_jobs, sit
from yahtzee_tui.session import commands as do
from yahtzee_tui.session.permissions import HOST, BotsTurnError, UnconfirmedError
from yahtzee_tui.session.result import GameResult
from yahtzee_tui.session.solves import SolvingError
from yahtzee_tui.store import games, progress


def test_a_whole_game_in_which_each_seat_plays_what_its_own_view_advises(store, rules):
    session = sit(store, new("Ana,bot:perfect,Ben", rules, advice="full"))
    while not session.game.over:
        while session.bot_is_due:
            session.move_bot()
        seat = session.game.to_move
        view = session.view(seat)
        hold = Hold(tuple(sorted(die.face for die in view.dice if die.is_advised)))
        session.send(do.Attempt(Score(view.advice.box) if view.advice and view.advice.box else hold), seat)
    expected = played(new("A,B,C", rules))
    assert session.game.sheets == games.load(store, 1).game.sheets == expected.sheets
    GameResult(session).review(quiet)
    assert [each.lost for each in review(session.game).players] == [0, 0, 0]
    assert progress.records(store, "Ben")[0].assisted.lost == [0]


def percentage(text):
    return float(text.strip("<>≈%"))


def test_the_last_turns_against_a_shark_with_every_job_run(store):
    session = sit(store, played(new("Ana,bot:shark", advice="full"), "club", 2), do.SetGoal("win"))
    while not session.game.over:
        run_jobs(session)
        view = session.view()
        if not view.is_over:
            chance = view.outlook[0].removeprefix("chance to win: ")
            assert view.seat.win_chance.style == ""
            assert percentage(view.seat.win_chance.text) == pytest.approx(percentage(chance), abs=1)
            session.send(do.PlayAdvised())
    assert all(event.note.goal == "win" for event in session.game.events[-1:])


def _any_command(rng, game):
    seat, (box, other) = rng.randrange(-1, 4), (rng.choice(game.rules.boxes).name for _ in range(2))
    faces = tuple(rng.randint(1, 6) for _ in range(rng.choice((5, 5, 2, 7))))
    moves = [do.Attempt(move) for move in game.position.moves()] or [ROLL]
    return rng.choice(
        [
            *rng.choices(moves, k=8),
            *[do.TypeDice(faces), do.Write(box, rng.choice((0, 0, 12, 25)))] * 3,
            do.HoldDice(frozenset(rng.sample(range(6), 2))),
            *(do.PlayAnyway(), do.ThinkAgain(), do.PlayAdvised(), do.TakeHelp(), do.Undo(), do.Redo()),
            *(
                do.SetLevel(rng.choice(ADVICE_LEVELS)),
                do.Correct(seat, box, 0),
                do.MoveEntry(seat, box, other),
            ),
            do.Rename(seat, rng.choice(("Ana", "Zed", ""))),
            rng.choice(
                (do.Leave(seat), do.Leave(seat, "casual"), do.Join(person("Di")), do.Join(Seat("", "club")))
            ),
        ]
    )


@pytest.mark.parametrize("mode", ["ordinary", "daily", "real-dice", "scorepad"])
def test_any_command_from_anyone_is_saved_or_changes_nothing(store, mode):
    rng, done = Random(mode), set()
    session = sit(store, new("Ana,Ben,bot:casual", mode=mode, advice="off" if mode == "daily" else "coach"))
    for _ in range(250):
        before = session.saved
        command, sender = _any_command(rng, before.game), rng.choice((HOST, HOST, HOST, 0, 1))
        try:
            session.send(command, sender, confirmed=True)
            done.add(type(command))
        except AdvisorError:
            assert session.saved is before
        if session.bot_is_due:
            session.move_bot()
        if (saved := session.saved).id and saved is not before:
            assert games.load(store, saved.id) == saved
            assert Game.replay(saved.game.setup, saved.game.events).sheets == saved.game.sheets
    assert len(done) >= 8
    assert len(session.saved.game.turns) >= 5


@pytest.mark.parametrize(
    ("sender", "command", "cause"),
    [
        (0, ROLL, "not your turn"),
        (0, do.SetLevel("full"), "not your turn"),
        (1, do.Undo(), "only the host"),
        (1, do.Rename(0, "Zed"), "only the host"),
        (1, do.Leave(0), "only the host"),
        (1, do.Join(person("Cy")), "only the host"),
        (1, do.End(), "only the host"),
        (1, do.TypeDice((6,) * 5), "the program rolls"),
        (1, do.Write("yahtzee", 50), "roll the dice"),
        (HOST, do.Leave(-1), "nobody has that seat"),
    ],
)
def test_a_seat_acts_only_for_itself(store, sender, command, cause):
    session = sit(store, begun("Ana,Ben"), fill("ones"))
    with pytest.raises(IllegalError, match=cause):
        session.send(command, sender, confirmed=True)


def test_a_seat_can_take_back_its_own_box_and_change_its_own_name(store):
    session = sit(store, begun("Ana,Ben"), fill("ones"))
    session.send(do.Rename(1, "Zed"), 1)
    session.send(do.Undo(), 0)
    assert session.game == begun("Ana,Zed")


def test_nobody_moves_for_a_bot_and_no_bot_for_a_person(store):
    session = sit(store, begun("Ana,bot:club"))
    with pytest.raises(IllegalError, match="no bot"):
        session.move_bot()
    session.send(fill("ones"))
    for sender in (HOST, 1):
        with pytest.raises(BotsTurnError):
            session.send(ROLL, sender)


def test_a_view_is_frozen_and_holds_only_what_its_viewer_may_see(store):
    session = sit(store, begun("Ana,Ben", advice="full"), do.SetGoal(10))
    mine, theirs = session.view(0), session.view(1)
    assert (bool(mine.advice), mine.goal.aim, theirs.advice, theirs.goal.aim) == (True, 10, None, None)
    assert [die.face for die in theirs.dice] == [die.face for die in mine.dice]
    with pytest.raises(AttributeError, match="immutable"):
        mine.level = "off"
    session.send(do.SetLevel("odds"))
    assert (mine.level, session.view(0).level, session.view(0).advice) == ("full", "odds", None)


@pytest.mark.parametrize("command", [do.PlayAdvised(), do.TakeHelp("study"), do.TakeHelp("spread")])
def test_a_key_that_would_mark_the_game_as_assisted_asks_first_and_only_once(store, command):
    session = sit(store, begun())
    with pytest.raises(UnconfirmedError, match="marks your game as assisted"):
        session.send(command)
    assert session.saved.game == begun()
    session.send(command, confirmed=True)
    session.send(do.PlayAdvised())
    assert session.saved.game.seats[0].assisted


def test_watchers_hear_of_every_change(store):
    session, seen = sit(store, new("Ana,bot:casual")), []
    session.watch(lambda: seen.append(len(session.game.events)))
    with suppress(IllegalError):
        session.send(fill("ones"))
    session.send(ROLL)
    session.send(fill("ones"))
    session.move_bot()
    assert seen == [1, 2, 3]


def test_what_rests_on_a_solve_waits_for_it(store, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(points_table, "ready", lambda _: False)
        session, robot = sit(store, begun(advice="coach")), sit(store, begun("bot:perfect"))
    with pytest.raises(SolvingError) as waiting:
        session.send(fill("ones"))
    assert (waiting.value.brief, session.solves, robot.bot_is_due) == (True, (waiting.value.solve,), False)
    run_jobs(session)
    session.send(fill("ones"))
    assert "in Ones gives up" in session.view().prompt.paragraphs[0][0].text
    run_jobs(robot)
    assert robot.game.finished


def test_a_long_solve_begins_only_when_someone_wants_it_and_no_move_waits(store):
    session = sit(store, begun(rules=read_rules("maxi-yatzy")))
    assert session.solves == ()
    with pytest.raises(SolvingError) as waiting:
        session.send(do.TakeHelp())
    assert (waiting.value.brief, session.solves) == (False, (waiting.value.solve,))
    session.send(do.SetLevel("coach"))
    session.send(fill("ones"))
    assert (len(session.game.turns), session.solves) == (1, (waiting.value.solve,))


def test_a_plan_goes_on_through_other_turns_and_is_dropped_with_its_goal(store):
    def plans():
        return [solve for solve in session.solves if solve.purpose == "plan"]

    session = sit(store, begun("Ana,Ben"), do.SetGoal(300))
    [solve] = plans()
    for command in (do.Attempt(Hold(())), fill("ones"), ROLL, fill("ones")):
        session.send(command)
        assert plans() == [solve]
    session.send(do.SetGoal(None))
    assert plans() == []


def test_a_hold_that_was_stated_goes_with_its_player(store):
    session = sit(store, written(new("Ana,Ben", mode="real-dice")), do.TypeDice((1, 2, 3, 4, 6)), ROLL)
    assert session.view().is_hold_stated
    session.send(do.Leave(0, "casual"))
    while session.bot_is_due:
        session.move_bot()
    assert not session.view().is_hold_stated
