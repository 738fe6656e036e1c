"""Longer journeys through several screens."""

import pytest

from advisor import Hold, Score, advise
from advisor.game.events import Rolled
from advisor.learn.review import review
from advisor.rules.dice import places
from tests.support.driving import playing
from tests.support.games import new, played, turn
from yahtzee_tui.store import deck, games, settings
from yahtzee_tui.store.history import list_games
from yahtzee_tui.store.saved import Saved
from yahtzee_tui.tui import page
from yahtzee_tui.tui.learn.drill import DrillScreen
from yahtzee_tui.tui.learn.puzzle import PuzzleScreen

pytestmark = pytest.mark.slow

SIXES = Rolled((6, 1, 6, 2, 6))


async def make(player, game, move):
    if isinstance(move, Hold):
        await player.press(*(str(at + 1) for at in places(game.dice, move.dice)), "space")
    else:
        while player.app.screen.view.cursor != move.box:
            await player.press("down")
        await player.press("enter")


async def test_set_up_checks_names_and_is_remembered(store):
    async with playing() as player:
        await player.press("n", "down", "right", "right", "down", *["right"] * 4, "down", "down", *"Zoë q")
        await player.press("down", *"zoë q", "enter")
        assert "Two players are called" in player.text
        await player.press("ctrl+u", "enter")
        assert "Player 2 needs a name" in player.text
        await player.press(*"Bn", "left", "left", "right", "e", "tab", "tab", "right", "right", "down")
        await player.press("shift+tab", "right", "right")
        await player.settle()
        assert "≈" in player.row("knows what")
        await player.click("Start")
        seats = [(seat.name, seat.bot or seat.advice) for seat in player.game.seats]
        assert seats == [("Zoë q", "full"), ("Ben", "coach"), ("Club", "club")]
        assert player.game.rules.name == "yatzy"
    async with playing() as player:
        assert "Continue" not in player.text
        await player.press("n")
        assert all(words in player.text for words in ("Zoë q", "A coach", "Bot: club", "Scandinavian Yatzy"))


async def test_a_choice_opens_as_a_list_for_the_mouse():
    async with playing() as player:
        await player.click("New game")
        await player.click("Rolled here")
        await player.click("Your own")
        await player.click("Start")
        assert player.game.setup.mode == "scorepad"
        await player.press("/")
        assert "type what" in player.prose


async def test_settings_take_effect_and_are_remembered(store):
    async with playing() as player:
        await player.press("s", "right", "down", "down", "down", "right")
        assert player.app.theme == "light"
    assert (settings.load(store).theme, settings.load(store).coach_threshold) == ("light", 2)


async def test_continue_is_the_game_that_was_just_left(store):
    for name in ("Ana", "Ben"):
        games.save(store, Saved(new(name).move(Hold(()))))
    async with playing(games.load(store, 1)) as player:
        await player.press("escape", "c")
        assert player.session.saved.id == 1


async def test_the_rules_show_every_box_before_the_joker():
    async with playing(size=(120, 40)) as player:
        await player.press("?")
        assert "Full house 3 + 2 alike: 25 points 6 6 6 1 1 25" in player.prose
        assert player.text.index("Chance") < player.text.index("joker")


async def test_the_help_and_the_palette_offer_the_screens_own_keys():
    async with playing(new(advice="full")) as player:
        await player.press("space", "enter", "?", "right")
        assert "u Undo the last box" in player.prose
        await player.press("?", ":", *"undo", "enter")
        assert (player.game.turns, player.game.rolls_left) == ((), 2)


@pytest.mark.parametrize("level", ["odds", "coach", "off"])
async def test_below_full_nothing_gives_the_answer_away_and_asking_is_a_hint(level):
    async with playing(new(advice=level).play(SIXES), (120, 40)) as player:
        assert ("%" in player.text) == (level == "odds")
        for key in ("0", "d", "right", "right"):
            await player.press(key)
            assert not any(sign in player.text for sign in ("▲", "Hold 6 6 6", "265.1", "costs"))
        await player.press(*["escape"] * (level == "odds"), "h")
        assert "▲ Hold 6 6 6" in player.text
        await player.press("a")
        assert "▲" not in player.text
        await player.press("a")
        assert [event.note.hint for event in player.game.events] == [False, True, True]


