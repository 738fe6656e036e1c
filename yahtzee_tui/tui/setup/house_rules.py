"""A form for the common house rules, which shows what they do to the best average and saves a rule file."""

from dataclasses import replace
from functools import partial
from itertools import count
from typing import ClassVar

from rich.text import Text, TextType
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup
from textual.widgets import Button, Checkbox, Input, Select

from advisor import MalformedError
from advisor.progress import Progress, stage
from advisor.rules.document import MAX_TITLE, can_be_based_on
from advisor.rules.rule_sets import RULES, YAHTZEE, Rules
from advisor.rules.stored import is_built_in
from advisor.rules.values import readable

from ...session.standing import best_average
from ...store import house_rules
from ...text.lines import left, muted, wrap
from ...text.names import sentence
from ...text.plots import bar
from ...text.rule_lines import changes, titles_apart
from ...text.rules import unreachable_bonus_warning
from ..form import Fields, Form
from ..jobs import JobProgressed
from ..question import ask_if
from ..widgets.fields import Choice, ClickOnly, TextField, field
from ..widgets.report import Report
from .house_fields import Entries, HouseFields, edits_between

_AVERAGE = "average"
_LABELS = 14


def _base_of(rules: Rules) -> Rules:
    """Return the built-in rule set from which this form could have made `rules`, or otherwise `rules`."""
    base = rules.base
    if base is None or is_built_in(rules) or not is_built_in(base) or base.dice != rules.dice:
        return rules
    return base if can_be_based_on(rules, base) else rules


def _free_title(wanted: str) -> str:
    """Return a title that none of the user's rules has, and whose file is free too."""
    taken = {rules.title for rules in house_rules.own_rules()[0]}
    titles = (f"{wanted[: MAX_TITLE // 3]} {number}" if number > 1 else wanted for number in count(1))
    return next(
        title
        for title in titles
        if title not in taken and not house_rules.is_taken(house_rules.path_for(title))
    )


def _with_further_names(rules: Rules, opened: Rules) -> tuple[tuple[str, str], ...]:
    """Return the further names for boxes, with the opened file's own, for which the form has no field."""
    kept = {box.name for box in rules.boxes}
    further = ((other, name) for other, name in opened.names if name in kept and not rules.find_box(other))
    return (*rules.names, *further)


def _averages(base: Rules, rules: Rules, progress: Progress) -> tuple[float | None, float | None]:
    if (mean := best_average(rules, stage(progress, 0, 0.9))) is None:
        return None, None
    return mean, best_average(base, stage(progress, 0.9, 1))


def _effect(mean: float, before: float) -> Text:
    if (gap := abs(mean - before)) < 0.05:
        return muted("about the same")
    return Text.assemble(
        muted("up " if mean > before else "down "), (f"{gap:.1f}", "bold"), muted(f" from {before:.1f}")
    )


def _outcome(base: Rules, rules: Rules, mean: float | None, before: float | None) -> Text:
    if mean is None:
        return Text("Too large to work out; it plays without advice.")
    told = Text.styled(f"{mean:.1f}", "bold accent")
    if before is not None and changes(rules, base):
        told += Text.assemble("  ", _effect(mean, before))
    if rules.upper_bonus and unreachable_bonus_warning(rules):
        told += Text.assemble(muted("; "), ("no card can reach the bonus", "bad"))
    return told


def _average_lines(figure: TextType, width: int) -> list[Text]:
    rows = wrap(figure, width - _LABELS)
    return [
        Text.assemble(left(muted("" if at else "Best average"), _LABELS), row) for at, row in enumerate(rows)
    ]


