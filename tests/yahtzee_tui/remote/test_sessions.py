"""A host's session and its guests', with no interface."""

from contextlib import ExitStack, closing

import pytest

from advisor import Hold, IllegalError, Score
from advisor.bots.players import bot_move
from advisor.learn.review import review
from tests.support.games import SHORT, new, played
from tests.support.homes import agree
from tests.support.sessions import ROLL, run_jobs
from tests.support.tables import Relay, lobby, seat_guest, until
from yahtzee_tui.remote.host import HostSession
from yahtzee_tui.remote.protocol import RefusedError
from yahtzee_tui.session import commands as do
from yahtzee_tui.store import Store, games, grading, league
from yahtzee_tui.store.history import list_games
from yahtzee_tui.store.saved import Saved
from yahtzee_tui.store.settings import Settings


@pytest.fixture
def opened():
    with ExitStack() as stack:
        yield lambda session: stack.enter_context(closing(session))


@pytest.fixture
def host(store, opened):
    return opened(HostSession(store, lobby(), Settings()))


@pytest.fixture
def ben(host, tmp_path, opened):
    return opened(seat_guest(host, tmp_path / "ben"))


def play(host, *guests, turns=99):
    """Each keyboard plays as the casual bot would."""
    last = len(host.saved.game.turns) + turns
    while not host.saved.game.over and len(host.saved.game.turns) < last:
        agree(host, *guests)
        mover = next(each for each in (host, *guests) if not each.view().is_elsewhere)
        if mover.view().is_bots_turn:
            run_jobs(host)
        else:
            mover.send(do.Attempt(bot_move("casual", mover.saved.game.position)))
        agree(host, *guests)


def test_everyone_watches_the_dice_and_a_hold_waits_for_nobody(host, ben):
    host.send(ROLL)
    host.send(do.HoldDice(frozenset({1, 2})))
    until(lambda: ben.view().held == {1, 2}, ben)
    assert (ben.game.dice, ben.view().is_elsewhere, ben.view().advice) == (
        host.game.dice,
        True,
        None,
    )
    with pytest.raises(IllegalError, match="Ana's turn"):
        ben.send(ROLL)
    play(host, ben, turns=1)
    with pytest.raises(IllegalError, match="Ben's turn"):
        host.send(ROLL)
    ben.send(ROLL)
    agree(host, ben)
    ben.send(do.HoldDice(frozenset({4})))
    assert (ben.view().held, ben.is_waiting) == ({4}, False)
    until(lambda: host.view().held == {4}, host)


def test_a_guest_has_their_own_advice_and_their_first_try_is_on_both_records(host, ben):
    play(host, ben, turns=1)
    ben.send(do.SetLevel("coach"))
    agree(host, ben)
    ben.send(ROLL)
    agree(host, ben)
    worst = Score(
        min(
            ben.saved.game.card.entries(ben.saved.game.dice).items(),
            key=lambda each: (each[1].points, each[0] != "large-straight"),
        )[0]
    )
    ben.send(do.Attempt(worst))
    assert ben.rules.box(worst.box).label in ben.view().objection[0]
    assert (host.view().objection, host.view().level) == ((), "off")
    ben.send(do.TakeHelp())
    ben.send(do.PlayAdvised())
    agree(host, ben)
    for game in (host.saved.game, ben.saved.game):
        [decision] = review(game).players[1].decisions
        assert (decision.tried, decision.hint, decision.cost, game.seats[1].assisted) == (
            worst,
            True,
            0,
            True,
        )


def test_a_game_counts_in_both_leagues_and_a_rematch_needs_no_new_link(host, ben, store):
    for _ in range(2):
        play(host, ben)
        until(lambda: not host.saved.awaiting_the_result, host)
        with pytest.raises(IllegalError, match="the game is over"):
            host.send(do.Undo(), confirmed=True)
        assert host.rematch() is None
        agree(host, ben)
    ours, theirs = ([result.places for result in league.results(each)] for each in (store, ben.store))
    assert (
        ours == theirs,
        [[name for name, *_ in each.players] for each in list_games(ben.store)[::-1]],
    ) == (
        True,
        [["Ana", "Ben"], ["Ben", "Ana"]],
    )
    assert not any(game.practice for game in list_games(ben.store))