async def test_the_coach_stops_a_costly_move_and_the_first_try_is_graded(store):
    async with playing(new(advice="coach").play(SIXES)) as player:
        await player.press("space", "space")
        assert all(
            offer in player.inside("AdvicePanel") for offer in ("Think again", "Show me", "Play it anyway")
        )
        assert len(player.game.events) == 1
        assert games.load(store, 1).note.first_try == Hold(())
        await player.press("t", "1", "3", "5", "space")
        assert "Coach: that is better" in player.text
        await player.click_at(26, 12)
        await player.click("Play it anyway")
        first, second = review(player.game).players[0].decisions
        assert (first.cost, first.grade, second.move) == (0, "blunder", Score("large-straight"))


async def test_the_coach_explains_the_box_that_was_chosen():
    async with playing(new(advice="coach"), (120, 40)) as player:
        await player.press("space", "enter", "s")
        told = player.inside("AdvicePanel")
        assert "Three 6s are safe" in told
        assert "Three of a kind costs" in told
        await player.press("d", "right")
        assert "Three of a kind" in player.row("(yours)")


async def test_review_retry_and_then_the_drill(store):
    game = played(new().play(SIXES).move(Score("ones")))
    async with playing(game) as player:
        await player.press("v")
        await player.see("the costliest first")
        assert "1 in Ones" in player.row("Use every roll  ")
        assert "▼" in player.row("└┬")[:14]
        assert player.row("turn  1").strip("│ ").split()[-1] == "13"
        await player.press("enter")
        assert "▲" not in player.text
        await player.press("r", "1", "3", "5", "space")
        assert "Right!" in player.text
        await player.press("escape")
        assert "▲ Hold 6 6 6" in player.text
        await player.press("right")
        assert "turn 2 of 13" in player.text
        await player.press("escape", "r")
        assert "Retry" in player.inside("AdvicePanel")
        await player.press("escape", "escape", "escape", "escape", "p", "enter")
        await player.see("Your mistakes: 1 due")
        await player.press("enter")
        assert "Not the best" in player.text
        assert "costs" in player.text
    assert deck.due(store, "Ana")[1] == 0
    assert deck.due(store, "Ana", now=2**33)[1] == 1


async def test_a_newcomer_gets_fresh_drills_and_giving_up_makes_no_move_theirs():
    async with playing(first=lambda: DrillScreen("Ana", None, None)) as player:
        for _ in range(3):
            await player.until(lambda: isinstance(player.app.screen, PuzzleScreen))
            assert "▲" not in player.text
            puzzle = player.app.screen.puzzle
            await make(player, puzzle.game(), puzzle.advice().moves[0].move)
            assert "Right!" in player.text
            await player.press("n")
        await player.see("3 of 3 right")
        await player.press("h")
        assert "The answer" in player.text
        assert not player.app.screen.view.advice.yours
        await player.press("escape")
        assert "New game" in player.text


async def test_a_position_can_be_set_up_and_stays_out_of_the_records(store):
    async with playing() as player:
        await player.press("e", *"3 3 5 5 6", "down", "down", "down", "7", "enter")
        assert "No dice score 7 in Twos" in player.text
        await player.press("backspace", "6", "enter")
        assert (player.game.dice, player.game.card.upper) == ((3, 3, 5, 5, 6), 6)
        assert f"{advise(player.game.position).value:.1f}" in player.text
        await player.press("a")
        assert player.game.events
    assert list_games(store) == []


async def test_leaving_a_study_returns_to_its_game():
    async with playing(new(advice="full")) as player:
        await player.press("space", "2")
        table = player.text
        await player.press("e", "enter", "a", "a", "e", "enter", "escape")
        assert player.text == table


