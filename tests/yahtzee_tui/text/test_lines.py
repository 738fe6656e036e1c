"""Laying out styled text, and what becomes of its roles."""

import subprocess
import sys

import pytest
from rich.text import Span, Text

from yahtzee_tui.text.lines import columns, first_fitting, left, muted, wrap
from yahtzee_tui.tui.widgets.content import as_text, themed
from yahtzee_tui.view.model import key_offer

SENTENCE = "Hold 2 3 4 5 and roll again, or hold 6 6 for Sixes."


@pytest.mark.parametrize("width", range(7, len(SENTENCE) + 1))
def test_wrapping_never_parts_two_dice(width):
    lines = [line.plain for line in wrap(SENTENCE, width)]
    assert " ".join(lines) == SENTENCE
    assert max(map(len, lines)) <= width
    assert all(any(dice in line for line in lines) for dice in ("2 3 4 5", "6 6"))


def test_a_key_stays_with_what_it_does():
    lines = wrap(Text("You took 12. ") + as_text(*key_offer("u", "Undo", "undo")), 15)
    assert [line.plain for line in lines] == ["You took 12.", "u\N{NO-BREAK SPACE}Undo"]


def test_a_table_keeps_its_roles_and_takes_no_markup():
    rows = [("[red]李[/]", Text.styled("7", "bold seat1")), (":smile:", "12")]
    lines = columns(("Name", "score"), rows, "<>")
    assert [line.plain for line in lines] == ["Name        score", "[red]李[/]      7", ":smile:        12"]
    assert lines[1].spans == [Span(15, 16, "bold seat1")]
    assert (themed(lines[1]).plain, themed(lines[1]).spans) == (lines[1].plain, [(15, 16, "bold $seat1")])


def test_a_column_with_a_width_wraps_within_it():
    lines = columns((), [("Dice", "with 1 2 3 held", "x")], "<<<", gap=1, widths=(5, 8, 0))
    assert [line.plain.rstrip() for line in lines] == ["Dice  with     x", "      1 2 3", "      held"]


def test_laying_out_leaves_the_text_as_it_was():
    text = muted("hold 3 3 and roll")
    assert left(text, 6).plain == "hold …"
    wrap(text, 5), columns((), [[text]], "<")
    assert text == muted("hold 3 3 and roll")


def test_the_last_wording_is_taken_if_none_fits():
    assert [first_fitting(width, ["three", "two", "no"]) for width in (5, 4, 1)] == ["three", "two", "no"]


def test_no_command_waits_for_rich_before_it_has_lines_to_print():
    commands = "advise, distribution, history, odds, pocket, review, rules, simulate, stats"
    program = f"import sys; from yahtzee_tui.cli import {commands}; sys.exit('rich' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0
