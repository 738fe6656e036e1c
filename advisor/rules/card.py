"""One card: legal boxes, jokers and bonuses. The game and the solver both ask here."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache, cached_property
from math import ceil
from os import PathLike
from typing import NamedTuple

from ..errors import IllegalError, MalformedError
from .boxes import Box, points_by_hand, possible_points
from .dice import Dice, ordered, read_hand
from .rule_sets import YAHTZEE, Rules, read_rules


class AmbiguousCardError(IllegalError):
    """A score fits several cards that play differently."""

    def __init__(self, problem: str, *arguments: str) -> None:
        super().__init__(f"{problem}; say which with {' or '.join(arguments)}")
        self.problem, self.arguments = problem, arguments
        """The arguments of `Card.of`, any of which would settle it."""


class Entry(NamedTuple):
    """What scoring a box earns."""

    points: int
    upper_bonus: int = 0
    yahtzee_bonus: int = 0

    @property
    def total(self) -> int:
        return self.points + self.upper_bonus + self.yahtzee_bonus


@dataclass(frozen=True)
class Card:
    """One player's card, as far as the rest of the game depends on it. Build one with `Card.of`."""

    rules: Rules
    open: frozenset[str]
    upper: int = 0
    yahtzee_scored: bool = False
    score: int = 0

    @classmethod
    def of(
        cls,
        rules: str | PathLike[str] | Rules = YAHTZEE,
        *,
        open: str | Iterable[str] | None = None,
        filled: str | Iterable[str] | None = None,
        upper: int = 0,
        yahtzee_scored: bool = False,
        score: int = 0,
    ) -> "Card":
        """Make a card from the boxes left or those used. One that cannot occur is refused with the reason.

        An upper total or a scored Yahtzee that is not given is taken from the score, where that forces it.
        """
        rules = read_rules(rules)
        if open is not None and filled is not None:
            raise MalformedError("give the open boxes or the filled ones, not both")
        every = frozenset(box.name for box in rules.boxes)
        left = every - rules.read_boxes(filled or ()) if open is None else rules.read_boxes(open)
        card = cls(rules, left, upper, yahtzee_scored, score)
        check_order(card)
        _check_sections(card)
        return _fitted_to_score(card) if score else card

    @cached_property
    def open_boxes(self) -> tuple[Box, ...]:
        return tuple(box for box in self.rules.boxes if box.name in self.open)

    @cached_property
    def filled_boxes(self) -> tuple[Box, ...]:
        return tuple(box for box in self.rules.boxes if box.name not in self.open)

    @property
    def upper_bonus(self) -> int:
        return upper_bonus(self.rules, self.upper)

    @property
    def pace(self) -> int | None:
        """The points ahead of `par_dice` of each face, or None under rules that have no such par."""
        par = par_dice(self.rules)
        return None if par is None else self.upper - par * sum(box.face for box in self.filled_boxes)

    @property
    def bonus_in_play(self) -> bool:
        """Whether the upper bonus is neither won nor out of reach."""
        return bonus_in_play(self.rules, self.upper, self.open_boxes)

    def count_for_bonus(self, box: Box) -> int | None:
        """Return how many dice of an upper box's face would win the upper bonus now, if any number would."""
        if not (box.face and self.bonus_in_play):
            return None
        count = ceil((self.rules.upper_goal - self.upper) / box.face)
        return count if count <= self.rules.dice else None

    def count_wanted(self, box: Box) -> int:
        """Return the count that matters for an upper box: the one that wins the bonus, or else keeps pace."""
        return self.count_for_bonus(box) or good_count(self.rules)

    @property
    def boxes_in_turn(self) -> tuple[Box, ...]:
        """The boxes that this turn can end in."""
        if self.rules.order == "free":
            return self.open_boxes
        return self.open_boxes[:1] if self.rules.order == "top-down" else self.open_boxes[-1:]

    def is_extra(self, dice: Dice) -> bool:
        """Whether the dice are all alike when the box for that is already filled."""
        box = self.rules.all_alike
        return box is not None and len(set(dice)) == 1 and box.name not in self.open

    def is_joker(self, dice: Dice) -> bool:
        joker = self.rules.joker
        return joker != "none" and self.is_extra(dice) and (joker != "maximum" or self.yahtzee_scored)

    def legal_boxes(self, dice: Dice) -> tuple[Box, ...]:
        if self.rules.sequence or self.rules.joker != "forced" or not self.is_joker(dice):
            return self.boxes_in_turn
        own = tuple(box for box in self.open_boxes if box.face == dice[0])
        return own or tuple(box for box in self.open_boxes if not box.face) or self.open_boxes

    def entries(self, dice: str | Iterable[int], first_roll: bool = False) -> dict[str, Entry]:
        """Read and check a hand in any of its spellings, and return what each legal box would earn."""
        return self.entries_for(ordered(read_hand(dice, self.rules.dice)), first_roll)

    def entries_for(self, dice: Dice, first_roll: bool = False) -> dict[str, Entry]:
        """Return what each legal box would earn. `first_roll` says that the dice are a turn's first."""
        extra = self.rules.yahtzee_bonus if self.is_extra(dice) and self.yahtzee_scored else 0
        points_in = self._joker_points if self.is_joker(dice) else Box.points
        entries = {}
        for box in self.legal_boxes(dice):
            points = points_in(box, dice)
            entries[box.name] = self.earning(box, box.on_first_roll(points) if first_roll else points, extra)
        return entries

    def earning(self, box: Box, points: int, yahtzee_bonus: int = 0) -> Entry:
        """Return the entry for these points in a box, with the upper bonus if they win it."""
        bonus = upper_bonus(self.rules, self.upper + points) - self.upper_bonus if box.face else 0
        return Entry(points, bonus, yahtzee_bonus)

    def _joker_points(self, box: Box, dice: Dice) -> int:
        """Return what a joker scores: a box's fixed points in full, but a sum only if the dice fit."""
        if self.rules.joker == "maximum":
            return max(points_by_hand(box, self.rules.dice))
        own_box_open = any(each.face == dice[0] for each in self.open_boxes)
        if own_box_open or box.face:
            return box.points(dice)
        return box.pays if isinstance(box.pays, int) else box.points(dice)

    def refusal(self, box: Box, dice: Dice) -> str | None:
        """Why these dice may not go in a box, if they may not."""
        if box.name not in self.open:
            return f"{box.label} is already filled"
        legal = self.legal_boxes(dice)
        if box in legal:
            return None
        if self.rules.sequence:
            return f"these rules fill the card {self.rules.direction}, so {legal[0].label} is next"
        if legal[0].face:
            return f"this joker must go in {legal[0].label}, as that box is open"
        return "this joker must go in a lower box, as one is open"

    def entry(self, box: Box, dice: Dice, first_roll: bool = False) -> Entry:
        if refusal := self.refusal(box, dice):
            raise IllegalError(refusal)
        return self.entries_for(dice, first_roll)[box.name]

    def after(self, box: Box, entry: Entry) -> "Card":
        return replace(
            self,
            open=self.open - {box.name},
            upper=self.upper + (entry.points if box.face else 0),
            yahtzee_scored=self.yahtzee_scored or (box == self.rules.all_alike and entry.points > 0),
            score=self.score + entry.total,
        )


