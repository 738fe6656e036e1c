"""Choosing a rule set, in any form."""

from textual.app import ComposeResult
from textual.containers import VerticalGroup
from textual.content import Content
from textual.widgets import Static

from advisor.rules.rule_sets import RULES, Rules

from ...store.house_rules import own_rules
from ...text.lines import shown
from ...text.rule_lines import about, titles_apart
from ..widgets.fields import Choice, field


class RulesChoice(Choice[Rules]):
    """The built-in rule sets, the user's own, and those given, even if no file has them any more."""

    def __init__(self, rules: Rules) -> None:
        own, self.faults = own_rules()
        offered = list(dict.fromkeys([*RULES.values(), *own, rules]))
        titles = dict(zip(offered, titles_apart(offered), strict=True))
        super().__init__(titles, offered[offered.index(rules)], id="rules")


class RulesField(VerticalGroup):
    """The choice, with a line about what is chosen."""

    def __init__(self, rules: Rules) -> None:
        super().__init__()
        self._choice = RulesChoice(rules)

    @property
    def chosen(self) -> Rules:
        return self._choice.chosen

    def compose(self) -> ComposeResult:
        yield field("Rules", self._choice)
        yield Static(id="about-rules")
        for fault in list(self._choice.faults.values())[:1]:
            yield Static(Content(f"Not offered: {shown(fault)}."), id="faulty-rules")

    def on_select_changed(self) -> None:
        self.query_one("#about-rules", Static).update(Content(about(self.chosen)))

    async def offer(self, rules: Rules) -> None:
        """Read the user's folder anew, and choose these."""
        self._choice = RulesChoice(rules)
        await self.recompose()
        self._choice.focus()