def test_a_guest_who_missed_the_end_gets_it_even_after_a_rematch(host, tmp_path, opened):
    ben = seat_guest(host, tmp_path / "ben")
    play(host, ben, turns=25)
    ben.send(ROLL)
    agree(host, ben)
    ben.send(do.Attempt(Score(ben.saved.game.card.open_boxes[0].name)))
    until(lambda: host.saved.game.over, host)
    ben.close()
    finished = host.saved.game
    assert games.to_resume(host.store).awaiting_the_result == [1]
    host.rematch()
    ben = opened(seat_guest(host, tmp_path / "ben"))
    agree(host, ben)
    assert games.load(ben.store, 1).game == finished


def test_a_move_that_was_cut_off_is_made_once(host, tmp_path, opened):
    with Relay(host.hosting.port) as relay:
        ben = opened(seat_guest(host, tmp_path / "ben", link=relay.link(host.presence.invitation)))
        play(host, ben, turns=1)
        for has_arrived in (True, False):
            events = len(host.saved.game.events)
            if not has_arrived:
                relay.cut()
            ben.send(ROLL)
            if has_arrived:
                until(lambda events=events: len(host.saved.game.events) > events, host)
                relay.cut()
            agree(host, ben)
            until(lambda: not (ben.presence.trouble or host.presence.away), host, ben)
            assert len(host.saved.game.events) == events + 1


def test_the_host_skips_an_absent_guest_gives_the_seat_to_a_bot_and_back(host, tmp_path, opened):
    ben = seat_guest(host, tmp_path / "ben")
    play(host, ben, turns=1)
    ben.send(ROLL)
    agree(host, ben)
    dice = ben.saved.game.dice
    ben.close()
    until(lambda: host.presence.away == {1}, host)
    host.send(do.Skip())
    play(host, turns=1)
    host.send(do.Leave(1, "club"))
    assert host.saved.game.dice == dice
    run_jobs(host)
    ben = opened(seat_guest(host, tmp_path / "ben"))
    host.send(do.Join(host.saved.game.setup.seats[1]))
    play(host, ben)
    assert (ben.saved.game.finished, ben.saved.game.left) == (True, {})


def test_a_guest_whose_card_a_bot_played_out_still_gets_the_result(host, tmp_path, opened):
    ben = seat_guest(host, tmp_path / "ben")
    play(host, ben, turns=2)
    ben.close()
    host.send(do.Leave(1, "casual"))
    play(host)
    host.close()
    host = opened(HostSession(host.store, games.to_resume(host.store), Settings()))
    ben = opened(seat_guest(host, tmp_path / "ben"))
    until(lambda: not host.saved.awaiting_the_result, host, ben)
    assert (games.latest(ben.store).game, games.to_resume(host.store)) == (host.saved.game, None)


def test_a_seat_keeps_its_name_on_another_device(host, tmp_path, opened):
    ben = seat_guest(host, tmp_path / "ben")
    with pytest.raises(IllegalError, match="Ben is still connected"):
        host.invite(1)
    ben.close()
    until(lambda: host.presence.away, host)
    host.invite(1)
    assert opened(seat_guest(host, tmp_path / "phone", None)).saved.game.seats[1].name == "Ben"


def test_a_guest_who_is_removed_stays_out_and_a_latecomer_needs_a_seat(host, ben, tmp_path, opened):
    with pytest.raises(RefusedError, match="every seat is taken"):
        seat_guest(host, tmp_path / "cy", "Cy")
    host.invite()
    with pytest.raises(RefusedError, match="two players are called 'Ana'"):
        seat_guest(host, tmp_path / "cy", "ana")
    opened(seat_guest(host, tmp_path / "cy", "Cy"))
    host.remove(1)
    until(lambda: ben.presence.is_shut_out, host, ben)
    host.invite()
    with pytest.raises(RefusedError, match="removed you"):
        seat_guest(host, tmp_path / "ben")
    assert (host.saved.game.playing, host.saved.game.seats[2].name) == ((0, 2, 3), "Cy")


def test_default_names_are_nobodys_on_the_other_machine(store, tmp_path, opened):
    host = opened(HostSession(store, lobby("Player"), Settings()))
    guest = opened(seat_guest(host, tmp_path / "other", None))
    assert [seat.name for seat in guest.saved.game.seats] == ["Player (friend)", "Guest 1"]


def test_a_guest_in_the_hosts_own_home_makes_no_second_game(host, home, opened):
    guest = opened(seat_guest(host, home))
    play(host, guest, turns=2)
    assert len(list_games(Store())) == 1


