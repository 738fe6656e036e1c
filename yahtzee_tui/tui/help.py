"""Help: the rules, the keys of the screen that it was opened from, and how to read the table."""

from functools import partial
from typing import Any, ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from advisor.advice.plans import METHODS

from ..text.lines import columns, muted, width_of, wrap
from ..text.rules import rules_report
from ..text.winning import ASSUMED
from .page import Page
from .reading import TabbedDialog

_TEXTUALS_QUIT = "^q"
"""It does what q does."""

_READING = {
    "+12": "What an open box would score with the dice as they lie.",
    "▸": "Your cursor. The line under the card says what its box takes, and which dice to hold for it.",
    "▲": "The best move: the dice to hold, or the box to score.",
    "Chances": "Of making each box this turn if you go for it alone. Once you hold dice they follow your"
    " hold, and a dashed bar shows what the box's own best hold would give.",
    "Costs": "How much a move takes off your expected final score: your average with best play from here.",
    "Bonus": "Its chance is that of ending the game with it, with best play after your hold or the box"
    " under the cursor. An upper box asks for the count that wins it, or else keeps pace.",
    "Pace": "Three of each face is just enough for the bonus. You are ahead of that or behind it.",
    "To win": f"Each player's chance, as the dice lie. {ASSUMED} ≈ marks an estimate.",
    "Goals": "Set a target score or play to win, at any time. The advice then goes for the best chance.",
    "The win": "The advice sees further as the cards fill, and its title says how far.",
    **{
        f"  {when}": f"{method.phrase}. {method.sentence}"
        for when, method in zip(("early", "later", "last"), METHODS.values(), strict=True)
    },
    "Hints": "Below full advice, asking for the best move or the spread is recorded as a hint.",
}


def _glossary(meanings: list[tuple[str, str]], width: int) -> list[Text]:
    terms = max(width_of(term) for term, _ in meanings) + 1
    rows = [([Text.styled(term, "accent bold")], meaning) for term, meaning in meanings]
    return columns((), rows, "<<", gap=1, widths=(terms, width - terms - 1))


def _keys_of(page: Page[Any]) -> list[tuple[str, str]]:
    """Keys and what they do. The page's own come first, in the order in which it declares them."""
    declared = [binding.tooltip for binding in page.BINDINGS if isinstance(binding, Binding)]
    keys = {binding.tooltip: key for key, binding, _ in page.described_keys() if key != _TEXTUALS_QUIT}
    return [(keys[tooltip], tooltip) for tooltip in dict.fromkeys([*declared, *keys]) if tooltip in keys]


def _keys(keys: list[tuple[str, str]], width: int) -> list[Text]:
    mouse = muted("The mouse works too: click a die, a box, the advice, or a key in the bottom bar.")
    return [*_glossary([*keys, ("^p", "Every command, by name")], width), Text(), *wrap(mouse, width)]


class HelpDialog(TabbedDialog):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("?,f1", "close", show=False)]

    def __init__(self, about: Page[Any]) -> None:
        super().__init__(
            {
                "Rules": partial(rules_report, about.rules),
                "Keys": partial(_keys, _keys_of(about)),
                "Reading the table": partial(_glossary, list(_READING.items())),
            }
        )
        self.heading = f"Help: {about.rules.title}"
