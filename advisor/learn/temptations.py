"""For each skill, a player who lacks that skill and has no other fault.

They act as a person would, and know nothing of how mistakes are sorted.
"""

from collections.abc import Callable
from functools import partial

from ..advice.moves import Advice, for_points
from ..rules.boxes import Box
from ..rules.card import good_count
from ..rules.dice import Dice, group_sizes, ordered, without
from ..rules.position import Hold, Move, Position, Score
from .skills import JOKERS, PARS, THE_RACE


def _made(position: Position) -> list[Box]:
    """Return the boxes that the dice fit, Chance aside."""
    dice, enough = position.dice, good_count(position.card.rules)
    boxes = [box for box in position.card.boxes_in_turn if not box.takes_any]
    return [box for box in boxes if (dice.count(box.face) >= enough if box.face else box.points(dice))]


def _richest(position: Position, boxes: list[Box]) -> Move | None:
    scoring = [box for box in boxes if box.points(position.dice)]
    return Score(max(scoring, key=lambda box: box.points(position.dice)).name) if scoring else None


def is_stuck(position: Position) -> bool:
    """Whether the last roll has been made, and the dice fit no box well."""
    return not position.rolls_left and not _made(position)


def all_of(face: int, dice: Dice) -> Hold:
    return Hold((face,) * dice.count(face))


def _commonest(dice: Dice) -> Hold:
    return all_of(max(dice, key=lambda face: (dice.count(face), face)), dice)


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
    return _richest(position, upper) if is_stuck(position) else None


def _takes_chance_when_stuck(position: Position, advice: Advice) -> Move | None:
    chance = [box for box in position.card.boxes_in_turn if box.takes_any]
    return _richest(position, chance) if is_stuck(position) else None


def _stops_on_a_score(position: Position, advice: Advice) -> Move | None:
    """Score a pleasing hand early. A small group or an upper box is plainly a thing to build on."""
    nearly_all = len(position.dice) - 1
    pleasing = [box for box in _made(position) if sum(box.groups) in (0, nearly_all) and not box.face]
    if position.card.rules.sequence or not position.card.rules.lower:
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
    high = all_of(max(wanted, default=0), position.dice)
    group = _collected(advice)
    return high if wanted and group and len(group) <= len(high.dice) + 1 else None


def _keeps_both_pairs(position: Position, advice: Advice) -> Move | None:
    paired = tuple(face for face in position.dice if position.dice.count(face) == 2)
    house = any(box.groups == (3, 2) for box in position.card.boxes_in_turn)
    return Hold(paired) if position.rolls_left and len(paired) == 4 and house else None


def _collects_the_commonest(position: Position, advice: Advice) -> Move | None:
    in_order = position.card.rules.sequence and position.card.boxes_in_turn[0].face
    return _commonest(position.dice) if in_order or _collected(advice) else None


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


def _sells_a_last_upper_box(position: Position, advice: Advice) -> Move | None:
    """Treat the last upper boxes as any others: draw to a straight, keep both pairs, take any points."""
    if sum(bool(box.face) for box in position.card.open_boxes) > 3 or not position.card.bonus_in_play:
        return None
    urges = _draws_to_any_straight, _keeps_both_pairs, _takes_the_most_upstairs
    return next(filter(None, (urge(position, advice) for urge in urges)), None)


def _goes_on_collecting(position: Position, advice: Advice) -> Move | None:
    """Collect a face for an open upper box, although there is no bonus to play for."""
    faces = [box.face for box in position.card.boxes_in_turn if box.face in position.dice]
    if position.card.bonus_in_play or not (faces and position.rolls_left):
        return None
    return all_of(max(faces, key=lambda face: (position.dice.count(face), face)), position.dice)


def _takes_the_most(position: Position, advice: Advice) -> Move | None:
    return None if position.rolls_left else _richest(position, list(position.card.boxes_in_turn))