async def test_a_mixed_table_of_eight_to_the_rematch():
    seats = "Ana,bot:casual,Ben,bot:club,Cy,bot:perfect,bot:shark,bot:club"
    async with playing(played(new(seats, advice="full"), "club", 4)) as player:
        await player.press("space", "enter")
        assert "Ben's turn" in player.text
        await player.press("u")
        assert (player.game.seat.name, len(player.game.turns)) == ("Ana", 72)
        await player.press("tab")
        assert player.row("Total").strip("│ ").split()[1:] == [str(card.score) for card in player.game.cards]
        await player.press("escape")
        while not player.game.over:
            await player.press("a")
        await player.see("games won")
        winners = {player.game.seats[at].name for at in player.game.winners}
        await player.press("n")
        assert [seat.name for seat in player.game.seats][::7] == ["Casual", "Ana"]
        assert {name for name, wins in player.session.saved.tally.items() if wins} == winners


@pytest.mark.parametrize(("bots", "size"), [(2, (80, 24)), (7, (80, 24)), (7, (120, 40))])
async def test_bots_can_be_skipped_and_none_of_their_turns_goes_unseen(bots, size):
    async with playing(new("bot:club," * bots + "Ana"), size, bot_speed="slow") as player:
        assert "Club is playing" in player.text
        await player.press("s")
        assert (player.game.seat.name, player.game.dice) == ("Ana", ())
        for taken in player.game.turns:
            name = player.game.seats[taken.seat].name
            told = f"{taken.entry.points} in {taken.box.label}"
            assert any(name in row and told in row for row in player.rows)


async def test_a_game_left_during_a_bots_turn_resumes_to_the_same_end(store):
    async with playing(new("bot:perfect,Ana"), bot_speed="slow") as player:
        await player.until(lambda: player.game.dice)
    saved = games.latest_unfinished(store)
    assert saved.game.seat.bot
    async with playing(saved) as player:
        await player.see("Ana's turn")
        assert player.game.events == played(new("bot:perfect,Ana")).events[: len(player.game.events)]


async def test_real_dice_with_corrections():
    async with playing(new("Ana,Ben", mode="real-dice", advice="full")) as player:
        await player.press(*"3345", "backspace", "1")
        await player.click_at(45, 7)
        await player.press(*"33", "space", *"312")
        assert (player.game.position.dice, player.game.events[-1].kept) == ((1, 2, 3, 3, 3), (3, 3))
        await player.press(*"33356", "enter", *"66612", "a", *"66", "enter")
        assert [card.score for card in player.game.cards] == [20, 50]
        await player.press(*"uuuuu", *"33366", *"yyyy")
        assert [card.score for card in player.game.cards] == [21, 50]
        await player.press(*"123", "space", "enter")
        assert "Type all five" in player.text


async def test_tied_players_share_the_win():
    game = new("Ana,Ben")
    for box in game.rules.boxes:
        game = turn(turn(game, "12345", box.name), "12345", box.name)
    async with playing(game) as player:
        assert "Ana and Ben share the win" in player.text


async def test_the_daily_game_ends_beside_the_perfect_bot():
    async with playing() as player:
        await player.press("d", "l")
        assert "Advice stays off" in player.text
        perfect = played(player.game).card.score
        await player.press(*["space", "enter"] * 13, "c", *"Ana", "enter")
        assert f"Ana {player.game.card.score}, perfect bot {perfect}" in player.app.clipboard


async def test_a_long_history_can_be_followed_to_its_end(store):
    for _ in range(130):
        games.save(store, Saved(new().move(Hold(()))))
    async with playing() as player:
        await player.press("h", *["pagedown"] * 8, "enter")
        assert player.session.saved.id == 1


async def test_notices_go_once_they_are_stale(monkeypatch):
    monkeypatch.setattr(page, "_SECONDS_FOR_NEWS", 0.5)
    async with playing(played(new("bot:club,Ana"), "club", 2), bot_speed="slow") as player:
        await player.press("down")
        assert "A bot is playing" in player.text
        player.app.settings.bot_speed = "instant"
        await player.until(lambda: not player.game.seat.bot)
        assert "A bot is playing" not in player.text
        await player.press("w")
        await player.until(lambda: not player.table.query_one("#notice").display)
        assert player.table.view.goal.aim == "win"
