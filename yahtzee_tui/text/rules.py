"""The rules in words, written from the rule set."""

from advisor.rules.boxes import Box
from advisor.rules.dice import DICE, HANDS, Dice, orderings, without
from advisor.rules.rule_sets import Rules

from .lines import Line, Part, Span, columns, heading, joined, muted, width_of, wrap

_JOKERS = {
    "forced": "It must go in its own upper box if that is open; else in any open lower box, where full house"
    " and the straights pay in full; else as a zero in an upper box.",
    "free": "It may go in any open box. Full house and the straights pay if its own upper box is filled.",
}


def box_needs(box: Box) -> str:
    if box.face:
        return f"any {box.face}s"
    if box.runs:
        return f"{len(box.runs[0])} in a row" if len(box.runs) > 1 else " ".join(map(str, box.runs[0]))
    return " + ".join(map(str, box.groups)) + " alike" if box.groups else "any dice"


def box_pays(box: Box) -> str:
    if isinstance(box.pays, int):
        return f"{box.pays} points"
    return "sum of all" if box.pays == "sum" else "their sum"


def box_sentence(box: Box) -> str:
    pays = {"sum of all": "the sum of all the dice"}.get(box_pays(box), box_pays(box))
    return f"{box.label} takes {box_needs(box)} and scores {pays}."


def _example(box: Box) -> tuple[Dice, Dice]:
    """An everyday hand that makes the box: the dice that do so, and the rest."""
    made = (hand for hand in HANDS if box.is_made(hand, box.points(hand)))
    hand = max(made, key=lambda hand: (orderings(hand), -abs(sum(hand) - 4 * DICE)))
    matching = box.matching(hand) or hand
    return matching, without(hand, matching)


def _box_table(rules: Rules, width: int) -> list[Line]:
    def table(padding: str) -> list[Line]:
        rows: list[tuple[Part, ...]] = []
        for box in rules.boxes:
            matching, rest = _example(box)
            dice = matching + rest
            styles = ["die underline"] * len(matching) + ["muted"] * len(rest)
            tiles = joined(map(Span, (f"{padding}{face}{padding}" for face in dice), styles), " ")
            told = muted(f"{box_needs(box)}: {box_pays(box)}")
            rows.append((box.label, told, tiles, Span(str(box.points(dice)), "bold")))
        return columns(("Box", "takes and scores", "such as", ""), rows, "<<<>", gap=padding + " ")

    roomy = table(" ")
    return roomy if width_of(roomy[0]) <= width else table("")


def rules_report(rules: Rules, width: int) -> list[Line]:
    turn = (
        "Roll five dice up to three times, holding any you like. Then fill one box: it scores 0 if the dice"
        f" don't fit. After {len(rules.boxes)} turns the highest total wins."
    )
    bonus = f"{rules.upper_goal} or more in Ones to Sixes earns {rules.upper_bonus} more."
    lines = [*wrap(turn, width), [], *_box_table(rules, width), [], heading("The bonus")]
    lines += wrap(f"{bonus} Three of each face is just enough.", width)
    if rules.joker != "none":
        name = rules.five_alike.label
        joker = (
            f"Five alike, once the {name} box is filled, is a joker. It earns {rules.yahtzee_bonus} more if"
            f" that box holds {rules.five_alike.pays}. {_JOKERS[rules.joker]}"
        )
        lines += [[], heading(f"A second {name}"), *wrap(joker, width)]
    return lines
