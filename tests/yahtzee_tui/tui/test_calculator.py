import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from advisor import AdvisorError
from advisor.progress import quiet
from advisor.rules.rule_sets import RULES, YAHTZEE
from tests.support.driving import playing
from yahtzee_tui.text import calculation, plots
from yahtzee_tui.text.calculation import CalculatorFields
from yahtzee_tui.text.lines import width_of


async def answer(player, *keys):
    await player.press(*keys)
    await player.settle()
    return player.inside("ReportReader")


@pytest.mark.parametrize("size", [(80, 24), (60, 20)])
async def test_it_opens_from_the_menu_on_examples(size):
    async with playing(size=size) as player:
        first = await answer(player, "o")
        assert "347897/7558272 = 4.60%" in first
        assert "▸3" in first
        assert "960 of the 7776 ways" in await answer(player, "down")
        await answer(player, "pagedown")
        await player.see("14 hands, 960 of 7776 ways")
        await player.press("escape")
        assert "New game" in player.text


@pytest.mark.slow
async def test_typing_answers_and_an_example_does_not_lose_it():
    async with playing() as player:
        slip = await answer(player, "o", *"[/] or ful house")
        assert "'[/]' is not a pattern or a box" in slip
        assert "Type a pattern" in await answer(player, "ctrl+u")
        own = await answer(player, *"66", "tab", "2", "tab", "2", "tab", *"16")
        assert "Within 2 rolls from 1 6, holding 6 (best) 11/36" in own
        assert "do not include 5" in await answer(player, "enter", "5")
        await player.press("backspace")
        await player.click("Exactly three alike")
        assert "2344475/3779136" in await answer(player)
        assert await answer(player, "up", "up", "up") == own


async def test_enter_takes_the_suggestion_and_otherwise_moves_on():
    async with playing(size=(60, 20)) as player:
        assert "Press Enter for sum=7" in await answer(player, "o", "7")
        assert "A sum of exactly 7, or at least two 6s" in await answer(player, "enter", *"|66")
        assert "of two dice" in await answer(player, "ctrl+u", *"20", "enter", "enter", "2")


@pytest.mark.parametrize(
    ("typed", "field"),
    [
        (CalculatorFields("AA in one roll"), "Rolls field."),
        (CalculatorFields("AA from 12345"), "Hand field."),
    ],
)
def test_a_refusal_names_a_field_and_no_option(typed, field):
    with pytest.raises(AdvisorError) as refusal:
        calculation.calculate(typed, YAHTZEE, quiet)
    assert str(calculation.refusal(refusal.value, typed.pattern, 200)[-1]).endswith(field)


@pytest.mark.parametrize("name", RULES)
def test_the_keys_box_is_one_of_the_rules(name):
    assert RULES[name].find_box(str(calculation.legend(RULES[name], 26)[0]).replace("any box", ""))


async def test_a_slow_answer_gives_way_to_the_next_question():
    async with playing() as player:
        last = await answer(player, "o", "tab", "8", "tab", *"200", "backspace", "backspace")
        assert "Within 2 rolls of eight dice" in last


@pytest.mark.parametrize(
    "typed",
    [
        CalculatorFields("sum=28", "8", "30"),
        CalculatorFields("AAAAA", "", "200"),
        CalculatorFields("any", "1", "1"),
        CalculatorFields("sum<2"),
    ],
)
def test_the_report_keeps_within_its_width(typed):
    found = calculation.calculate(typed, YAHTZEE, quiet)
    for width in (45, 80):
        assert max(len(str(row).rstrip()) for row in calculation.report(found, width, 16)) <= width


@pytest.mark.parametrize("lit", [1, 3, 19, 20, 39, 40, 41, 199, 200])
def test_the_plot_always_shows_the_rolls_asked_about(lit):
    lines = plots.growth([1 - 0.9**rolls for rolls in range(1, max(lit, 42) + 1)], lit, 44, 45, 5)
    assert f"▸{lit}" in str(lines[-1])
    assert [span.style for span in lines[-2].spans].count("accent") == 1
    assert max(map(width_of, lines)) <= 45


def field(*usual):
    return st.sampled_from(usual) | st.text(max_size=6)


@settings(max_examples=60)
@given(
    st.builds(
        CalculatorFields,
        field("AA", "sum<4 or 66", "not any", "(run2", "fh"),
        field("", "1", "2", " 3", "²", "9"),
        field("", "1", "4", "0", "-1"),
        field("", "16", "6", "7"),
        field("", "6", "none"),
    )
)
def test_whatever_is_typed_gives_an_answer_or_a_clean_error(typed):
    try:
        lines = calculation.report(calculation.calculate(typed, YAHTZEE, quiet), 45, 16)
    except AdvisorError as error:
        lines = calculation.refusal(error, typed.pattern, 45)
    text = "".join(map(str, lines))
    assert text
    assert text.isprintable()
