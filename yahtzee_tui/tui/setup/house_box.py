"""A form for one box of a house rule set, which shows it back with example dice and its chance."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.widgets import Input, Select, Static

from advisor import MalformedError
from advisor.advice.words import percent
from advisor.errors import quoted
from advisor.odds.events import HandEvent, read_event
from advisor.odds.question import OddsQuestion, StartingDice
from advisor.rules.boxes import Box
from advisor.rules.dice import spaced
from advisor.rules.document import FIRST_ROLL_POINTS, MAX_NAME, check_can_be_made, read_payment
from advisor.rules.patterns.pattern import ANYTHING, Pattern, Run, Shape
from advisor.rules.patterns.words import describe
from advisor.rules.rule_sets import Rules
from advisor.rules.spelling import slug, spelling_key
from advisor.rules.values import readable, whole_number

from ...text.boxes import box_pays, example
from ...text.lines import muted, wrap
from ...text.names import sentence
from ..form import Fields, Form
from ..widgets.fields import Choice, TextField, field
from ..widgets.report import Report

_USUAL_NEEDS: dict[Pattern, str] = {
    Shape((2,)): "A pair",
    Shape((2, 2)): "Two pairs",
    Shape((2, 2, 2)): "Three pairs",
    Shape((3,)): "Three of a kind",
    Shape((4,)): "Four of a kind",
    Shape((5,)): "Five of a kind",
    Shape((6,)): "Six of a kind",
    Shape((3, 2)): "Full house",
    Run(3): "Three in a row",
    Run(4): "Four in a row",
    Run(5): "Five in a row",
    Run(6): "Six in a row",
    ANYTHING: "Any dice",
}
_OWN_WORDS = "Something else…"


def typed_number(text: str, called: str, allowed: range) -> int:
    """Return the number in a field, where an empty one stands for 0."""
    text = text.strip()
    number = 0 if text.casefold() in ("", "none") else whole_number(text)
    if number is None or number not in allowed:
        wrong = f", not {quoted(text)}" if text else ""
        raise MalformedError(f"{called} is a number from {allowed[0]} to {allowed[-1]:,}{wrong}")
    return number


def _in_everyday_words(needs: Pattern, rules: Rules) -> str:
    """Return words that are read back as this pattern, or else the pattern's own form."""
    words = describe(needs, rules.dice)
    with suppress(MalformedError):
        if read_event(words, rules).pattern == needs:
            return words
    return str(needs)


def _preview(box: Box, rules: Rules, width: int) -> list[Text]:
    """Return how the box was understood: in words, with an example, and with its chance."""
    event = HandEvent.of(box.made_by(rules.dice), rules.dice)
    chance = OddsQuestion(event, rules.rolls, StartingDice()).answer.chance
    matching, rest = example(box, rules)
    dice = Text.assemble((spaced(matching), "bold"), muted(f" {spaced(rest)}" if rest else ""))
    lines = [
        Text(f"{box.label} takes {event.words}, and pays {box_pays(box, 'the sum of all the dice')}."),
        Text.assemble("For example, ", dice, f" scores {box.points(matching + rest)}."),
        Text.assemble("A turn that goes for it makes it ", (percent(chance), "bold accent"), " of the time."),
    ]
    return [row for line in lines for row in wrap(line, width)]


class BoxDialog(Form[Box]):
    """The form that changes a lower box, or adds one. `others` are the boxes whose names are taken."""

    def __init__(self, rules: Rules, others: Sequence[Box], box: Box | None = None) -> None:
        super().__init__()
        self.heading = "Change a box" if box else "Add a box"
        self._rules, self._others, self._opened = rules, others, box
        self._usual = {
            words: needs
            for needs, words in _USUAL_NEEDS.items()
            if HandEvent.of(needs, rules.dice).is_possible
        }
        picked = _USUAL_NEEDS.get(box.needs, _OWN_WORDS) if box else next(iter(self._usual))
        self._name_field = TextField(box.label if box else "")
        self._needs: Choice[str] = Choice({words: words for words in (*self._usual, _OWN_WORDS)}, picked)
        own_words = _in_everyday_words(box.needs, rules) if box and picked == _OWN_WORDS else ""
        self._words = TextField(own_words, "such as: all odd, two sixes, sum over 24")
        self._pays = TextField(str(box.pays) if box else "sum", id="pays").add_class("-short")
        self._first_roll = TextField(str(box.first_roll or "") if box else "", "none").add_class("-short")

    def compose_body(self) -> ComposeResult:
        with Fields():
            yield field("Name", self._name_field)
            yield field("Needs", self._needs)
            yield field("In words", self._words)
            yield field(
                "Pays", self._pays, Static("such as 25, sum, sum+20, 30-sum, matching", classes="-hint")
            )
            further = Static("more, if it comes on the first roll", classes="-hint")
            yield field("Extra", self._first_roll, further, classes="-last")
            yield Report()
        yield self.submit_button("Done")

    def on_mount(self) -> None:
        self._show_back()
        if self._opened:
            self._pays.focus()

    @on(Select.Changed)
    def _ask_for_words(self) -> None:
        self._show_back()
        if self._needs.has_focus_within and self._needs.chosen == _OWN_WORDS:
            self.set_focus(self._words)

    @on(Input.Changed)
    def _show_back(self) -> None:
        is_typed = self._needs.chosen == _OWN_WORDS
        self._words.query_ancestor(".field").display = is_typed
        words = self._words.value.strip()
        name_from_words = words.capitalize() if len(words) <= MAX_NAME else ""
        self._name_field.placeholder = name_from_words if is_typed else self._needs.chosen
        report = self.query_one(Report)
        try:
            report.writer = partial(_preview, self._unnamed_box(), self._rules)
        except MalformedError as error:
            report.writer = partial(wrap, Text.styled(sentence(error), "bad"))

    def _pattern(self) -> Pattern:
        if self._needs.chosen != _OWN_WORDS:
            return self._usual[self._needs.chosen]
        if not self._words.value.strip():
            raise MalformedError("say what dice the box needs")
        event = read_event(self._words.value, self._rules)
        if event.lone_digits:
            face = event.lone_digits[0]
            raise MalformedError(f"say how many {face}s it needs, as in 'a {face}' or 'three {face}s'")
        if not event.is_possible:
            raise MalformedError(event.why_impossible)
        return event.pattern

    def _unnamed_box(self) -> Box:
        needs, pays = self._pattern(), read_payment(self._pays.value, self._rules.dice)
        first_roll = typed_number(self._first_roll.value, "the extra", FIRST_ROLL_POINTS)
        box = Box("", self._name_field.value.strip() or "This box", needs, pays, first_roll=first_roll)
        check_can_be_made(box, self._rules)
        return box

    def action_submit(self) -> None:
        box, opened = self._unnamed_box(), self._opened
        label = readable(self._name_field.value.strip() or self._name_field.placeholder, "the name", MAX_NAME)
        if not label:
            raise MalformedError("give the box a name")
        name = slug(label)
        if any(spelling_key(other.name) == spelling_key(name) for other in self._others):
            raise MalformedError(f"there is a box {quoted(label)} already; change that one, or rename this")
        short = opened.short if opened and opened.label == label else label
        self.dismiss(replace(box, name=name, label=label, short=short))
