"""The top of the sidebar: the move to make, why, and what your own would cost."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from rich.text import Text, TextType

from advisor import Advice, Hold, Position
from advisor.advice.phrases import move_as_subject, move_label
from advisor.advice.words import about, fine_percent
from advisor.game.events import Goal
from advisor.rules.dice import contains, spaced
from advisor.rules.position import Move

from ....text.advice import is_tied, tie_text, trade, verdict
from ....text.lines import first_fitting, muted, wrap
from ....text.names import goal_text, points_text
from ...widgets.content import link
from .panel import Panel
from .view import TableView, Tone

_ROOM_FOR_YOURS = 6
"""With fewer rows, what is said of the player's own move goes in the frame."""

Wordings = tuple[str, ...]
"""Ways to say one thing, the fullest first."""


class Advised(NamedTuple):
    move: Wordings
    reason: Wordings
    yours: Wordings
    yours_style: str
    goal_note: str


class Said(NamedTuple):
    heading: str
    tone: Tone
    body: Advised | tuple[Text, ...]
    """The advice, or else the paragraphs of a prompt."""
    status: Wordings
    worth: Wordings


class AdvicePanel(Panel[Said]):
    _explained: tuple[object, Wordings, str] = None, (), ""

    def select(self, view: TableView) -> Said:
        advice, move = None if view.guided else view.advice, view.advised
        return Said(
            view.heading,
            "good" if view.tone == "plain" and move else view.tone,
            self._advised(view, advice, move) if advice and move else tuple(view.prompt),
            (view.status, view.status.rpartition(": ")[2]) if view.status else (),
            _worth(view, advice) if advice else ("",),
        )

    def _advised(self, view: TableView, advice: Advice, move: Move) -> Advised:
        # Finding the reason is the slowest part of a key, and moving the cursor seldom changes it.
        question = advice.position, advice.value, view.goal, view.argued, view.solved
        if self._explained[0] != question:
            reason = verdict(advice, view.goal, view.argued) if view.solved else ()
            self._explained = question, reason, _goal_note(advice, view.goal)
        _, reason, note = self._explained
        return Advised(
            _headline(move, advice.position), tuple(view.rule) or reason, *_yours(view, advice), note
        )

    def redraw(self) -> None:
        self.update_classes({"-good": self.shown.tone == "good", "-bad": self.shown.tone == "bad"})
        super().redraw()

    def titles(self, width: int) -> tuple[TextType, TextType]:
        heading, _, body, status, worth = self.shown
        if not status and isinstance(body, Advised) and body.yours and self.size.height < _ROOM_FOR_YOURS:
            return heading, Text.styled(first_fitting(width, body.yours), body.yours_style)
        return heading, first_fitting(width, status or worth)

    def rows(self, width: int, height: int) -> Iterable[Text]:
        body = self.shown.body
        if not isinstance(body, Advised):
            return _laid_out([wrap(paragraph, width) for paragraph in body], height)
        last = (
            Text.styled(first_fitting(width, body.yours), body.yours_style)
            if body.yours
            else muted(body.goal_note)
        )
        ending = wrap(last, width) if last and height >= _ROOM_FOR_YOURS else []
        return _laid_out(
            [_move_and_reason(body.move, body.reason, width, height - len(ending)), ending], height
        )


@lru_cache(maxsize=32)
def _move_and_reason(move: Wordings, reason: Wordings, width: int, height: int) -> list[Text]:
    headline = link(Text.styled(first_fitting(width, move), "bold good"), "lay_out")
    fitting = (lines for text in reason if len(lines := wrap(text, width)) < height)
    return [headline, *next(fitting, [link(muted("Press d for why."), "detail")])]


def _headline(move: Move, position: Position) -> Wordings:
    if isinstance(move, Hold):
        return (f"▲ {move_label(move, position.card.rules)}",)
    box, words = position.card.rules.box(move.box), move_as_subject(move, position)
    return f"▲ Score {words}", f"▲ {words}", f"▲ {words.replace(box.label, box.short)}"


def _worth(view: TableView, advice: Advice) -> Wordings:
    if view.goal is None:
        return tuple(f"expected {what}{advice.value:.1f}" for what in ("final score ", "score ", ""))
    rough = view.goal == "win" and view.win and view.win.error and 0 < advice.value < 1
    chance = f"{goal_text(view.goal)}: {(about if rough else fine_percent)(advice.value)}"
    return f"chance {chance}", chance


def _yours(view: TableView, advice: Advice) -> tuple[Wordings, str]:
    """What is said of the player's own move, and its style."""
    if (move := view.yours) is None:
        return (), ""
    if advice.is_best(move):
        words = "Yours is the best move." if move == view.advised else "Yours is just as good."
        return (f"✓ {words}", "✓ Yours is best."), "good"
    if not isinstance(move, Hold):
        name = view.game.rules.box(move.box).label
    else:
        begun = isinstance(view.advised, Hold) and move.dice and contains(view.advised.dice, move.dice)
        name = f"Holding {'only ' * bool(begun)}{'a ' * (len(move.dice) == 1)}{spaced(move.dice)}"
        name = name if move.dice else "Rerolling all"
    ranked = advice.of(move)
    if view.goal is not None and ranked.cost:
        endings = [f"gives {fine_percent(ranked.value)}."]
    else:
        cost = points_text(advice.moves[0].expected - ranked.expected)
        endings = [f"costs {cost}.", f"costs {cost.removesuffix(' points')}."]
    return tuple(f"{who} {ending}" for who in (name, "Yours") for ending in endings), "accent"


def _goal_note(advice: Advice, goal: Goal) -> str:
    if traded := trade(advice, goal):
        return f"{move_as_subject(traded[0].move, advice.position)} is best for points."
    return f"{tie_text(advice, goal)}." if goal is not None and is_tied(advice) else ""


def _laid_out(paragraphs: list[list[Text]], height: int) -> list[Text]:
    """As many paragraphs as fit, with blank rows between them if there is room."""
    kept = [paragraph for paragraph in paragraphs if paragraph]
    while len(kept) > 1 and sum(map(len, kept)) > height:
        kept.pop()
    gap = [Text()] if sum(map(len, kept)) + len(kept) - 1 <= height else []
    return [row for paragraph in kept for row in (*gap, *paragraph)][len(gap) :]