def upper_bonus(rules: Rules, upper: int) -> int:
    return rules.upper_bonus if upper >= rules.upper_goal else 0


def par_dice(rules: Rules) -> int | None:
    """Return how many of each face just earn the upper bonus, if that is a whole number: three for 63."""
    one_of_each = sum(box.face for box in rules.upper)
    if not rules.upper_bonus or not one_of_each or rules.upper_goal % one_of_each:
        return None
    return rules.upper_goal // one_of_each


def good_count(rules: Rules) -> int:
    """Return how many of its face fill an upper box well: enough to keep pace, or else most dice."""
    one_of_each = sum(box.face for box in rules.upper)
    count = ceil(rules.upper_goal / one_of_each) if rules.upper_bonus and one_of_each else 0
    return count if 0 < count <= rules.dice else rules.dice // 2 + 1


def most_extras(card: Card) -> int:
    """Return how many turns can have followed the one that filled the box for all dice alike."""
    box, filled = card.rules.all_alike, card.filled_boxes
    if box is None or box not in filled:
        return 0
    return len(filled) - 1 - (card.rules.sequence.index(box) if card.rules.sequence else 0)


def check_order(card: Card) -> None:
    sequence, turns = card.rules.sequence, len(card.filled_boxes)
    if any(box.name in card.open for box in sequence[:turns]):
        last_filled = next(box for box in reversed(sequence) if box.name not in card.open)
        raise IllegalError(
            f"these rules fill the card {card.rules.direction}, so {last_filled.label}"
            f" cannot be filled while {card.boxes_in_turn[0].label} is open"
        )


def bonus_in_play(rules: Rules, upper: int, open_boxes: Iterable[Box]) -> bool:
    most = upper + rules.dice * sum(box.face for box in open_boxes)
    return bool(rules.upper_bonus) and upper < rules.upper_goal <= most


def sums(first: Iterable[int], second: Iterable[int]) -> frozenset[int]:
    """Return every sum of one number from each collection."""
    addends = set(second)
    return frozenset(a + b for a in first for b in addends)


@cache
def possible_totals(boxes: tuple[Box, ...], dice: int) -> frozenset[int]:
    """Return every total that these boxes can hold between them."""
    if not boxes:
        return frozenset({0})
    return sums(possible_totals(boxes[:-1], dice), possible_points(boxes[-1], dice))


