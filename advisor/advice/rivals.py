"""The move that the advice is set against when the player has chosen none."""

from ..rules.dice import Dice, common
from ..rules.position import Hold
from .moves import Advice, RankedMove


def paired(dice: Dice) -> set[int]:
    return {face for face in dice if dice.count(face) > 1}


def is_run(dice: Dice) -> bool:
    """Three or more different faces that could be part of one straight."""
    return len(dice) >= 3 and not paired(dice) and dice[-1] - dice[0] < 5


def _same_plan(best: Dice, other: Dice) -> bool:
    """Whether a hold is only the best one with stray dice added or useful ones left out."""
    fewer, more = sorted((best, other), key=len)
    shared = common(best, other)
    if shared == fewer and len(more) == len(fewer) + 1:
        return True
    if not shared:
        return False
    if paired(best) and paired(other):
        return paired(best) == paired(other)
    if is_run(best) and is_run(other):
        return shared == fewer
    if paired(best) or paired(other):
        return not is_run(best) and not is_run(other)
    return shared == fewer and (len(fewer) > 1 or not is_run(more))


def rival(advice: Advice) -> RankedMove:
    """The best move with another plan. Scoring is always one, so only a lone legal move has none."""
    best, *others = advice.moves
    return next(
        ranked
        for ranked in others
        if not (isinstance(best.move, Hold) and isinstance(ranked.move, Hold))
        or not _same_plan(best.move.dice, ranked.move.dice)
    )
