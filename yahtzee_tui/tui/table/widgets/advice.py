"""The top of the sidebar: the advice, or else the prompt."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from rich.text import Text, TextType

from ....text.lines import first_fitting, muted, with_gaps, wrap
from ....view.model import AdviceView, Paragraph, Span, Tone, View, Wordings
from ...widgets.content import as_text, link
from .panel import Controls, Panel

_ROOM_FOR_YOURS = 6
"""With fewer rows, what is said of the player's own move goes in the frame."""


class AdviceContents(NamedTuple):
    heading: str
    tone: Tone
    paragraphs: tuple[Paragraph, ...]
    advice: AdviceView | None
    """This is None while there are paragraphs to show."""
    status: Wordings
    outlook: Wordings


class AdvicePanel(Panel[AdviceContents]):
    def __init__(self, view: View, is_narrow: bool = False) -> None:
        self._is_narrow = is_narrow
        super().__init__(view)

    def select(self, view: View, controls: Controls) -> AdviceContents:
        heading, paragraphs = view.prompt.heading, view.prompt.paragraphs
        if self._is_narrow:
            heading = view.prompt.short_heading or heading
        if self._is_narrow and paragraphs and view.crib:  # A narrow table has no panel for the crib.
            paragraphs = paragraphs[0], *((Span(text),) for text in view.crib.paragraphs), *paragraphs[1:]
        advice = None if paragraphs else view.advice
        return AdviceContents(heading, view.prompt.tone, paragraphs, advice, view.status, view.outlook)

    def redraw(self) -> None:
        self.update_classes({"-good": self.shown.tone == "good", "-bad": self.shown.tone == "bad"})
        super().redraw()

    def titles(self, width: int) -> tuple[TextType, TextType]:
        heading, _, _, advice, status, outlook = self.shown
        if advice and advice.yours and not status and self.size.height < _ROOM_FOR_YOURS:
            return heading, _yours(advice, width)
        return heading, first_fitting(width, status or outlook or [""])

    def rows(self, width: int, height: int) -> Iterable[Text]:
        if (advice := self.shown.advice) is None:
            return _spaced_out([_wrapped(paragraph, width) for paragraph in self.shown.paragraphs], height)
        last_words = _yours(advice, width) if advice.yours else muted(advice.goal_note)
        ending = wrap(last_words, width) if last_words and height >= _ROOM_FOR_YOURS else []
        start = _move_and_reason(advice.move, advice.reason, width, height - len(ending))
        return _spaced_out([start, ending], height)


@lru_cache(maxsize=32)
def _wrapped(paragraph: Paragraph, width: int) -> list[Text]:
    return wrap(as_text(*paragraph), width)


@lru_cache(maxsize=32)
def _move_and_reason(move: Wordings, reason: Wordings, width: int, height: int) -> list[Text]:
    headline = link(Text.styled(f"▲ {first_fitting(width - 2, move)}", "bold good"), "lay_out")
    fitting = (lines for text in reason if len(lines := wrap(text, width)) < height)
    return [headline, *next(fitting, [link(muted("Press d for why."), "detail")])]


def _yours(advice: AdviceView, width: int) -> Text:
    if advice.yours_is_best:
        return Text.styled(f"✓ {first_fitting(width - 2, advice.yours)}", "good")
    return Text.styled(first_fitting(width, advice.yours), "accent")


def _spaced_out(paragraphs: list[list[Text]], height: int) -> list[Text]:
    """Return as many paragraphs as fit, with blank rows between them if there is room."""
    kept = [paragraph for paragraph in paragraphs if paragraph]
    while len(kept) > 1 and sum(map(len, kept)) > height:
        kept.pop()
    has_room = sum(map(len, kept)) + len(kept) - 1 <= height
    return with_gaps(kept) if has_room else [row for paragraph in kept for row in paragraph]
