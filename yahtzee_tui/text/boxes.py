"""What a box takes and pays, in words, and a hand that makes it."""

from advisor.advice.words import counted
from advisor.rules.boxes import Box
from advisor.rules.dice import Dice, orderings, spaced, without
from advisor.rules.patterns.pattern import And, Faces, Junction, Not, Pattern, Run, Shape, Sum
from advisor.rules.patterns.words import PARITIES
from advisor.rules.rule_sets import Rules

_SUMS = {"=": "sum {}", "<": "sum under {}", "<=": "sum up to {}", ">": "sum over {}", ">=": "sum {}+"}


def _briefly(pattern: Pattern) -> str:
    """Return a pattern in words, for a narrow column."""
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
        case And(parts) if parts in PARITIES:
            return f"all {PARITIES[parts]}"
        case Junction(parts):
            return f" {pattern.word} ".join(map(_bracketed, parts))
    return "any dice"


def _bracketed(pattern: Pattern) -> str:
    return f"({_briefly(pattern)})" if isinstance(pattern, Junction) else _briefly(pattern)


def box_needs(box: Box) -> str:
    return f"any {box.face}s" if box.face else _briefly(box.needs)


def box_pays(box: Box, all_dice: str = "sum of all") -> str:
    """Return the payment in words, such as `25 points`, `their sum` or `sum of all + 20`."""
    first_roll = f", +{box.first_roll} on a first roll" if box.first_roll else ""
    if not box.formula:
        return counted(int(box.pays), "point") + first_roll
    dice, times, plus = box.formula
    total = "their sum" if dice == "matching" and box.needs.picks_dice else all_dice
    if abs(times) > 1:
        total += f" × {abs(times)}"
    if times < 0:
        return f"{plus} − {total}{first_roll}"
    return f"{total} + {plus}{first_roll}" if plus else total + first_roll


def box_in_brief(box: Box) -> str:
    """Return what a box takes and what it pays, for a narrow column."""
    return f"{box_needs(box)}: {'sum' if box.likes_high_dice else box.pays}"


def box_sentence(box: Box) -> str:
    return f"{box.label} takes {box_needs(box)} and scores {box_pays(box, 'the sum of all the dice')}."


def example(box: Box, rules: Rules) -> tuple[Dice, Dice]:
    """Return an everyday hand that makes the box: the dice that do so, and the rest."""
    most = rules.dice // 2 + 1
    made = (
        hand for hand in rules.cup.hands if (hand.count(box.face) == most if box.face else box.points(hand))
    )

    def fits_no_better(hand: Dice) -> bool:
        rivals = (each for each in rules.lower if not each.takes_any)
        return all(each.points(hand) <= box.points(hand) for each in rivals)

    hand = max(
        made, key=lambda hand: (fits_no_better(hand), orderings(hand), -abs(sum(hand) - 4 * rules.dice))
    )
    matching = box.matching(hand) or hand
    return matching, without(hand, matching)
