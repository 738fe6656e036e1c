"""The ways that the name of a box or a rule set may be written, and a list of such names."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

from .boxes import Box

LIST_MARKS = r",;/|+\n"
"""What people put between the boxes of a list."""
_GAPS = r"\s_\-–.\[\]\""
_APOSTROPHES = "'\N{RIGHT SINGLE QUOTATION MARK}"
_ALL_ALIKE = "yahtzee yatzy kniffel yacht y"
_FIVE_ALIKE = "5k 5kind 5oak 5ofakind fiveofakind"

_NICKNAMES = {
    "ones": "one aces ace 1s 1",
    "twos": "two deuces 2s 2",
    "threes": "three treys 3s 3",
    "fours": "four 4s 4",
    "fives": "five 5s 5",
    "sixes": "six 6s 6",
    "pair": "onepair 1pair 1p 2k",
    "two-pairs": "twopair 2pairs 2pair 2p",
    "three-pairs": "threepair 3pairs 3pair 3p",
    "three-of-a-kind": "3k 3kind 3oak 3ofakind 3ofkind threeofkind threekind trips",
    "four-of-a-kind": "4k 4kind 4oak 4ofakind 4ofkind fourofkind fourkind quads",
    "five-of-a-kind": _FIVE_ALIKE,
    "full-house": "fh house full",
    "small-straight": "ss small smstraight smlstraight shortstraight",
    "little-straight": "ss small smallstraight",
    "large-straight": "ls large lgstraight lrgstraight longstraight bigstraight",
    "big-straight": "ls large largestraight",
    "chance": "ch choice",
    "choice": "ch chance",
}
"""Each box's nicknames, which hold under any rules that have a box of that name."""


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


@lru_cache(maxsize=1024)
def spelling_key(name: str) -> str:
    """Return a name without letter case or separators."""
    return re.sub(f"[{_GAPS}{_APOSTROPHES}]", "", _folded(name))


def slug(label: str) -> str:
    """Return the name that scripts know a box by, such as `full-house`. It can stand in any list."""
    words = re.findall(f"[^{_GAPS}{LIST_MARKS}]+", re.sub(f"[{_APOSTROPHES}]", "", _folded(label)))
    return "-".join(words) or f"box-{label.encode().hex()}"


def printable(text: str) -> str:
    """Return the text on one line, with no control code, and no mark whose width terminals disagree on."""
    bare = re.sub("[\ufe00-\ufe0f\U0001f3fb-\U0001f3ff\u20e3]", "", unicodedata.normalize("NFC", text))
    words = "".join(char for char in bare if unicodedata.category(char) != "Cf").split()
    return "".join("?" if unicodedata.category(char) in ("Cc", "Cs") else char for char in " ".join(words))


def is_a_pair_box(name: str) -> bool:
    """Whether it names one of Yatzy's pair boxes, which people look for under any rules."""
    return spelling_key(name) in f"pair twopairs {_NICKNAMES['pair']} {_NICKNAMES['two-pairs']}".split()


def spellings(
    boxes: Sequence[Box], all_alike: Box | None, dice: int, others: Iterable[tuple[str, str]]
) -> dict[str, Box]:
    """Return the boxes by every spelling.

    A name beats a nickname, and a nickname that two share is neither's.
    """
    claims: dict[str, set[Box]] = defaultdict(set)
    for box in boxes:
        own = [spelling_key(box.short), *_NICKNAMES.get(box.name, "").split()]
        if box == all_alike:
            own += _ALL_ALIKE.split()
        if box == all_alike and dice == 5:
            own += _FIVE_ALIKE.split()
        for nickname in own:
            claims[nickname].add(box)
    for other, name in others:
        claims[spelling_key(other)] = {box for box in boxes if box.name == name}
    nicknames = {nickname: box for nickname, (box, *others) in claims.items() if not others}
    names = {
        name: box for box in boxes for name in (spelling_key(box.label), spelling_key(box.name), box.name)
    }
    labels = {box.label: box for box in boxes}
    return {spelling: box for spelling, box in (nicknames | labels | names).items() if spelling}


def listed(words: Iterable[str], conjunction: str = "and") -> str:
    """Return the words as a list in a sentence: `a, b and c`."""
    *most, last = words
    return f"{', '.join(most)} {conjunction} {last}" if most else last
