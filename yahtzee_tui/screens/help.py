"""Help: the keys of the page it was opened from, how to read the table, and the rules."""

from advisor.rules.rule_sets import Rules
from advisor.solver.win import COMPUTED_UP_TO, PLAY_TO_WIN_FROM

from ..text.lines import Line, Part, Span, beside, columns, heading, muted, wrap
from ..widgets.scorecard import box_needs
from .page import COMMANDS, Host, Key, Page
from .pager import Pager

_READING = {
    "(12)": "What an open box would score with the dice as they lie.",
    "pace": "Upper points ahead of or behind three of each face, which is just enough for the bonus.",
    "► and ▼ keep": "The advised move, and the dice that it holds. ▸ is your cursor.",
    "expected score": "Your average final score with best play from here. Other moves show their cost.",
    "hold, best": "The dice to hold for one box, and its chance this turn if you go for it alone."
    " An upper box counts with three or more of its face.",
    "yours": "That box's chance if you roll with the dice you hold now, and go for it afterwards.",
    "win": "Each player's chance as the cards stand after the last turn, if everyone plays for points. Ties"
    f" are shared. With more than {COMPUTED_UP_TO} boxes open it is sampled: ≈, within one percentage point.",
    "goals": f"Set a target score at any time, or play to win in your last {PLAY_TO_WIN_FROM} turns."
    " Moves are then ranked by chance.",
    "advice levels": "full shows all; odds shows chances but no move; coach stops you before a costly move;"
    " off shows nothing. Asking for the answer below full is recorded as a hint.",
}

_JOKERS = {
    "forced": "It is a joker, and must go in its own upper box if that is open; else in any open lower box,"
    " where full house and the straights pay in full; else as a zero in an upper box.",
    "free": "It may go in any open box. Full house and the straights pay if its own upper box is filled.",
}


def rules_text(rules: Rules, width: int) -> list[Line]:
    paragraphs = [
        f"Each turn, roll five dice up to three times, holding any you like, then fill one box. After"
        f" {len(rules.boxes)} turns the highest total wins. A box whose pattern is not met scores 0.",
        f"{rules.upper_goal} or more in Ones to Sixes earns a bonus of {rules.upper_bonus}.",
    ]
    if rules.joker != "none":
        paragraphs.append(
            f"Five alike, once the Yahtzee box is filled, earns {rules.yahtzee_bonus} more if that box holds"
            f" 50. {_JOKERS[rules.joker]}"
        )
    boxes: list[tuple[Part, Part]] = [("Ones to Sixes", muted("the sum of that face"))]
    boxes += [(box.label, muted(box_needs(box))) for box in rules.lower]
    return [
        heading(rules.title),
        *(row for text in paragraphs for row in (*wrap(text, width), [])),
        *columns((), boxes, "<<"),
    ]


class HelpPage(Pager):
    title = "Help"
    always = (COMMANDS,)

    def __init__(self, host: Host, about: Page) -> None:
        super().__init__(host)
        self._about = about
        self._keys = [key for key in about.all_keys() if key.help and key.keys]

    def own_keys(self) -> list[Key]:
        return [*super().own_keys(), Key("? f1", "back")]

    def tabs(self) -> list[Part]:
        return ["Keys", "Rules", "Reading the table"]

    def content(self, width: int, height: int) -> list[Line]:
        if self.tab == 1:
            return rules_text(self._about.rules, width)
        if self.tab == 2:
            terms = (
                ([[Span(term, "accent")]], wrap(meaning, width - 16)) for term, meaning in _READING.items()
            )
            return [row for term, meaning in terms for row in beside((term, 15), (meaning, width - 16))]
        rows = [(Span(key.name, "accent bold"), key.help) for key in self._keys]
        rows.append((Span("^p", "accent bold"), "Every command, by name"))
        return [
            *columns((), rows, "><"),
            [],
            *wrap(muted("The mouse works too: click a die, a box, an advised move or a key below."), width),
        ]
