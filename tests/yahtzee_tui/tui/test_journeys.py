"""Longer journeys through several pages."""

import pytest

from advisor import Hold, Score, advise
from advisor.game.game import Rolled
from advisor.learn.review import review
from advisor.rules.dice import places
from tests.support.driving import playing
from tests.support.games import new, played, turn
from yahtzee_tui.screens.drill import DrillPage
from yahtzee_tui.screens.puzzle import PuzzlePage
from yahtzee_tui.store import deck, games, settings
from yahtzee_tui.store.games import Saved

SIXES = Rolled((6, 1, 6, 2, 6))


async def make(player, game, move):
    if isinstance(move, Hold):
        await player.press(*(str(at + 1) for at in places(game.dice, move.dice)), "space")
    else:
        await player.click(f" {game.rules.box(move.box).label}  ")


async def test_set_up_checks_names_and_is_remembered(store):
    async with playing() as player:
        await player.press(
            "n", "right", "right", "down", "left", "down", "down", *"Zoë q", "down", *"zoë q", "enter"
        )
        assert "Two players are called" in player.text
        await player.press("ctrl+u", "enter")
        assert "Player 2 needs a name" in player.text
        await player.press(*"Ben", "right", "right", "down", "left", "left", "left")
        await player.settle()
        assert "≈" in player.row("knows what")
        await player.press("enter")
        seats = [(seat.name, seat.bot or seat.advice) for seat in player.game.seats]
        assert (seats, player.game.rules.name) == (
            [("Zoë q", "full"), ("Ben", "coach"), ("Club", "club")],
            "yatzy",
        )
    async with playing() as player:
        assert "Continue" not in player.text
        await player.press("n")
        assert all(words in player.text for words in ("Zoë q", "a coach", "club bot", "Scandinavian Yatzy"))


async def test_settings_take_effect_and_are_remembered(store):
    async with playing() as player:
        await player.press("s", "right", "down", "down", "down", "right")
        assert player.app.palette == "light"
    assert (settings.load(store).theme, settings.load(store).coach_threshold) == ("light", 2)


@pytest.mark.parametrize("level", ["odds", "coach", "off"])
async def test_below_full_nothing_gives_the_answer_away_and_asking_is_a_hint(level):
    async with playing(new(advice=level).play(SIXES), (120, 40)) as player:
        assert ("%" in player.text) == (level == "odds")
        for key in ("0", "d", "right", "right"):
            await player.press(key)
            assert not any(sign in player.text for sign in ("►", "keep", "Hold 6 6 6", "265.1", "beats"))
        await player.press(*["escape"] * (level == "odds"), "h")
        assert "► Hold 6 6 6" in player.text
        await player.press("a")
        assert "►" not in player.text
        await player.press("a")
        assert [event.note.hint for event in player.game.events] == [False, True, True]


async def test_the_coach_stops_a_costly_move_and_the_first_try_is_graded(store):
    async with playing(new(advice="coach").play(SIXES)) as player:
        await player.press("space", "space")
        assert all(offer in player.text for offer in ("Think again", "Show me", "Play it anyway"))
        assert len(player.game.events) == 1
        assert games.load(store, 1).note.first_try == Hold(())
        await player.press("t", "1", "3", "5", "space")
        assert "Coach: the best move" in player.text
        await player.click("Large straight")
        await player.click("Play it anyway")
        await player.press("space")
        await player.click("Yahtzee  ")
        await player.press("s")
        assert "►" in player.text
        first, second = review(player.game).players[0].decisions
        assert (first.cost, first.grade, second.move) == (0, "blunder", Score("large-straight"))


async def test_review_retry_and_then_the_drill(store):
    game = played(new().play(SIXES).move(Score("ones")))
    async with playing(game) as player:
        await player.settle()
        await player.press("v")
        await player.see("Costliest mistakes")
        assert "blunder" in player.row("▸")
        await player.press("enter")
        assert "►" not in player.text
        await player.press("r", "1", "3", "5", "space")
        assert "Right!" in player.text
        await player.press("escape")
        assert "► Hold 6 6 6" in player.text
        await player.press("right")
        assert "Turn 2 of 13" in player.text
        await player.press("escape", "escape", "escape", "p", "enter")
        await player.see("From your deck: 1 due")
        await player.press("enter")
        assert "Not the best" in player.text
        assert "beats" in player.text
    assert deck.due(store, "Ana")[1] == 0
    assert deck.due(store, "Ana", now=2**33)[1] == 1


async def test_a_newcomer_gets_fresh_drills():
    async with playing(first=lambda host: DrillPage(host, "Ana", None, None)) as player:
        for _ in range(4):
            await player.until(lambda: isinstance(player.app.page, PuzzlePage))
            assert "►" not in player.text
            puzzle = player.app.page.puzzle
            await make(player, puzzle.game(), puzzle.advice().moves[0].move)
            assert "Right!" in player.text
            await player.press("n")
        await player.see("4 of 4 right")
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
    assert games.history(store) == []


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
        await player.see("Ben, your turn")
        assert "Casual scored" in player.text
        await player.press("u")
        assert (player.game.seat.name, len(player.game.turns)) == ("Ana", 72)
        await player.press("tab")
        assert player.row("Total").split()[1:] == [str(card.score) for card in player.game.cards]
        await player.press("escape")
        while not player.game.over:
            await player.press("a")
        await player.see("played best")
        winners = {player.game.seats[at].name for at in player.game.winners}
        await player.press("n")
        assert [seat.name for seat in player.game.seats][::7] == ["Casual", "Ana"]
        assert {name for name, wins in player.session.saved.tally.items() if wins} == winners


async def test_bots_play_at_a_pace_and_can_be_skipped():
    async with playing(new("bot:club,bot:casual,Ana"), bot_speed="slow") as player:
        assert "Club is playing" in player.text
        await player.press("s")
        assert (player.game.seat.name, player.game.dice) == ("Ana", ())
        assert "Club scored" in player.text
        assert "Casual scored" in player.text


async def test_a_game_left_during_a_bots_turn_resumes_to_the_same_end(store):
    async with playing(new("bot:perfect,Ana"), bot_speed="fast") as player:
        await player.until(lambda: player.game.dice)
    saved = games.latest_unfinished(store)
    assert saved.game.seat.bot
    async with playing(saved) as player:
        await player.see("Ana, your turn")
        assert player.game.events == played(new("bot:perfect,Ana")).events[: len(player.game.events)]


async def test_real_dice_with_corrections():
    async with playing(new("Ana,Ben", mode="real-dice", advice="full")) as player:
        await player.press(*"3345", "backspace", *"16", *"33", "space", *"312")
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
        await player.press(*["space", "enter"] * 13, "c")
        assert f"Player {player.game.card.score}, perfect bot {perfect}" in player.app.clipboard


@pytest.mark.parametrize(
    "keys",
    [
        "",
        "n",
        "p",
        "e",
        "s",
        "h",
        "g",
        "h enter",
        "h enter enter",
        "c",
        "c ?",
        "c ? right",
        "c ? left",
        "c t",
        "c d",
        "c d left",
        "c d right right",
        "c g",
        "c tab",
        "c ctrl+p",
    ],
)
async def test_every_page_is_whole_at_80_by_24(store, keys):
    for game in (
        played(new("Ana,Ben", advice="full"), "club", 4).move(Hold(())),
        played(new("Ana,Ben"), "casual"),
    ):
        games.save(store, Saved(game))
    async with playing() as player:
        await player.press(*keys.split())
        await player.settle()
        assert len(player.app.page.draw(80, 23)) <= 23
        assert "…" not in player.text
        assert player.rows[-1].strip()
