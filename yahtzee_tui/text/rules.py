"""The rules in words, written from the rule set."""

from advisor.advice.words import counted
from advisor.rules.boxes import Box
from advisor.rules.card import par_dice
from advisor.rules.dice import Dice, in_words, orderings, spaced, without
from advisor.rules.dice import counted as dice_in_words
from advisor.rules.patterns.pattern import Faces, Joined, Not, Pattern, Run, Shape, Sum
from advisor.rules.rule_sets import Rules
from advisor.rules.spelling import listed

from .lines import Line, Span, beside, fit, heading, joined, muted, width_of, wrap

_SUMS = {"=": "sum {}", "<": "sum under {}", "<=": "sum up to {}", ">": "sum over {}", ">=": "sum {}+"}
_WIDEST_LABEL, _ROOMY_RULE = 16, 26


def _briefly(pattern: Pattern) -> str:
    """For a narrow column."""
    match pattern:
        case Shape(groups) if groups[0] == 1:
            return f"{len(groups)} different"
        case Shape(groups):
            alike = " + ".join(str(size) for size in groups if size > 1) + " alike"
            return f"{alike} + {counted(groups.count(1), 'other')}" if 1 in groups else alike
        case Faces(faces):
            return spaced(faces) if faces[1:] else f"a {faces[0]}"
        case Run(length):
            return f"{length} in a row"
        case Sum(comparison, total):
            return _SUMS[comparison].format(total)
        case Not(Faces((face,))):
            return f"no {face}"
        case Not(part):
            return f"not {_bracketed(part)}"
        case Joined(parts):
            return f" {pattern.word} ".join(map(_bracketed, parts))
    return "any dice"


def _bracketed(pattern: Pattern) -> str:
    return f"({_briefly(pattern)})" if isinstance(pattern, Joined) else _briefly(pattern)


def box_needs(box: Box) -> str:
    return f"any {box.face}s" if box.face else _briefly(box.needs)


def box_pays(box: Box) -> str:
    if isinstance(box.pays, int):
        return counted(box.pays, "point")
    return "their sum" if box.pays == "matching" and box.needs.picks_dice else "sum of all"


def box_sentence(box: Box) -> str:
    pays = {"sum of all": "the sum of all the dice"}.get(box_pays(box), box_pays(box))
    return f"{box.label} takes {box_needs(box)} and scores {pays}."


def example(box: Box, rules: Rules) -> tuple[Dice, Dice]:
    """An everyday hand that makes the box: the dice that do so, and the rest."""
    most = rules.dice // 2 + 1
    made = (
        hand for hand in rules.cup.hands if (hand.count(box.face) == most if box.face else box.points(hand))
    )
    hand = max(made, key=lambda hand: (orderings(hand), -abs(sum(hand) - 4 * rules.dice)))
    matching = box.matching(hand) or hand
    return matching, without(hand, matching)


def _box_table(rules: Rules, width: int) -> list[Line]:
    """Long names and rules wrap within their columns, and the dice lose their padding first."""
    examples = [example(box, rules) for box in rules.boxes]
    points = [
        str(box.points(matching + rest)) for box, (matching, rest) in zip(rules.boxes, examples, strict=True)
    ]
    told = [f"{box_needs(box)}: {box_pays(box)}" for box in rules.boxes]
    labels = max(3, min(max(width_of(box.label) for box in rules.boxes), _WIDEST_LABEL))
    scores, wanted = max(map(len, points)), max(16, *map(len, told))
    padding = " " * (labels + min(wanted, _ROOMY_RULE) + 4 * rules.dice + scores + 5 <= width)
    gap, tray = padding + " ", max(2 * rules.dice * (1 + len(padding)) - 1, len("such as"))
    middle = max(min(wanted, width - labels - tray - scores - 3 * len(gap)), 8)
    header = {"Box": labels, "takes and scores": middle, "such as": tray}
    lines = [joined((fit(muted(title), wide) for title, wide in header.items()), gap)]
    for box, rule, (matching, rest), score in zip(rules.boxes, told, examples, points, strict=True):
        styles = ["die underline"] * len(matching) + ["muted"] * len(rest)
        tiles = joined(map(Span, (f"{padding}{face}{padding}" for face in matching + rest), styles), " ")
        lines += beside(
            (wrap(box.label, labels), labels),
            (wrap(muted(rule), middle), middle),
            ([tiles], tray),
            ([fit(Span(score, "bold"), scores, ">")], scores),
            gap=gap,
        )
    return lines


