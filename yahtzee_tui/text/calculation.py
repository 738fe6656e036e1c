"""The calculator's page: from what is typed in its fields to the answer, its plot and its working."""

from dataclasses import dataclass
from typing import NamedTuple

from rich.text import Text

from advisor import AdvisorError, MalformedError
from advisor.errors import quoted
from advisor.odds.events import read_dice_count, read_event, read_question
from advisor.odds.question import OddsQuestion, StartingDice, usual_rolls
from advisor.odds.waiting import Wait, wait_for
from advisor.odds.working import WorkingStep
from advisor.progress import Progress, stage
from advisor.rules.patterns.reader import PatternError
from advisor.rules.rule_sets import Rules

from . import plots, questions, working
from .lines import columns, muted, width_of, wrap
from .names import sentence, shown

_ROLLS_PLOTTED = 42
_ROWS_WORKED = 100

_KEY = (
    ("AAA  AABB", "dice alike"),
    ("2345  1x6", "these faces"),
    ("run4", "four in a row"),
    ("sum>=25", "the total"),
    ("and or not", "to combine"),
)
_WIDEST_FORM = 11
_FIELDS = {"with --dice": "in the Hand field", "with --rolls": "in the Rolls field"}
"""What to say in place of an option of the command, where advice ends in one."""
_NOTES = (
    "Different letters are different faces, so with five dice AAABC is exactly three alike.",
    "1x6 is at least one 6, and 4x3 at least four 3s.",
    "Hand takes dice that you have already rolled, and Hold the dice that you keep first.",
)


class CalculatorFields(NamedTuple):
    pattern: str = ""
    dice: str = ""
    rolls: str = ""
    hand: str = ""
    hold: str = ""


@dataclass(frozen=True)
class Calculation:
    question: OddsQuestion
    by_roll: list[float]
    wait: Wait | None
    steps: list[WorkingStep]
    cut_short: bool


def calculate(typed: CalculatorFields, rules: Rules, progress: Progress) -> Calculation:
    event = read_event(typed.pattern, rules, _number(typed.dice, "dice"))
    start = StartingDice.read(typed.hand.strip() or None, typed.hold.strip() or None, event.dice, rules)
    rolls = _number(typed.rolls, "rolls")
    question = OddsQuestion(
        event, usual_rolls(rules, start) if rolls is None else rolls, start, stage(progress, 0, 0.6)
    )
    longer = question
    if question.rolls < _ROLLS_PLOTTED:
        longer = OddsQuestion(event, _ROLLS_PLOTTED, start, stage(progress, 0.6, 0.8))
    wait = wait_for(event, start, stage(progress, 0.8, 1))
    steps, rows, cut_short = [], 0, False
    for step in question.working():
        progress(1)
        if cut_short := rows > _ROWS_WORKED:
            break
        steps.append(step)
        rows += len(step.groups) + len(step.hands) // 6
    return Calculation(question, longer.by_roll, wait, steps, cut_short)


def suggestion(typed: CalculatorFields, rules: Rules) -> str | None:
    """Return a corrected pattern, if the typed one is wrong and has one likely meaning."""
    try:
        read_question(typed.pattern, rules, read_dice_count(_number(typed.dice, "dice"), rules))
    except MalformedError as error:
        return error.mended if isinstance(error, PatternError) else None
    return None


def _number(text: str, what: str) -> int | None:
    text = text.strip()
    if text and not (text.isdecimal() and len(text) < 10):
        raise MalformedError(f"the number of {what} must be a whole number, not {quoted(text)}")
    return int(text) if text else None


def report(found: Calculation, width: int, height: int) -> list[Text]:
    """Return the answer and its plot, within `height` if they can be, and then the working."""
    question, wait = found.question, found.wait
    lines = questions.answer(question, width)
    if wait is None:
        return lines
    if wait.mean > 1:
        lead = "Holding well," if question.start.hold is None else "From that hold,"
        mean = f"{lead} it takes {float(wait.mean):.2f} rolls on average"
        lines += wrap(muted(mean), width)
    room = height - len(lines) - 2
    tall = min(max(room - 1 + room % 2, 3), 9)  # An odd number of rows has a middle one, for 50%.
    return [
        *lines,
        Text(),
        *plots.growth(found.by_roll, question.rolls, wait.needed["0.99"], width, tall),
        *working.steps(question, found.steps, width, found.cut_short),
    ]


def legend(rules: Rules, width: int) -> list[Text]:
    """Return a legend of the forms that a pattern may take."""
    boxes = filter(None, (rules.find_box("full-house"), *rules.lower, *rules.upper))
    labels = [shown(box.label.lower()) for box in boxes]
    named = [(label, "any box") for label in labels if width_of(label) <= _WIDEST_FORM]
    return columns(
        (), [(Text.styled(form, "info"), muted(meaning)) for form, meaning in (*named[:1], *_KEY)], "<<"
    )


def notes(width: int) -> list[Text]:
    return [row for note in _NOTES for row in (*wrap(muted(note), width), Text())][:-1]


def refusal(error: AdvisorError, pattern: str, width: int) -> list[Text]:
    """Return lines that say why the question was refused.

    If the fault is in a part of the pattern, that part is marked.
    """
    if not pattern.strip():
        return wrap(muted("Type a pattern, or pick an example."), width)
    if not isinstance(error, PatternError):
        return wrap(_in_fields(str(error)), width)
    start = error.start
    end = error.end
    lines = wrap(_in_fields(error.problem), width)
    before = shown(pattern[:start])
    place = shown(pattern[start:end])
    after = shown(pattern[end:])
    if place and (before or after):
        lines = wrap(Text.assemble(before, (place, "bad reverse"), after), width) + lines
    if error.mended:
        offer = Text.assemble("Press ", ("Enter", "bold"), " for ", (shown(error.mended), "info"))
        lines += wrap(offer, width)
    return lines


def _in_fields(problem: str) -> str:
    for option, field in _FIELDS.items():
        if problem.endswith(option):
            problem = problem.removesuffix(option) + field
    return sentence(problem).replace("?.", "?")
