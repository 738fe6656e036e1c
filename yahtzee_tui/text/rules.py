"""The rules in words, written from the rule set."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from rich.text import Text

from advisor.advice.words import counted
from advisor.rules.boxes import Box
from advisor.rules.card import par_dice
from advisor.rules.dice import FACES, dice_in_words, in_words
from advisor.rules.rule_sets import RULES, Rules
from advisor.rules.spelling import listed

from .boxes import box_needs, box_pays, example
from .lines import columns, heading, muted, width_of, wrap
from .names import shown
from .rule_lines import ORDERS, about

_WIDEST_LABEL, _ROOMY_RULE = 16, 26


def _box_table(rules: Rules, width: int) -> list[Text]:
    """Return the boxes with their examples.

    Short of room, the dice lose their padding, and then words wrap.
    """
    examples = [example(box, rules) for box in rules.boxes]
    points = [
        str(box.points(matching + rest)) for box, (matching, rest) in zip(rules.boxes, examples, strict=True)
    ]
    texts = [f"{box_needs(box)}: {box_pays(box)}" for box in rules.boxes]
    labels = max(3, min(max(width_of(box.label) for box in rules.boxes), _WIDEST_LABEL))
    scores, wanted = max(map(len, points)), max(16, *map(len, texts))
    is_roomy = labels + min(wanted, _ROOMY_RULE) + 4 * rules.dice + scores + 5 <= width
    padding = " " if is_roomy else ""
    gap = len(padding) + 1
    tray = max(2 * rules.dice * (1 + len(padding)) - 1, len("such as"))
    middle = max(min(wanted, width - labels - tray - scores - 3 * gap), 8)
    rows = []
    for box, rule, (matching, rest), score in zip(rules.boxes, texts, examples, points, strict=True):
        styles = ["die underline"] * len(matching) + ["muted"] * len(rest)
        faces = (f"{padding}{face}{padding}" for face in matching + rest)
        tiles = Text(" ").join(map(Text.styled, faces, styles))
        rows.append((box.label, muted(rule), [tiles], Text.styled(score, "bold")))
    return columns(
        ("Box", "takes and scores", "such as", ""), rows, "<<<>", gap, (labels, middle, tray, scores)
    )


def turn_sentence(rules: Rules) -> str:
    times = {1: "once", 2: "up to twice"}.get(rules.rolls, f"up to {in_words(rules.rolls)} times")
    holding = ", holding any you like" if rules.rolls > 1 and rules.dice > 1 else ""
    box = f"the next box, {ORDERS[rules.order]}" if rules.sequence else "one box"
    return (
        f"Roll {dice_in_words(rules.dice)} {times}{holding}. Then fill {box}: it scores 0 if the dice"
        f" don't fit. After {counted(len(rules.boxes), 'turn')} the highest total wins."
    )


def unreachable_bonus_warning(rules: Rules) -> str:
    """Return a warning if no card can earn the upper bonus, and otherwise an empty text."""
    most = rules.dice * sum(box.face for box in rules.upper)
    return f"The upper boxes hold {most} at most, so nobody can earn it." if most < rules.upper_goal else ""


def _upper_bonus(rules: Rules) -> str:
    labels = [box.label for box in rules.upper]
    unbroken = rules.upper[-1].face - rules.upper[0].face == len(labels) - 1 > 1
    boxes = f"{labels[0]} to {labels[-1]}" if unbroken else listed(labels)
    par = par_dice(rules)
    enough = f"{in_words(par).capitalize()} of each face is just enough." if par else ""
    remark = unreachable_bonus_warning(rules) or enough
    return f"{rules.upper_goal} or more in {boxes} earns {rules.upper_bonus} more. {remark}".rstrip()


def _wild_boxes(rules: Rules) -> str:
    """Name the boxes that a joker makes, although its dice would not."""
    reached = rules.lower
    if rules.sequence and rules.all_alike:
        reached = rules.sequence[rules.sequence.index(rules.all_alike) + 1 :]
    wild = [box for box in reached if isinstance(box.pays, int) and not all(map(box.points, rules.cup.alike))]
    verb = "pays" if len(wild) == 1 else "pay"
    return f"{listed(box.label for box in wild)} {verb} in full" if wild else ""


def _joker_sentence(rules: Rules) -> str:
    wild = _wild_boxes(rules)
    where = f", where {wild}" if wild else ""
    if rules.joker == "maximum":
        box = "the next box" if rules.sequence else "any one open box"
        return f"It takes the highest score that {box} allows, whatever its faces."
    if rules.order == "bottom-up" and rules.upper:  # Its own upper box is still open at every lower one.
        has_a_gap = wild and len(rules.upper) < len(FACES)
        otherwise = f" If its face has no upper box, {wild}." if has_a_gap else ""
        return f"It goes in the next box, and scores there as any other dice would.{otherwise}"
    if rules.sequence:
        return f"It goes in the next box{where}."
    if rules.joker == "free":
        condition = f" {wild} if its own upper box is filled." if wild else ""
        return f"It may go in any open box.{condition}"
    lower = f"in any open lower box{where}"
    if not rules.upper:
        return f"It goes {lower}."
    return f"It must go in its own upper box if that is open; else {lower}; else as a zero in an upper box."


def _second_alike(rules: Rules, box: Box) -> str:
    hand = f"{in_words(rules.dice).capitalize()} alike" if rules.dice > 1 else "Any roll"
    holds = f"holds {box.pays}" if isinstance(box.pays, int) else "holds points"
    bonus = f"earns {rules.yahtzee_bonus} more"
    if rules.joker == "none":
        return (
            f"{hand}, once the {box.label} box {holds}, {bonus}. It then fills a box as any other hand does."
        )
    if rules.joker == "maximum":
        gains = f"{bonus} and is a joker" if rules.yahtzee_bonus else "is a joker"
        return f"{hand}, once the {box.label} box {holds}, {gains}. {_joker_sentence(rules)}"
    earned = f" It {bonus} if that box {holds}." if rules.yahtzee_bonus else ""
    return f"{hand}, once the {box.label} box is filled, is a joker.{earned} {_joker_sentence(rules)}"


def rule_sections(rules: Rules) -> list[tuple[str, str]]:
    """Return the title and the text of each rule that the boxes do not tell."""
    sections = []
    if rules.upper_bonus:
        sections.append(("The bonus", _upper_bonus(rules)))
    if rules.all_alike and (rules.joker != "none" or rules.yahtzee_bonus):
        sections.append((f"A second {rules.all_alike.label}", _second_alike(rules, rules.all_alike)))
    if rules.note:
        sections.append(("Good to know", rules.note))
    return sections


def rules_report(rules: Rules, width: int) -> list[Text]:
    lines = [*wrap(turn_sentence(rules), width), Text(), *_box_table(rules, width)]
    for title, text in rule_sections(rules):
        lines += [Text(), heading(title), *wrap(text, width)]
    return lines


def rules_page(rules: Rules, width: int) -> list[Text]:
    """Return the rules under their title."""
    opening = [*wrap(heading(rules.title), width), *wrap(muted(about(rules)), width)]
    return [*opening, Text(), *rules_report(rules, width), Text()]


def best_average_lines(mean: float | None, width: int) -> list[Text]:
    if mean is None:
        return wrap(
            "These rules are too large to work out best play. They can be played without advice.", width
        )
    return wrap(Text.assemble("Best play averages ", (f"{mean:.2f}", "bold"), " points."), width)


def rule_sets_report(
    own: Sequence[Rules], faults: Mapping[Path, str], folder: Path, width: int
) -> list[Text]:
    """Return the built-in rule sets, then the user's own and their files that cannot be read."""
    lines = _named([(rules.name, Text(about(rules))) for rules in RULES.values()], width)
    rows = [(rules.name, Text(about(rules))) for rules in own]
    rows += [(shown(path.stem), Text.styled(shown(fault), "bad")) for path, fault in faults.items()]
    if rows:
        lines += [Text(), heading("Your own") + muted(f", in {shown(str(folder))}"), *_named(rows, width)]
    tips = "`yahtzee rules NAME` explains one, and `yahtzee play --rules NAME` plays it."
    tips += " To make your own, open `yahtzee`, then New game, then House rules."
    return [*lines, Text(), *wrap(muted(tips), width)]


def _named(rows: list[tuple[str, Text]], width: int) -> list[Text]:
    names = min(max(width_of(name) for name, _ in rows), width // 3)
    cells = [(Text.styled(name, "bold"), text) for name, text in rows]
    return columns((), cells, "<<", widths=(names, width - names - 2))