def test_a_lobby_waits_for_its_start_and_one_that_nobody_came_to_is_forgotten(store, tmp_path, opened):
    host = HostSession(store, lobby(guests=0), Settings())
    with pytest.raises(IllegalError, match="nobody has joined"):
        host.start()
    with pytest.raises(IllegalError, match="open in another window"):
        HostSession(store, host.saved, Settings())
    host.close()
    assert not list_games(store)
    host = opened(HostSession(store, lobby(guests=2), Settings()))
    opened(seat_guest(host, tmp_path / "ben"))
    with pytest.raises(IllegalError, match="not started"):
        host.send(do.Attempt(Hold(())))
    host.start()
    assert [seat.name for seat in host.saved.game.seats] == ["Ana", "Ben"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("join http://127.0.0.1:7463/1234 --plain", "not a whole invitation"),
        ("host --plain --url dice.example", "not an address"),
        ("host --plain --players A,B,C,D,E,F,G --guests 2", "1 to 8 players"),
    ],
)
def test_bad_input_is_named(yahtzee, words, cause):
    assert yahtzee(words).refused(cause)


def test_a_table_that_is_closed_says_what_to_try(host, yahtzee):
    link = host.presence.invitation
    host.close()
    assert yahtzee(f"join {link} --plain").refused("ask the host to open it")


def test_a_guest_who_is_skipped_in_the_middle_of_a_turn_goes_on_from_there(host, tmp_path, opened):
    ben = seat_guest(host, tmp_path / "ben")
    play(host, ben, turns=1)
    for _ in range(3):
        ben.send(ROLL)
        agree(host, ben)
    dice = ben.game.dice
    ben.close()
    until(lambda: host.presence.away == {1}, host)
    host.send(do.Skip())
    play(host, turns=1)
    ben = opened(seat_guest(host, tmp_path / "ben"))
    assert (ben.game.to_move, ben.game.dice, ben.game.rolls_left) == (1, dice, 0)
    play(host, ben)
    [_, bens] = review(ben.game).players
    assert bens.par + bens.luck - bens.mistakes == pytest.approx(bens.score)


@pytest.mark.parametrize("is_connected", [True, False])
def test_a_guest_who_is_removed_has_nothing_to_continue(host, tmp_path, is_connected):
    with closing(seat_guest(host, tmp_path / "ben")) as ben:
        play(host, ben, turns=1)
        if is_connected:
            host.remove(1)
            until(lambda: ben.presence.is_shut_out, host, ben)
    if not is_connected:
        host.remove(1)
        with pytest.raises(RefusedError, match="removed you"):
            seat_guest(host, tmp_path / "ben")
    assert games.to_resume(ben.store) is None


def test_the_hosts_export_has_no_seed_until_the_game_is_over(host, ben, yahtzee):
    play(host, ben, turns=1)
    assert host.game.setup.seed not in yahtzee("export").out
    play(host, ben)
    assert host.game.setup.seed in yahtzee("export").out


def test_with_real_dice_a_guest_writes_tells_their_dice_and_corrects_only_their_own_card(
    store, tmp_path, opened
):
    host = opened(HostSession(store, lobby(rules=SHORT, mode="scorepad"), Settings()))
    ben = opened(seat_guest(host, tmp_path / "ben"))
    with pytest.raises(IllegalError, match="only the host"):
        ben.send(do.WriteFor(0, "chance", 3))
    for sender, command in (
        (ben, do.WriteFor(1, "chance", 12)),
        (host, do.Write("chance", 10)),
        (host, do.Write("fives", 5)),
        (ben, do.TypeDice((6, 6, 1))),
        (ben, do.Attempt(Hold((6, 6)))),
        (ben, do.TypeDice((6,))),
        (ben, do.Attempt(Score("sixes"))),
        (ben, do.Correct(1, "chance", 13)),
        (host, do.WriteFor(1, "fives", 10)),
        (host, do.Write("sixes", 6)),
        (host, do.Correct(1, "fives", 15)),
    ):
        sender.send(command)
        agree(host, ben)
    for each in (store, ben.store):
        assert [card.score for card in games.latest(each).game.cards] == [21, 46]
        assert len(league.results(each)) == 1


def test_a_guests_chances_to_win_take_nothing_from_their_own_history(store, tmp_path, opened):
    host = opened(HostSession(store, lobby(rules=SHORT, advice="odds"), Settings()))
    home = Store(tmp_path / "ben" / "yahtzee.db")
    for seed in "123":
        games.save(home, Saved(played(new("Ben", host.rules, seed), "casual")))
    grading.catch_up(home)
    ben = opened(seat_guest(host, tmp_path / "ben"))
    play(host, ben, turns=2)
    agree(host, ben)
    for session in (host, ben):
        run_jobs(session)
    here, there = ([seat.win_chance for seat in session.view().seats] for session in (host, ben))
    assert here == there
    assert "≈" in str(here)
