"""For each habit, a player who has that habit and no other fault.

They act as a person would, and know nothing of how mistakes are sorted.
"""

from collections.abc import Callable

from ..advice.moves import Advice
from ..rules.boxes import Box
from ..rules.card import good_count
from ..rules.dice import Dice, ordered, without
from ..rules.position import Hold, Move, Position, Score


def _made(position: Position) -> list[Box]:
    """Return the boxes that the dice fit, Chance aside."""
    dice, enough = position.dice, good_count(position.card.rules)
    boxes = [box for box in position.card.boxes_in_turn if not box.takes_any]
    return [box for box in boxes if (dice.count(box.face) >= enough if box.face else box.points(dice))]


def _richest(position: Position, boxes: list[Box]) -> Move | None:
    scoring = [box for box in boxes if box.points(position.dice)]
    return Score(max(scoring, key=lambda box: box.points(position.dice)).name) if scoring else None


def _stuck(position: Position) -> bool:
    return not position.rolls_left and not _made(position)


def _all_of(face: int, dice: Dice) -> Hold:
    return Hold((face,) * dice.count(face))


def _commonest(dice: Dice) -> Hold:
    return _all_of(max(dice, key=lambda face: (dice.count(face), face)), dice)


def _collected(advice: Advice) -> Dice:
    """Return the best hold, if it is of one face."""
    best = advice.moves[0].move
    return best.dice if isinstance(best, Hold) and len(set(best.dice)) == 1 else ()


def _is_zero(position: Position, move: Move) -> bool:
    return isinstance(move, Score) and not position.card.rules.box(move.box).points(position.dice)


def _takes_the_kind(position: Position, advice: Advice) -> Move | None:
    kinds = [box for box in _made(position) if len(box.groups) == 1 and box != position.card.rules.all_alike]
    best = advice.moves[0].move
    upstairs = isinstance(best, Score) and position.card.rules.box(best.box).face
    return _richest(position, kinds[::-1]) if upstairs else None


def _takes_the_most_upstairs(position: Position, advice: Advice) -> Move | None:
    upper = [box for box in position.card.boxes_in_turn if box.face]
    return _richest(position, upper) if _stuck(position) else None


def _takes_chance_when_stuck(position: Position, advice: Advice) -> Move | None:
    chance = [box for box in position.card.boxes_in_turn if box.takes_any]
    return _richest(position, chance) if _stuck(position) else None


def _stops_on_a_score(position: Position, advice: Advice) -> Move | None:
    """Score a pleasing hand early. A small group or an upper box is plainly a thing to build on."""
    nearly_all = len(position.dice) - 1
    pleasing = [box for box in _made(position) if sum(box.groups) in (0, nearly_all) and not box.face]
    if position.card.rules.order == "top-down" or not position.card.rules.lower:
        pleasing = _made(position)
    return _richest(position, pleasing) if isinstance(advice.moves[0].move, Hold) else None


def _keeps_a_high_die_too(position: Position, advice: Advice) -> Move | None:
    group = _collected(advice)
    spare = max(without(position.dice, group))
    return (
        Hold(ordered((*group, spare))) if 2 <= len(group) <= len(position.dice) - 2 and spare >= 5 else None
    )


def _collects_the_highest(position: Position, advice: Advice) -> Move | None:
    """Keep the highest face that has an open box, but never break three alike for a single die."""
    wanted = [box.face for box in position.card.boxes_in_turn if box.face in position.dice]
    high = _all_of(max(wanted, default=0), position.dice)
    group = _collected(advice)
    return high if wanted and group and len(group) <= len(high.dice) + 1 else None


def _keeps_both_pairs(position: Position, advice: Advice) -> Move | None:
    paired = tuple(face for face in position.dice if position.dice.count(face) == 2)
    house = any(box.groups == (3, 2) for box in position.card.boxes_in_turn)
    return Hold(paired) if position.rolls_left and len(paired) == 4 and house else None


def _collects_the_commonest(position: Position, advice: Advice) -> Move | None:
    in_order = position.card.rules.order == "top-down" and position.card.boxes_in_turn[0].face
    return _commonest(position.dice) if in_order or _collected(advice) else None


def _never_breaks_a_pair(position: Position, advice: Advice) -> Move | None:
    best, group = advice.moves[0].move, _commonest(position.dice)
    scattered = isinstance(best, Hold) and len(set(best.dice)) == len(best.dice) > 1
    return group if scattered and len(group.dice) > 1 else None


def _draws_to_any_straight(position: Position, advice: Advice) -> Move | None:
    parts = [set(run) & set(position.dice) for box in position.card.boxes_in_turn for run in box.runs]
    longest = max(parts, key=lambda part: (len(part), -len(part & {1, 6})), default=set())
    return (
        Hold(ordered(longest))
        if len(position.dice) - len(longest) in (1, 2) and len(longest) > 1 and _collected(advice)
        else None
    )


def _takes_any_house(position: Position, advice: Advice) -> Move | None:
    houses = [box for box in _made(position) if box.groups == (3, 2)]
    return _richest(position, houses) if position.rolls_left else None


def _crosses_out_a_straight_or_kind(position: Position, advice: Advice) -> Move | None:
    card = position.card
    others = [Score(box.name) for box in card.boxes_in_turn if not box.face and box != card.rules.all_alike]
    zeros = [move for move in others if _is_zero(position, move)]
    return zeros[-1] if zeros and _is_zero(position, advice.moves[0].move) else None


def _takes_any_points(position: Position, advice: Advice) -> Move | None:
    return next((ranked.move for ranked in advice.moves if not _is_zero(position, ranked.move)), None)


_URGES: dict[str, Callable[[Position, Advice], Move | None]] = {
    "lower-section": _takes_the_kind,
    "short-upper": _takes_the_most_upstairs,
    "early-chance": _takes_chance_when_stuck,
    "stopping-early": _stops_on_a_score,
    "stray-die": _keeps_a_high_die_too,
    "high-dice": _collects_the_highest,
    "two-pairs": _keeps_both_pairs,
    "filled-face": _collects_the_commonest,
    "missed-straight": _never_breaks_a_pair,
    "chasing-straights": _draws_to_any_straight,
    "early-house": _takes_any_house,
    "wrong-zero": _crosses_out_a_straight_or_kind,
    "dodging-zero": _takes_any_points,
}


def habit_move(habit: str, advice: Advice) -> Move:
    """Return what the habit urges, or else the best move. All dice alike make anyone stop and think."""
    position = advice.position
    urge = _URGES[habit](position, advice) if len(set(position.dice)) > 1 else None
    return urge if urge and urge in position.moves() else advice.moves[0].move
