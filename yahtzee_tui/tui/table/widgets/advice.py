"""The top of the sidebar: the move to make, why, and what your own would cost."""

from collections.abc import Iterable

from rich.text import Text, TextType

from advisor import Advice, Hold
from advisor.advice.phrases import move_as_subject, move_label
from advisor.advice.words import about, fine_percent
from advisor.rules.dice import contains, spaced

from ....text.advice import is_tied, tie_text, trade, verdict
from ....text.lines import first_fitting, muted, wrap
from ....text.names import goal_text, points_text
from ...widgets.content import link
from .panel import Panel


class AdvicePanel(Panel):
    _explained: tuple[object, tuple[str, ...]] = None, ()

    def watch_view(self) -> None:
        view = self.view
        self.set_class(view.tone == "bad", "-bad")
        self.set_class(view.tone == "good" or (view.tone == "plain" and bool(view.advised)), "-good")
        super().watch_view()

    def titles(self, width: int) -> tuple[TextType, TextType]:
        return self.view.heading, self._footnote(width)

    def _footnote(self, width: int) -> TextType:
        view, advice = self.view, self.view.advice
        if view.status:
            return first_fitting(width, [view.status, view.status.rpartition(": ")[2]])
        if advice is None or view.guided:
            return ""
        if view.advised and not view.guided and self._is_cramped and (yours := self._yours(advice, width)):
            return yours
        if view.goal is not None:
            rough = view.goal == "win" and view.win and view.win.error and 0 < advice.value < 1
            chance = f"{goal_text(view.goal)}: {(about if rough else fine_percent)(advice.value)}"
            return first_fitting(width, [f"chance {chance}", chance])
        return first_fitting(
            width, (f"expected {what}{advice.value:.1f}" for what in ("final score ", "score ", ""))
        )

    @property
    def _is_cramped(self) -> bool:
        """With no room for the player's own move under the reason, it goes in the frame."""
        return self.content_size.height < 6

    def rows(self, width: int, height: int) -> Iterable[Text]:
        view, advice = self.view, self.view.advice
        if advice is None or view.advised is None or view.guided:
            return _laid_out([wrap(each, width) for each in view.prompt], height)
        move = move_as_subject(view.advised, advice.position)
        if isinstance(view.advised, Hold):
            headline = f"▲ {move_label(view.advised, view.game.rules)}"
        else:
            box = view.game.rules.box(view.advised.box)
            shortened = move.replace(box.label, box.short)
            headline = first_fitting(width, [f"▲ Score {move}", f"▲ {move}", f"▲ {shortened}"])
        last = None if self._is_cramped else self._yours(advice, width) or self._goal_note(advice, width)
        ending = wrap(last, width) if last else []
        texts = self._reason(advice) if view.reasoned else ()
        wordings = (wrap(text, width) for text in texts)
        elsewhere = [link(muted("Press d for why."), "detail")]
        reason = next((lines for lines in wordings if len(lines) < height - len(ending)), elsewhere)
        return _laid_out([[link(Text.styled(headline, "bold good"), "lay_out"), *reason], ending], height)

    def _reason(self, advice: Advice) -> tuple[str, ...]:
        """Moving the cursor seldom changes it, and finding it is the slowest part of a repaint."""
        question = advice.position, advice.value, self.view.goal, self.view.argued
        if self._explained[0] != question:
            self._explained = question, verdict(advice, self.view.goal, self.view.argued)
        return self._explained[1]

    def _yours(self, advice: Advice, width: int) -> Text | None:
        view, move = self.view, self.view.yours
        if move is None:
            return None
        if isinstance(move, Hold):
            begun = isinstance(view.advised, Hold) and contains(view.advised.dice, move.dice)
            held = f"Only {spaced(move.dice)}" if begun else f"Your {spaced(move.dice)}"
            names = (held if move.dice else "Rerolling all"), "Yours"
        else:
            names = view.game.rules.box(move.box).label, "Yours"
        ranked = advice.of(move)
        if advice.is_best(move):
            words = "Yours is the best move." if move == view.advised else "Yours is just as good."
            return Text.styled(first_fitting(width, [f"✓ {words}", "✓ Yours is best."]), "good")
        if view.goal is not None and ranked.cost:
            endings = [f"gives {fine_percent(ranked.value)}."]
        else:
            cost = points_text(advice.moves[0].expected - ranked.expected)
            endings = [f"costs {cost}.", f"costs {cost.removesuffix(' points')}."]
        wordings = (f"{name} {ending}" for name in names for ending in endings)
        return Text.styled(first_fitting(width, wordings), "accent")

    def _goal_note(self, advice: Advice, width: int) -> Text | None:
        goal = self.view.goal
        if traded := trade(advice, goal):
            return muted(f"{move_as_subject(traded[0].move, advice.position)} is best for points.")
        return muted(f"{tie_text(advice, goal)}.") if goal is not None and is_tied(advice) else None


def _laid_out(paragraphs: list[list[Text]], height: int) -> list[Text]:
    """As many as fit, with blank rows between them if there is room."""
    kept = [paragraph for paragraph in paragraphs if paragraph]
    while len(kept) > 1 and sum(map(len, kept)) > height:
        kept.pop()
    gap = [Text()] if sum(map(len, kept)) + len(kept) - 1 <= height else []
    return [row for paragraph in kept for row in (*gap, *paragraph)][len(gap) :]
