"""The answer to a question about a pattern, after the question itself in words."""

import re
from fractions import Fraction

from rich.text import Text

from advisor.advice.words import fine_percent
from advisor.odds.box_chances import BoxOdds
from advisor.odds.events import HandEvent
from advisor.odds.question import OddsQuestion, StartingDice
from advisor.odds.waiting import Wait
from advisor.rules import dice
from advisor.rules.dice import FACES, Dice, spaced
from advisor.rules.rule_sets import Rules

from .fractions import is_readable, rarity, stated, with_decimal
from .lines import columns, heading, muted, wrap
from .names import shown

_LEFT_TO_JSON = muted("The exact fraction is too long to read; yahtzee odds --json has it.")


def meaning(event: HandEvent) -> str:
    """Return the event in words, after the name of its box unless the words begin with that."""
    words = event.words
    if event.box and not words.startswith(event.box.label.casefold()):
        return f"{shown(event.box.label)}: {words}"
    return re.sub(r"\w", lambda letter: letter[0].upper(), words, count=1)


def origin(count: int, start: StartingDice, hold: Dice) -> str:
    """Return where a question starts, such as `from 3 3 5 5 6, holding 5 5 (best)`."""
    if start.dice:
        move = f"holding {spaced(hold)}" if hold else "rerolling all"
        return f"from {spaced(start.dice)}, {move}{' (best)' if start.hold is None else ''}"
    of_dice = f"of {dice.dice_in_words(count)}"
    return f"{of_dice}, holding {spaced(hold)}" if hold else of_dice


def terms(question: OddsQuestion) -> str:
    """Return a question's rolls and holds, such as `within 3 rolls of five dice, with best holds`."""
    rolls, start = question.rolls, question.start
    text = "in one roll" if rolls == 1 else f"within {rolls} rolls"
    text += f" {origin(question.event.dice, start, question.answer.hold)}"
    if rolls == 1 or (start.dice and start.hold is None):
        return text
    return f"{text}, {'with' if start.hold is None else 'then'} best holds"


def _asked(event: HandEvent, conditions: str, width: int) -> list[Text]:
    return [
        *wrap(heading(meaning(event)), width),
        *(wrap(Text.styled(event.hint, "info"), width) if event.hint else []),
        *wrap(conditions[0].upper() + conditions[1:], width),
    ]


def _chance(event: HandEvent, chance: Fraction, width: int) -> list[Text]:
    lines = wrap(Text.styled(stated(chance), "bold"), width)
    if not event.is_possible:
        return lines + wrap(event.why_impossible, width)
    return lines if is_readable(chance) else lines + wrap(_LEFT_TO_JSON, width)


def answer(question: OddsQuestion, width: int) -> list[Text]:
    """Return the question and its chance, which for a single roll is also given as a count."""
    event, chance = question.event, question.answer.chance
    lines = _asked(event, terms(question), width) + _chance(event, chance, width)
    ways = len(FACES) ** (event.dice - len(question.answer.hold))
    if question.rolls == 1 and ways > 1 and event.is_possible:
        lines += wrap(muted(f"{chance * ways} of the {ways} ways the dice can fall"), width)
    return lines


def in_turns(question: OddsQuestion, turns: int, times: int, chance: Fraction, width: int) -> list[Text]:
    event = question.event
    if turns == 1:
        return answer(question, width)
    share = f"in {'all' if times == turns else f'at least {times:,}'} of {turns:,} turns"
    each = muted(f"In each turn: {stated(question.answer.chance)}")
    return [
        *_asked(event, f"{share} spent on it, each {terms(question)}", width),
        *_chance(event, chance, width),
        *(wrap(each, width) if event.is_possible else []),
    ]


def until(
    event: HandEvent, start: StartingDice, wait: Wait | None, turn: OddsQuestion | None, width: int
) -> list[Text]:
    """Return the wait in rolls or, if there is a `turn`, in turns like it."""
    unit = "turn" if turn else "roll"
    if wait is None:
        never = Text.assemble(("Never. ", "bold"), event.why_impossible)
        return [*_asked(event, f"{unit}s until it shows", width), *wrap(never, width)]
    conditions = f"rolls {origin(event.dice, start, wait.hold)}"
    conditions += " until it shows, with best holds" if start.is_from_scratch else ", until it shows"
    lines = _asked(event, f"turns until it shows, each {terms(turn)}" if turn else conditions, width)
    if not wait.mean:
        return [*lines, Text.styled("None: the dice already make it.", "bold")]
    if wait.mean.denominator == 1:
        mean = f"1 {unit}" if wait.mean == 1 else f"{wait.mean} {unit}s"
    else:
        mean = f"{with_decimal(wait.mean)} {unit}s"
    rows = [(f"{float(level):.0%}", str(count)) for level, count in wait.needed.items()]
    return [
        *lines,
        *wrap(Text.styled(f"{mean} on average", "bold"), width),
        *([] if is_readable(wait.mean) else wrap(_LEFT_TO_JSON, width)),
        Text(),
        *columns(("For a chance of", f"{unit}s"), rows, ">>"),
    ]


def every_box(
    rules: Rules, table: dict[str, dict[int, BoxOdds]], count: int, start: StartingDice, width: int
) -> list[Text]:
    """Return the table of chances, which are given by box and then by rolls."""
    rows = []
    for box in rules.boxes:
        label = f"{shown(box.label)} (three or more)" if box.face else shown(box.label)
        for rolls, odds in table[box.name].items():
            chance = odds.chance
            exact = muted(str(chance) if is_readable(chance) else "see --json")
            hold = "".join(map(str, odds.hold))
            rows.append((label, str(rolls), hold, fine_percent(chance), rarity(chance), exact))
            label = ""
    conditions = f"with {spaced(start.dice)} and" if start.dice else f"with {dice.dice_in_words(count)} and"
    if start.hold is not None:
        conditions = f"{origin(count, start, start.hold)}, then"
    return [
        *wrap(heading("Each box, played for on its own"), width),
        *wrap(f"Within the rolls shown, {conditions} best holds", width),
        *columns(
            ("", "rolls", "" if start.is_from_scratch else "hold", "chance", "", "exact"), rows, "<><><<"
        ),
    ]