def _turn(rules: Rules) -> str:
    times = {1: "once", 2: "up to twice"}.get(rules.rolls, f"up to {in_words(rules.rolls)} times")
    holding = ", holding any you like" * (rules.rolls > 1 and rules.dice > 1)
    box = "the next box, from the top down" if rules.order == "top-down" else "one box"
    return (
        f"Roll {dice_in_words(rules.dice)} {times}{holding}. Then fill {box}: it scores 0 if the dice"
        f" don't fit. After {counted(len(rules.boxes), 'turn')} the highest total wins."
    )


def bonus_is_out_of_reach(rules: Rules) -> str:
    """Why no card can earn the upper bonus, if none can."""
    most = rules.dice * sum(box.face for box in rules.upper)
    return f"The upper boxes hold {most} at most, so nobody can earn it." * (most < rules.upper_goal)


def _upper_bonus(rules: Rules) -> str:
    labels = [box.label for box in rules.upper]
    unbroken = rules.upper[-1].face - rules.upper[0].face == len(labels) - 1 > 1
    boxes = f"{labels[0]} to {labels[-1]}" if unbroken else listed(labels)
    par = par_dice(rules)
    enough = f"{in_words(par).capitalize()} of each face is just enough." if par else ""
    remark = bonus_is_out_of_reach(rules) or enough
    return f"{rules.upper_goal} or more in {boxes} earns {rules.upper_bonus} more. {remark}".rstrip()


def _wild_boxes(rules: Rules) -> str:
    """The boxes that a joker makes, although its dice would not."""
    wild = [
        box for box in rules.lower if isinstance(box.pays, int) and not all(map(box.points, rules.cup.alike))
    ]
    return f"{listed(box.label for box in wild)} pay{'s' * (len(wild) == 1)} in full" if wild else ""


def _joker(rules: Rules) -> str:
    wild = _wild_boxes(rules)
    if rules.joker == "maximum":
        box = "the next box" if rules.order == "top-down" else "any one open box"
        return f"It takes the highest score that {box} allows, whatever its faces."
    if rules.order == "top-down":
        return f"It goes in the next box{f', where {wild}' * bool(wild)}."
    if rules.joker == "free":
        return "It may go in any open box." + f" {wild} if its own upper box is filled." * bool(wild)
    lower = f"in any open lower box{f', where {wild}' * bool(wild)}"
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
        return f"{hand}, once the {box.label} box {holds}, {gains}. {_joker(rules)}"
    earned = f" It {bonus} if that box {holds}." * bool(rules.yahtzee_bonus)
    return f"{hand}, once the {box.label} box is filled, is a joker.{earned} {_joker(rules)}"


def rules_report(rules: Rules, width: int) -> list[Line]:
    sections = []
    if rules.upper_bonus:
        sections.append(("The bonus", _upper_bonus(rules)))
    if rules.all_alike and (rules.joker != "none" or rules.yahtzee_bonus):
        sections.append((f"A second {rules.all_alike.label}", _second_alike(rules, rules.all_alike)))
    if rules.note:
        sections.append(("Good to know", rules.note))
    lines = [*wrap(_turn(rules), width), [], *_box_table(rules, width)]
    for title, text in sections:
        lines += [[], heading(title), *wrap(text, width)]
    return lines
