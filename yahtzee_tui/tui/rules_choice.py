"""Choosing a rule set, in any form."""

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalGroup
from textual.widgets import Static

from advisor.rules.rule_sets import RULES, Rules

from ..store.house_rules import own_rules
from ..text.lines import muted
from ..text.names import shown
from ..text.rule_lines import about, titles_apart
from .widgets.fields import Choice, field


class RulesChoice(Choice[Rules]):
    """The built-in rule sets, the user's own, and those given, even if no file has them any more.

    If `explained`, the open list has a line about each; when it is shut, the stylesheet cuts that off.
    """

    def __init__(self, rules: Rules, explained: bool = False) -> None:
        own, self.faults = own_rules()
        offered = list(dict.fromkeys([*RULES.values(), *own, rules]))
        titles = dict(zip(offered, titles_apart(offered), strict=True))
        lines = {each: Text.assemble(title, "\n", muted(about(each))) for each, title in titles.items()}
        super().__init__(lines if explained else titles, offered[offered.index(rules)], id="rules")


class RulesField(VerticalGroup):
    """The choice, with a line about what is chosen."""

    def __init__(self, rules: Rules) -> None:
        super().__init__()
        self._choice = RulesChoice(rules, explained=True)

    @property
    def chosen(self) -> Rules:
        return self._choice.chosen

    def compose(self) -> ComposeResult:
        yield field("Rules", self._choice)
        yield Static(id="about-rules")
        if faults := list(self._choice.faults.values()):
            more = f" (and {len(faults) - 1} more: see `yahtzee rules`)" if len(faults) > 1 else ""
            yield Static(Text(f"Cannot offer {shown(faults[0])}{more}"), id="faulty-rules")

    def on_select_changed(self) -> None:
        self.query_one("#about-rules", Static).update(Text(about(self.chosen)))

    async def offer(self, rules: Rules) -> None:
        """Read the user's folder anew, and choose these."""
        self._choice = RulesChoice(rules, explained=True)
        await self.recompose()