class HouseRulesDialog(Form[Rules]):
    """The form for house rules, whose result is the rule set to choose next."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("c", "copy", "Copy"),
        Binding("d", "delete", "Delete"),
        Binding("?,f1", "app.help", "Rules"),
        Binding("q", "quit", "Quit", show=False, tooltip="Quit; the game is saved"),
    ]

    heading = "House rules"

    def __init__(self, rules: Rules) -> None:
        super().__init__()
        self._opened, self._draft = rules, rules
        self._is_own = house_rules.is_own(rules)
        self._averaged: Rules | None = None
        base = _base_of(rules)
        self._at_first = (
            _free_title("House rules") if is_built_in(rules) else rules.title,
            base,
            edits_between(base, rules),
        )

    @property
    def rules(self) -> Rules:
        return self._draft

    def compose_body(self) -> ComposeResult:
        title, base, edits = self._at_first
        bases = list(dict.fromkeys([*RULES.values(), base]))
        with Fields():
            buttons = [
                ClickOnly(label, compact=True, action=f"screen.{label.lower()}")
                for label in ("Copy", "Delete")
                if self._is_own
            ]
            yield field("Name", TextField(title, id="title-field"), *buttons)
            choice = Choice(dict(zip(bases, titles_apart(bases), strict=True)), base, id="base")
            yield field("Start from", choice, classes="-last")
            yield HouseFields(base, edits)
        with HorizontalGroup(id="buttons"):
            yield Report(id="average")
            yield Button("⏎ Save", compact=True, id="submit")

    @on(Select.Changed, "#base")
    async def _change_base(self) -> None:
        base, fields = self.query_one("#base", Choice).chosen, self.query_one(HouseFields)
        if base != fields.base:
            await self._replace_fields(base, fields.edits)

    @on(HouseFields.BoxChanged)
    async def _change_box(self, message: HouseFields.BoxChanged) -> None:
        await self._replace_fields(self.query_one(HouseFields).base, message.edits)
        self.query_one(HouseFields).focus_box(message.place)

    async def _replace_fields(self, base: Rules, edits: Entries) -> None:
        async with (form := self.query_one(Fields)).batch():
            await self.query_one(HouseFields).remove()
            await form.mount(HouseFields(base, edits))

    @on(Select.Changed, "HouseFields Choice")
    @on(Input.Changed, "HouseFields TextField")
    @on(Checkbox.Changed)
    def _update_average(self) -> None:
        """Start working out the best average for the fields, and keep a draft for the help to explain."""
        fields = self.query_one(HouseFields)
        try:
            rules = fields.rules()
        except MalformedError as error:
            self.jobs.cancel(_AVERAGE)
            self._averaged = None
            self._show(Text.styled(sentence(error), "bad"))
            return
        if rules != self._averaged:
            self._averaged, self._draft = rules, replace(rules, title=self.heading, note="")
            self._show_progress(0)
            work = partial(_averages, fields.base, rules)
            self.jobs.start(_AVERAGE, work, lambda means: self._show(_outcome(fields.base, rules, *means)))

    def on_job_progressed(self, message: JobProgressed) -> None:
        if message.name in self.jobs:
            self._show_progress(self.jobs.percent_done(message.name))

    def _show_progress(self, percent: float) -> None:
        self._show(Text.assemble(muted("working it out "), bar(percent / 100, 10)))

    def _show(self, figure: TextType) -> None:
        self.query_one("#average", Report).writer = partial(_average_lines, figure)

    @property
    def _before_leaving(self) -> str | None:
        fields = self.query_one(HouseFields)
        now = self.query_one("#title-field", TextField).value, fields.base, fields.edits
        return None if now == self._at_first else "Discard your changes to these rules?"

    def action_close(self) -> None:
        ask_if(self.app, self._before_leaving, self.dismiss)

    def action_quit(self) -> None:
        ask_if(self.app, self._before_leaving, lambda: self.app.call_later(self.app.run_action, "quit"))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self._is_own if action in ("copy", "delete") else super().check_action(action, parameters)

    def action_copy(self) -> None:
        """Give the rules a name that is free, so that saving leaves the first ones as they are."""
        name = self.query_one("#title-field", TextField)
        name.value = _free_title(self._opened.title)
        name.focus()

    def action_delete(self) -> None:
        def delete() -> None:
            house_rules.delete(self._opened)
            self.dismiss(self._opened.base or YAHTZEE)

        ask_if(self.app, f"Delete {self._opened.title}? Games that were played keep their rules.", delete)

    def action_submit(self) -> None:
        fields, opened = self.query_one(HouseFields), self._opened
        title = readable(self.query_one("#title-field", TextField).value, "the name", MAX_TITLE)
        if not title:
            raise MalformedError("give these rules a name")
        rules = fields.rules()
        base = fields.base if is_built_in(fields.base) and can_be_based_on(rules, fields.base) else None
        existing_path = opened.path if title == opened.title else None
        about, note = (opened.about, opened.note) if existing_path else ("", "")
        names = _with_further_names(rules, opened) if opened.path else rules.names
        rules = replace(rules, title=title, about=about, note=note, names=names, base=base)
        path = existing_path or house_rules.path_for(title)
        question = None
        if path == opened.path and not house_rules.is_as_saved(opened):
            question = f"{path.name} was written by hand. Write it anew, without its comments?"
        elif path != opened.path and house_rules.is_taken(path):
            question = (
                f"You have rules in {path.name} already. Replace them? Games that were played keep theirs."
            )
        ask_if(self.app, question, lambda: self.dismiss(house_rules.save(rules, path)))
