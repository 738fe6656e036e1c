"""A rule set from the keys of a rule file, and back. A stored game holds the same keys as JSON."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, get_args

from ..errors import MalformedError, quoted, within
from .boxes import UPPER_BOXES, Box, Pays, read_formula
from .dice import FACES, dice_in_words
from .patterns.pattern import ANYTHING, Shape
from .patterns.reader import read_pattern
from .rules import Joker, Order, Rules
from .spelling import slug, spelling_key
from .values import RuleTable, as_written, closest_match, fix_for, readable, suggested, whole_number

Document = dict[str, Any]

NUMBERS = {
    "dice": range(1, 7),
    "rolls": range(1, 11),
    "upper_bonus": range(1001),
    "upper_goal": range(1, 127),
    "yahtzee_bonus": range(1001),
}
SETTINGS = ("dice", "rolls", "order", "upper_bonus", "upper_goal", "yahtzee_bonus", "joker")
MAX_BOXES = 20
MAX_TITLE = 60
MAX_NAME, _MAX_ABOUT, _MAX_NOTE = 30, 200, 600
_POINTS, FIRST_ROLL_POINTS = range(1, 1001), range(1001)
_PAYMENTS = (
    f'a number from 1 to {_POINTS[-1]:,}, "sum" (all the dice), "matching" (those that fit),'
    ' or either with more, as in "sum+20", "sum*2" or "30-sum"'
)
_KEYS = ("title", "about", "note", "based_on", *SETTINGS, "without", "names", "box")
_BOX_KEYS = ("name", "short", "needs", "pays", "first_roll")

BARE = Rules("", "", UPPER_BOXES, upper_bonus=0)
"""What a file that is based on nothing starts from."""


def rules_from(
    name: str, document: Mapping[str, object], find_base: Callable[[str], Rules], usual: Rules = BARE
) -> Rules:
    """Check a document and make its rules.

    `find_base` reads `based_on`, and a pattern may also name the `usual` boxes.
    """
    table = RuleTable(document, _KEYS)
    with within("based_on"):
        base = find_base(table.raw_text("based_on")) if "based_on" in table else BARE
    numbers: Document = {key: table.number(key, each, getattr(base, key)) for key, each in NUMBERS.items()}
    rules = Rules(
        name,
        table.text("title", MAX_TITLE) or name[:1].upper() + name[1:].replace("-", " ").replace("_", " "),
        _read_boxes(table, base, usual, numbers["dice"]),
        **numbers,
        joker=table.word("joker", get_args(Joker), base.joker),
        order=table.word("order", get_args(Order), base.order),
        about=table.text("about", _MAX_ABOUT),
        note=table.text("note", _MAX_NOTE),
        base=None if base is BARE else base,
    )
    with within("names"):
        rules = replace(rules, names=_names(table.values.get("names", {}), base, rules))
    for box in rules.lower:
        check_can_be_made(box, rules)
    _check_all_alike(rules, "yahtzee_bonus" in table)
    return without_idle_bonuses(rules)


def without_idle_bonuses(rules: Rules) -> Rules:
    """Return the rules without any bonus whose boxes are gone."""
    if not (rules.upper and rules.upper_bonus):
        rules = replace(rules, upper_bonus=0, upper_goal=BARE.upper_goal)
    return replace(rules, yahtzee_bonus=0) if rules.yahtzee_bonus and not rules.all_alike else rules


def _read_boxes(table: RuleTable, base: Rules, usual: Rules, dice: int) -> tuple[Box, ...]:
    with within("without"):
        left_out = _left_out(table.values.get("without", []), base)
    boxes = {spelling_key(box.name): box for box in base.boxes if box.name not in left_out}
    numbers: dict[str, int] = {}
    for number, written in enumerate(_box_tables(table.values.get("box", [])), 1):
        if number > MAX_BOXES:  # Each box may name those before it, so thousands would take minutes.
            raise MalformedError(f"box: a card has {MAX_BOXES} boxes at most; take some out")
        with within(f"box {number}"):
            entry = _box_table(written)
            if not (label := entry.text("name", MAX_NAME)):
                raise MalformedError('it has no name; add one, as in name = "Two pairs"')
        with within(f"box {number} ({quoted(label)})"):
            key = spelling_key(slug(label))
            if numbers.setdefault(key, number) != number:
                raise MalformedError(f"box {numbers[key]} has that name too; rename one, or take one out")
            nameable = replace(BARE, boxes=tuple(boxes.values()), dice=dice), base, usual
            boxes[key] = _read_box(entry, label, boxes.get(key), nameable, dice)
    if not boxes:
        raise MalformedError("without: no box is left; keep one, or add a [[box]]")
    if len(boxes) > MAX_BOXES:
        raise MalformedError(
            f"box: a card has {MAX_BOXES} boxes at most, not {len(boxes)}; leave some out with `without`"
        )
    return tuple(boxes.values())


def _names(value: object, base: Rules, rules: Rules) -> tuple[tuple[str, str], ...]:
    if not isinstance(value, dict) or not all(isinstance(name, str) for name in value.values()):
        raise MalformedError('it gives each further name its box, as in names = { Einser = "ones" }')
    own = {readable(other, "a name", MAX_NAME): rules.box(name).name for other, name in value.items()}
    kept = {other: name for other, name in base.names if any(box.name == name for box in rules.boxes)}
    return tuple((kept | own).items())


def _left_out(value: object, base: Rules) -> frozenset[str]:
    names = value if isinstance(value, list) else [value]
    if any(type(name) not in (str, int) for name in names):
        raise MalformedError(f'it is a list of boxes, as in ["chance"], not {as_written(value)}')
    left_out: frozenset[str] = frozenset()
    for name in map(str, names):
        try:
            left_out |= base.read_boxes(name)
        except MalformedError:
            known = [box.name for box in base.boxes]
            unbased = base is BARE and not closest_match(name, known)
            fix = "with no based_on, there are only the upper boxes" if unbased else fix_for(name, known)
            raise MalformedError(f"there is no box {quoted(name)} to leave out; {fix}") from None
    return left_out


def _box_tables(value: object) -> list[dict[str, object]]:
    tables: list[Any] = value if isinstance(value, list) else [value]
    if not all(isinstance(each, dict) for each in tables):
        raise MalformedError(
            "box: start each box with a line [[box]], and put its name, needs and pays below"
        )
    return tables


def _box_table(written: dict[str, object]) -> RuleTable:
    # In TOML a key belongs to the table above it, so one that is added at the end lands in the last box.
    for key in written:
        if key not in ("title", *_BOX_KEYS) and spelling_key(key) in map(spelling_key, _KEYS):
            raise MalformedError(
                f"{quoted(key)} is a key of the whole rule set; move it above the first [[box]]"
            )
    return RuleTable(written, _BOX_KEYS)


def _read_box(
    entry: RuleTable, label: str, replaced: Box | None, nameable: tuple[Rules, ...], dice: int
) -> Box:
    def named(name: str) -> Box | None:
        return next(filter(None, (rules.find_box(name) for rules in nameable)), None)

    if replaced and replaced.face:
        raise MalformedError(
            "an upper box always scores its face; rename this box, or leave that one out with `without`"
        )
    names = dict.fromkeys(box.name for rules in nameable for box in rules.lower)
    text, short = entry.raw_text("needs"), entry.text("short", MAX_NAME)
    with within("needs"):
        needs = read_pattern(text, named, names, dice) if "needs" in entry else ANYTHING
    if "pays" not in entry:
        raise MalformedError(f"add what it pays: {_PAYMENTS}")
    pays = read_payment(entry.values["pays"], dice)
    first_roll = entry.number("first_roll", FIRST_ROLL_POINTS, 0)
    if replaced:
        return replace(replaced, needs=needs, pays=pays, short=short or replaced.short, first_roll=first_roll)
    return Box(slug(label), label, needs, pays, short, first_roll=first_roll)


def read_payment(value: object, dice: int) -> Pays:
    most = _POINTS[-1]
    if (formula := read_formula(str(value))) and formula.times:
        if formula.times < 0 and formula.dice == "matching":
            meant = formula._replace(dice="sum")
            raise MalformedError(f'"matching" is the highest dice that fit; for low dice, write "{meant}"')
        if (highest := dice * max(FACES[-1] * formula.times, formula.times) + formula.plus) > most:
            raise MalformedError(f"a box pays {most:,} points at most, but {formula} can be {highest:,}")
        return str(formula)
    if (points := whole_number(value)) and points in _POINTS:
        return points
    fix = suggested(value, ("sum", "matching")) if str(value).replace(" ", "").isalpha() else ""
    raise MalformedError(f"pays must be {_PAYMENTS}, not {as_written(value)}{fix}")


def check_can_be_made(box: Box, rules: Rules) -> None:
    if not any(map(box.needs.fits, (*rules.cup.alike, *rules.cup.hands))):
        raise MalformedError(
            f"box {quoted(box.label)}: no hand of {dice_in_words(rules.dice)} is {quoted(str(box.needs))};"
            " change what it needs or the number of dice, or leave the box out"
        )
    if not any(map(box.points, (*rules.cup.alike, *rules.cup.hands))):
        raise MalformedError(f"box {quoted(box.label)}: {box.pays} is never above 0; raise its number")


def _check_all_alike(rules: Rules, bonus_is_stated: bool) -> None:
    wants_bonus = rules.yahtzee_bonus and bonus_is_stated
    if (rules.joker != "none" or wants_bonus) and not rules.all_alike:
        key, off = ("joker", '"none"') if rules.joker != "none" else ("yahtzee_bonus", "0")
        raise MalformedError(
            f"{key}: it needs a box for all dice alike, and there is none;"
            f' add a [[box]] with needs = "{Shape((rules.dice,))}", or set {key} = {off}'
        )


def document_of(rules: Rules, base: Rules | None = None) -> Document:
    """Return a rule file's keys: the whole rule set, or how it differs from a `base` with all its boxes."""
    start = base or BARE
    settings = {
        key: getattr(rules, key) for key in SETTINGS if not base or getattr(rules, key) != getattr(base, key)
    }
    optional = {
        "without": [box.name for box in start.boxes if not _is_kept(box, rules)],
        "names": {other: name for other, name in rules.names if (other, name) not in start.names},
        "box": [_box_document(box) for box in rules.boxes if box not in start.boxes],
    }
    heading = {"title": rules.title, "about": rules.about, "note": rules.note, "based_on": start.name}
    return _without_empty_values(heading) | settings | _without_empty_values(optional)


def can_be_based_on(rules: Rules, base: Rules) -> bool:
    """Whether a file that is based on `base` can say these rules, in which added boxes come last."""
    kept = [box.label for box in base.boxes if _is_kept(box, rules)]
    return [box.label for box in rules.boxes[: len(kept)]] == kept


def _is_kept(box: Box, rules: Rules) -> bool:
    """Whether a base's box is still there. A lower one of the same name takes its place on the card."""
    return box in rules.boxes if box.face else any(each.label == box.label for each in rules.lower)


def _box_document(box: Box) -> Document:
    short = "" if box.short == box.label else box.short
    needs = "" if box.takes_any else str(box.needs)
    return _without_empty_values(
        {"name": box.label, "short": short, "needs": needs, "pays": box.pays, "first_roll": box.first_roll}
    )


def _without_empty_values(document: Document) -> Document:
    return {key: value for key, value in document.items() if value}
