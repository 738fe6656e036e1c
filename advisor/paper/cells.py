"""What one cell of a spreadsheet says: a heading, some points, or marks."""

import re
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache

from ..errors import MalformedError, quoted
from ..rules.boxes import Box
from ..rules.rule_sets import Rules
from ..rules.spelling import spelling_key
from .plan import ImportOptions

Meaning = Box | str | None
"""A box, a key of `_SPELLINGS`, or nothing known."""

SUMS = ("upper bonus", "yahtzee bonus", "extra yahtzees", "subtotal", "total")
"""The headings of figures that stand on a card beside its boxes."""

_SPELLINGS = {
    "game": "game games gameid gameno gamenr gamenum gamenumber match matchid week weekno round session"
    " spiel runde spel omgång",
    "date": "date day played playedon dateplayed gamedate when datum datetime timestamp started",
    "player": "player players playername name names who person spieler namen namn spelare",
    "box": "box boxes boxname category categories combination combo field kategorie kategori",
    "points": "score scores points pts value result punkte poäng",
    "upper bonus": "bonus upperbonus uppersectionbonus topbonus",
    "yahtzee bonus": "yahtzeebonus yahtzeebonuses bonusyahtzee extrayahtzee additionalyahtzee",
    "extra yahtzees": "bonusyahtzees extrayahtzees additionalyahtzees furtheryahtzees yahtzeebonuscount",
    "subtotal": "subtotal sum upper lower uppersection lowersection summe summa zwischensumme",
    "total": "total totals grandtotal totalscore totalpoints final finalscore gesamt endsumme totalt",
    "winner": "winner wonby sieger gewinner vinnare",
    "handicap": "handicap headstart",
    "bot": "bot",
    "rules": "rules",
    "finished": "finished",
    "ignore": "id note notes comment comments remark remarks howtoscore maximum average avg mean rank place"
    " won win wins year season seat mode",
}
MEANINGS = ("game", "date", "player", "box", "points", "scores", "winner", "handicap", *SUMS, "ignore")
"""What a user may say that a column holds, besides a box. `scores` are one player's totals, or one game's."""
LEAST_TOTAL = 40
"""The least that the highest figure in a column of totals can be."""

_HEADINGS = {spelling: meaning for meaning, spellings in _SPELLINGS.items() for spelling in spellings.split()}
_PART = re.compile("upper|lower|top|bottom|prebonus|beforebonus|section|oben|ober|unten|unter")
_GAME = re.compile(r"(?i)(game|week|round|match|spiel|runde|spel|omgång)\s*(#|no\.?|nr\.?)?\s*[0-9]+:?")
_SCIENTIFIC = r"[0-9]([.,][0-9]+)?[Ee]\+[0-9]{2}"
_BLANKS = ("", "na", "n/a", "none", "null", "nan", "#n/a", "absent", "away")
_DASHES, _CROSSES, _TICKS = "-–—−/", "xX×✗", "✓✔☑√"


class Headings:
    """What headings mean under some rules, with what the user has said of them."""

    def __init__(self, options: ImportOptions) -> None:
        self.rules = options.rules
        self._told = {
            spelling_key(text): _told(meaning, self.rules) for text, meaning in options.columns.items()
        }
        self._known: dict[str, Meaning] = {}

    def learn(self, meanings: Mapping[str, Meaning]) -> None:
        self._known |= meanings

    def __call__(self, text: str) -> Meaning:
        if text not in self._known:
            self._known[text] = self._told.get(spelling_key(text)) or _meaning(text, self.rules)
        return self._known[text]

    def was_told(self, text: str) -> bool:
        return spelling_key(text) in self._told


def _told(meaning: str, rules: Rules) -> Meaning:
    named = {spelling_key(each): each for each in MEANINGS} | dict.fromkeys(("", "none", "skip"), "ignore")
    if known := named.get(spelling_key(meaning)) or _meaning(meaning, rules):
        return known
    raise MalformedError(f"a column cannot mean {quoted(meaning)}; try a box's name, {', '.join(MEANINGS)}")


def _meaning(text: str, rules: Rules) -> Meaning:
    """Return what a heading means. Any remark in brackets is left out, as in `Bonus (35)`."""
    if not text or (text.isdecimal() and len(text) > 1):
        return None
    word = spelling_key(re.sub(r"\([^()]*\)|[:#*?]", "", text))
    if box := rules.find_box(text) or rules.find_box(word):
        return box
    if rules.all_alike:
        word = word.replace(spelling_key(rules.all_alike.name), "yahtzee")  # As in `Kniffel bonus`.
    if word in _HEADINGS:
        return _HEADINGS[word]
    if re.match("bonus(if|for|bei|at|[0-9≥>])", word):
        return "upper bonus"
    return "subtotal" if re.search("total|sum|gesamt", word) and _PART.search(word) else None


def name_of(meaning: Meaning) -> str | None:
    return meaning.name if isinstance(meaning, Box) else None if meaning == "ignore" else meaning


def is_game_label(text: str) -> bool:
    return bool(_GAME.fullmatch(text))


@lru_cache(maxsize=4096)
def points(text: str) -> int | None:
    """Return the points in a cell, or None if it holds neither a whole number nor a mark for a zero."""
    text = unicodedata.normalize("NFKC", text).strip("' ")
    if text and not text.strip(_DASHES + _CROSSES):
        return 0
    if re.fullmatch(_SCIENTIFIC, text):
        text = f"{float(text.replace(',', '.')):f}"
    number = re.fullmatch(r"\+?([0-9]{1,6}|1[,. ][0-9]{3}(?<!000))(?:[.,]0+)?", text)
    return int(re.sub(r"\D", "", number[1])) if number else None


@lru_cache(maxsize=4096)
def number(text: str) -> float | None:
    """Return the figure in a cell, which may be negative or have decimals."""
    if not is_figure(text := text.replace("−", "-")):
        return None
    if (whole := points(text)) is not None:
        return float(whole)
    with suppress(ValueError):
        return value if abs(value := float(text.strip("'").replace(",", "."))) < 1e12 else None
    return None


def read_total(text: str) -> int:
    """Read a score that was typed."""
    if (total := points(text)) is None:
        raise MalformedError(f"a total is a whole number, not {quoted(text)}")
    return total


def is_error(text: str) -> bool:
    """Whether a cell shows a spreadsheet's error, such as #REF!, in place of its value."""
    return bool(re.fullmatch(r"#[A-Z/0]+[!?]|Err:\d+", text))


def is_figure(text: str) -> bool:
    """Whether a cell holds a number, whole or not."""
    return bool(re.fullmatch(rf"'?[+-]?\d[\d.,]*|{_SCIENTIFIC}", text))


def marks(text: str) -> int:
    """Return how many ticks or crosses a cell holds, if it holds nothing else."""
    bare = re.sub(r"[\s,\ufe0f]", "", text)
    return 0 if bare.strip(_CROSSES + _TICKS) else len(bare)


def is_dashes(text: str) -> bool:
    """Whether a cell holds nothing else, as in a ruled line."""
    return not text.strip(_DASHES)


def is_crossed(text: str) -> bool:
    """Return whether a cell is a cross, which is a tick to some people and a zero to others."""
    return len(text) == 1 and text in _CROSSES


def is_blank(text: str) -> bool:
    """Whether a cell says that there is nothing to say."""
    return spelling_key(text).strip("?/") in _BLANKS
