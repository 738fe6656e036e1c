"""Why the best move beats another: its cause, in a sentence."""

from dataclasses import dataclass

from ..progress import Progress, quiet
from ..rules.position import Hold, Move, Position
from .moves import CLOSE_CALL, Advice, for_points
from .tempting import move_to_compare, tempting_move
from .wording.boxes import for_scoring
from .wording.comparison import Comparison, Draft, capital
from .wording.goals import for_goal, when_chances_tie
from .wording.holds import for_holding
from .wording.risks import at_risk
from .wording.stakes import with_stakes

_PLAUSIBLE = 3
"""A hold that costs less than this is worth arguing against, even if nothing makes it tempting."""


@dataclass(frozen=True)
class Reason:
    """Why the best move beats `against`."""

    against: Move
    kind: str
    boxes: tuple[str, ...]
    """The names of the boxes that the cause lies in."""
    wordings: tuple[str, ...]
    """The reason at several lengths, the fullest first. Each is true by itself."""

    @property
    def text(self) -> str:
        return self.wordings[0]


def explain(advice: Advice, against: Move | None = None, progress: Progress = quiet) -> Reason | None:
    """Return the reason for the best move, or None if there is no choice.

    The best move is compared with `against`. If that is missing, or is the best move itself, it is compared
    with the most tempting alternative.
    """
    other = None if against is None else advice.of(against)
    if len(advice.moves) < 2:
        return None
    if other is None or other is advice.moves[0]:
        other = move_to_compare(advice)
        is_plausible = isinstance(other.move, Hold) and advice.goal is None and other.cost < _PLAUSIBLE
        is_tempting = is_plausible or tempting_move(advice) is not None
    else:
        is_tempting = True
    pair = Comparison(advice.position, advice.moves[0].move, other.move, is_tempting, progress)
    if advice.goal is not None and other.cost:
        draft = with_stakes(pair, for_goal(pair, advice, other, lambda: _cause(pair)))
    else:
        points = for_points(advice.position)
        draft = _for_points(pair, points.of(other.move).cost - points.of(pair.best).cost)
        if advice.goal is not None:
            draft = when_chances_tie(draft, advice)
    wordings = tuple(dict.fromkeys(f"{capital(text)}." for text in draft.wordings))
    return Reason(other.move, draft.kind, tuple(box.name for box in draft.boxes), wordings)


def _cause(pair: Comparison) -> Draft:
    return for_holding(pair, pair.best.dice) if isinstance(pair.best, Hold) else for_scoring(pair, pair.best)


def _for_points(pair: Comparison, gap: float) -> Draft:
    if not gap:
        equal = [f"nothing to choose here: {pair.that} is just as good", f"{pair.that} is as good"]
        return with_stakes(pair, Draft("equal", (), equal))
    draft = with_stakes(pair, _cause(pair))
    if gap >= CLOSE_CALL:
        return draft
    close = [f"a close call. {capital(text)}" for text in draft.wordings]
    return draft._replace(wordings=[*close, f"a close call with {pair.that}"])


def risk_of(position: Position, move: Move) -> str:
    """Say what a move that costs points puts at risk, and give no better move away."""
    best = for_points(position).moves[0].move
    return at_risk(Comparison(position, best, position.legal(move), is_tempting=True, progress=quiet))
