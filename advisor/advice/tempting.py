"""The move that tempts: what the advice is set against until the player has chosen."""

from functools import lru_cache

from ..odds.box_chances import making_hands
from ..rules.boxes import PAR, Box
from ..rules.card import good_count
from ..rules.dice import Dice, contains, cup_of, group_sizes, ordered
from ..rules.position import Hold, Move, Position, Score
from .moves import CLOSE_CALL, Advice, RankedMove


@lru_cache(maxsize=1024)
def sure_points(hold: Dice, box: Box, dice: int) -> int:
    """Return the least that a box can score, however the other dice fall."""
    return min(box.points(hand) for hand, _ in cup_of(dice).outcomes(hold))


def made_boxes(position: Position) -> list[Box]:
    """Return the lower boxes that the dice fit, Chance aside.

    Those that a player would hate to lose come first.
    """
    entries = position.entries()
    lower = [box for box in position.card.rules.lower if box.name in entries and not box.takes_any]
    made = [box for box in lower if entries[box.name].points]
    made.sort(key=lambda box: -entries[box.name].points)
    return sorted(made, key=lambda box: len(box.groups) == 1 and box.formula is not None)


def keeps(position: Position, move: Move, box: Box) -> bool:
    """Return whether a move takes a made box, or leaves it sure."""
    if isinstance(move, Score):
        return move.box == box.name
    return sure_points(move.dice, box, len(position.dice)) > 0


def given_up(position: Position, move: Move) -> list[Box]:
    """Return the made boxes that a move neither takes nor leaves sure.

    A large straight gives up no small one.
    """
    rules = position.card.rules
    lost = [box for box in made_boxes(position) if not keeps(position, move, box)]
    if isinstance(move, Hold) or rules.box(move.box).face:
        return lost
    taken = making_hands(rules.box(move.box), rules.dice, PAR)
    return [box for box in lost if (taken > making_hands(box, rules.dice, PAR)).any()]


def move_to_compare(advice: Advice) -> RankedMove:
    """Return the move that tempts or, if none does, the best with another plan. There must be a choice."""
    best, *others = advice.moves
    apart = (ranked for ranked in others if not _is_nested(best.move, ranked.move))
    return tempting_move(advice) or next(apart)


def _is_nested(first: Move, second: Move) -> bool:
    """Whether one hold is only the other with more dice."""
    if not (isinstance(first, Hold) and isinstance(second, Hold) and first.dice and second.dice):
        return False
    return contains(first.dice, second.dice) or contains(second.dice, first.dice)


def _is_same_idea(first: Move, second: Move) -> bool:
    """Whether two holds differ only by a die or by their faces, as a pair of 5s does from a pair of 6s."""
    if not (isinstance(first, Hold) and isinstance(second, Hold)):
        return False
    return _is_nested(first, second) or group_sizes(first.dice) == group_sizes(second.dice)


def tempting_move(advice: Advice) -> RankedMove | None:
    """Return what a person would do instead of the best move, unless that is also the obvious one."""
    position, (best, *others) = advice.position, advice.moves
    for box in given_up(position, best.move):
        return next(ranked for ranked in others if keeps(position, ranked.move, box))
    rival = next((ranked for ranked in others if not _is_same_idea(best.move, ranked.move)), None)
    if rival and advice.goal is None and 0 < rival.cost < CLOSE_CALL:
        return rival
    urges = _while_rolling(position, best.move) if position.rolls_left else _when_scoring(position, best.move)
    # Of the moves that answer one urge, the best is the fairest rival.
    return next((ranked for moves in urges for ranked in others if ranked.move in moves), None)


def _takes(position: Position) -> list[Move]:
    """Return the boxes that the dice fill well."""
    card, dice = position.card, position.dice
    full = [box for box in card.legal_boxes(dice) if dice.count(box.face) >= good_count(card.rules)]
    return [Score(box.name) for box in (*made_boxes(position), *full)]


def _when_scoring(position: Position, best: Move) -> list[list[Move]]:
    """List the tempting boxes: the most points, then one that is filled well, then any points at all."""
    points = {name: entry.points for name, entry in position.entries().items()}
    most, takes = max(points.values()), _takes(position)
    richest: list[Move] = [Score(name) for name in points if points[name] == most]
    return [richest, takes, [Score(name) for name in points if points[name] and best not in takes]]


def _while_rolling(position: Position, best: Move) -> list[list[Move]]:
    """Return the moves for each urge, the strongest first."""
    card, dice, kept = position.card, position.dice, position.kept(best)
    takes = _takes(position)
    runs = [run for box in card.boxes_in_turn for run in box.runs]
    draws = [] if len(kept) > 1 and any(contains(run, kept) for run in runs) else _draws(dice, runs)
    groups = [hold for hold in _groups(position) if len(hold) > 1 or not contains(kept, hold)]
    holds = [
        [hold for hold in draws if len(hold) == len(dice) - 1],
        _two_groups(position),
        [hold for hold in groups if len(hold) > 1],
        draws,
        groups,
    ]
    urges: list[list[Move]] = [list(map(Hold, each)) for each in holds]
    if isinstance(best, Score):
        return [*urges, takes]
    stops = [
        move for move in takes if isinstance(move, Score) and keeps(position, best, card.rules.box(move.box))
    ]
    return [*urges[:2], list(stops), *urges[2:]]


def _draws(dice: Dice, runs: list[Dice]) -> list[Dice]:
    """Return the dice that are one short of a straight."""
    parts = [(ordered(set(run) & set(dice)), run) for run in runs]
    return [part for part, run in parts if len(part) == len(run) - 1]


def _groups(position: Position) -> list[Dice]:
    """Return the holds that keep all dice of one face, for its own box or for a box of dice alike."""
    boxes, dice = position.card.boxes_in_turn, position.dice
    holds = [(face,) * dice.count(face) for face in set(dice)]
    return [hold for hold in holds if any(box.face in hold or (box.groups and hold[1:]) for box in boxes)]


def _two_groups(position: Position) -> list[Dice]:
    """Both pairs, if a box such as Full house is open."""
    paired = tuple(face for face in position.dice if position.dice.count(face) > 1)
    wanted = any(len(box.groups) > 1 for box in position.card.boxes_in_turn)
    return [paired] if wanted and len(set(paired)) > 1 else []
