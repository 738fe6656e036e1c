"""Why the best move beats another: its cause, in a sentence."""

from dataclasses import dataclass

from ..progress import Progress, quiet
from ..rules.position import Hold, Move
from .moves import Advice, for_points
from .rivals import rival, tempting
from .wording.boxes import for_scoring
from .wording.duel import NARROW, Duel, Said, capital
from .wording.goals import for_goal, when_chances_tie
from .wording.holds import for_holding
from .wording.stakes import with_stakes

CLOSE_CALL = 0.25
"""A move within this many points of the best is graded as a close call, not as a mistake."""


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
    """The reason for the best move, or None if there is no choice.

    It is set against the given move, or against the one that tempts if that is none or the best itself.
    """
    other = None if against is None else advice.of(against)
    if len(advice.moves) < 2:
        return None
    if other is None or other is advice.moves[0]:
        other, opposed = rival(advice), tempting(advice) is not None
    else:
        opposed = True
    duel = Duel(advice.position, advice.moves[0].move, other.move, opposed, progress)
    if advice.goal is not None and other.cost:
        said = with_stakes(duel, for_goal(duel, advice, other, lambda: _cause(duel)))
    else:
        points = for_points(advice.position)
        said = _for_points(duel, points.of(other.move).cost - points.of(duel.best).cost)
        if advice.goal is not None:
            said = when_chances_tie(said, advice)
    wordings = tuple(dict.fromkeys(f"{capital(text)}." for text in said.wordings))
    return Reason(other.move, said.kind, tuple(box.name for box in said.boxes), wordings)


def _cause(duel: Duel) -> Said:
    return for_holding(duel, duel.best.dice) if isinstance(duel.best, Hold) else for_scoring(duel, duel.best)


def _for_points(duel: Duel, gap: float) -> Said:
    if not gap:
        equal = [f"nothing to choose here: {duel.that} is just as good", f"{duel.that} is as good"]
        return with_stakes(duel, Said("equal", (), equal))
    said = with_stakes(duel, _cause(duel))
    if gap >= NARROW:
        return said
    close = [f"a close call. {capital(text)}" for text in said.wordings]
    return said._replace(wordings=[*close, f"a close call with {duel.that}"])