def _breaks_a_straight_for_a_pair(position: Position, advice: Advice) -> Move | None:
    group = _commonest(position.dice)
    has_one = any(box.runs or len(box.groups) > 1 for box in _made(position))
    return group if has_one and position.rolls_left else None


def _misses_a_draw_of(shortest: int, longest: int, position: Position, advice: Advice) -> Move | None:
    """Keep the commonest face, where the best hold is this many dice short of a whole straight."""
    best = advice.moves[0].move
    is_a_draw = isinstance(best, Hold) and len(set(best.dice)) == len(best.dice) > 1
    is_that_short = is_a_draw and shortest <= len(position.dice) - len(position.kept(best)) <= longest
    return (
        _commonest(position.dice) if is_that_short and not any(box.runs for box in _made(position)) else None
    )


def _breaks_three_for_an_open_face(position: Position, advice: Advice) -> Move | None:
    group = _collected(advice)
    others = [box.face for box in position.card.boxes_in_turn if box.face in without(position.dice, group)]
    return (
        all_of(max(others), position.dice) if len(group) == 3 and others and max(others) > group[0] else None
    )


def _drops_a_high_pair(position: Position, advice: Advice) -> Move | None:
    """Collect any face whose box is open, before a high pair whose box is filled."""
    faces = [box.face for box in position.card.boxes_in_turn if box.face in position.dice]
    group = _collected(advice)
    is_dropped = faces and len(group) == 2 and group[0] >= 5 and group[0] not in faces
    return all_of(max(faces), position.dice) if is_dropped else None


def _keeps_low_dice_alike(position: Position, advice: Advice) -> Move | None:
    best = advice.moves[0].move
    return _commonest(position.dice) if isinstance(best, Hold) and min(best.dice, default=6) >= 5 else None


def _keeps_only_one_pair(position: Position, advice: Advice) -> Move | None:
    best = advice.moves[0].move
    return _commonest(position.dice) if isinstance(best, Hold) and group_sizes(best.dice) == (2, 2) else None


def _scores_a_joker_as_it_lies(position: Position, advice: Advice) -> Move | None:
    card = position.card
    return _richest(position, list(card.legal_boxes(position.dice))) if card.is_joker(position.dice) else None


_URGES: dict[str, Callable[[Position, Advice], Move | None]] = {
    "lower-section": _takes_the_kind,
    "close-bonus": _sells_a_last_upper_box,
    "early-chance": _takes_chance_when_stuck,
    "short-upper": _takes_the_most_upstairs,
    "open-face": _collects_the_commonest,
    "stopping-early": _stops_on_a_score,
    "made": _breaks_a_straight_for_a_pair,
    PARS: _takes_the_most,
    "chasing-straights": _draws_to_any_straight,
    "dodging-zero": _takes_any_points,
    "three-alike": _breaks_three_for_an_open_face,
    "middle-dice": partial(_misses_a_draw_of, 2, 4),
    "wrong-zero": _crosses_out_a_straight_or_kind,
    "high-pair": _drops_a_high_pair,
    "upper-triple": _takes_any_house,
    "high-dice-only": _keeps_low_dice_alike,
    "both-pairs": _keeps_only_one_pair,
    "open-pair": _keeps_both_pairs,
    "large-draw": partial(_misses_a_draw_of, 1, 1),
    "high-dice": _collects_the_highest,
    "stray-die": _keeps_a_high_die_too,
    "drop-bonus": _goes_on_collecting,
    JOKERS: _scores_a_joker_as_it_lies,
}


def move_without(skill: str, advice: Advice) -> Move:
    """Return the move of a player who lacks a skill. All dice alike make anyone stop and think."""
    position = advice.position
    if skill == THE_RACE:
        return for_points(position).moves[0].move
    is_ordinary = skill == JOKERS or len(set(position.dice)) > 1
    urge = _URGES[skill](position, advice) if is_ordinary and advice.goal is None else None
    return urge if urge and urge in position.moves() else advice.moves[0].move