def _check_sections(card: Card) -> None:
    upper = tuple(box for box in card.filled_boxes if box.face)
    if card.upper not in possible_totals(upper, card.rules.dice):
        names = ", ".join(box.name for box in upper)
        why = f"the filled upper boxes ({names}) cannot add up to that" if upper else "no upper box is filled"
        raise IllegalError(f"an upper total of {card.upper} cannot occur: {why}")
    if not card.yahtzee_scored:
        return
    alike = card.rules.all_alike
    if alike is None:
        raise IllegalError("these rules have no box for all dice alike, so it cannot have scored")
    if alike.name in card.open:
        held = alike.pays if isinstance(alike.pays, int) else "points"
        raise IllegalError(f"the {alike.label} box cannot hold {held} while it is open")


def _scores_by_sections(card: Card) -> dict[tuple[int, bool], frozenset[int]]:
    """Return the scores that can occur with each upper total and state of the Yahtzee box.

    An upper total of 0 and an unscored Yahtzee are also the defaults, so neither rules anything out.
    """
    rules, filled, alike = card.rules, card.filled_boxes, card.rules.all_alike
    upper_boxes = tuple(box for box in filled if box.face)
    uppers = {card.upper} if card.upper else possible_totals(upper_boxes, rules.dice)
    others = possible_totals(tuple(box for box in filled if not box.face and box != alike), rules.dice)
    lowers = {} if card.yahtzee_scored else {False: others}
    if alike and alike in filled:
        bonuses = (rules.yahtzee_bonus * extra for extra in range(most_extras(card) + 1))
        lowers[True] = sums(others, sums(bonuses, possible_points(alike, rules.dice) - {0}))
    return {
        (upper, scored): sums([upper + upper_bonus(rules, upper)], lower)
        for upper in uppers
        for scored, lower in lowers.items()
    }


def _cards_with_this_score(card: Card) -> list[Card]:
    """Return every card that agrees with this one's score and what else was given, lowest upper first."""
    scores = _scores_by_sections(card)
    fitting = sorted(sections for sections, possible in scores.items() if card.score in possible)
    if fitting:
        return [replace(card, upper=upper, yahtzee_scored=scored) for upper, scored in fitting]
    least = min(map(min, scores.values()))
    most = max(map(max, scores.values()))
    if card.score < least:
        why = f"the card already holds at least {least}"
    elif card.score > most:
        why = f"the filled boxes hold at most {most}" if card.filled_boxes else "no box is filled"
    else:
        why = "the filled boxes cannot add up to that"
    raise IllegalError(f"a score of {card.score} cannot occur: {why}")


def _upper_is_in_doubt(candidates: list[Card]) -> bool:
    """Whether the upper totals play differently. All those that settle the bonus play alike."""
    return len({card.upper if card.bonus_in_play else None for card in candidates}) > 1


def _fitted_to_score(card: Card) -> Card:
    """Fill in the upper total and the Yahtzee box from the score, unless it leaves them in doubt."""
    candidates = _cards_with_this_score(card)
    lowest = candidates[0]
    if lowest.upper != card.upper and _upper_is_in_doubt(candidates):
        raise AmbiguousCardError(
            f"a score of {card.score} needs an upper total from {lowest.upper} to {candidates[-1].upper}",
            "upper",
        )
    if lowest.yahtzee_scored and (box := _doubtful_alike(candidates)):
        problem = f"a score of {card.score} needs points in the upper section or in {box.label}"
        raise AmbiguousCardError(problem, "upper", "yahtzee_scored")
    return lowest


def _doubtful_alike(candidates: list[Card]) -> Box | None:
    """Return the box for all dice alike, if it is unknown whether it scored and that matters later."""
    card = candidates[0]
    matters = card.open and (card.rules.yahtzee_bonus or card.rules.joker == "maximum")
    return card.rules.all_alike if matters and len({each.yahtzee_scored for each in candidates}) > 1 else None


def other_uppers(card: Card) -> list[Card]:
    """Return the cards that could be meant instead, if this one's upper total was not given."""
    if card.score:
        return [each for each in _cards_with_this_score(replace(card, upper=0)) if each.upper != card.upper]
    totals = possible_totals(tuple(box for box in card.filled_boxes if box.face), card.rules.dice)
    return [replace(card, upper=total) for total in sorted(totals) if total != card.upper]


def assumptions(card: Card, upper_given: bool) -> dict[str, str]:
    """Return what `Card.of` took for granted that bears on the answer, by the argument that would say it."""
    assumed = {}
    if not upper_given and card.rules.upper_bonus and other_uppers(card):
        assumed["upper"] = f"an upper total of {card.upper}"
    scored = replace(card, yahtzee_scored=card.rules.all_alike in card.filled_boxes)
    if box := _doubtful_alike(_cards_with_this_score(card) if card.score else [card, scored]):
        assumed["yahtzee_scored"] = f"a zero in {box.label}"
    return assumed
