"""`yahtzee odds`: exact chances, and their working."""

from typing import Any

import click
from msgspec import structs

from advisor.odds.box_chances import BoxOdds
from advisor.odds.events import HandEvent, read_dice_count, read_event
from advisor.odds.question import MAX_ROLLS, OddsQuestion, StartingDice, usual_rolls
from advisor.odds.waiting import LEVELS, wait_for, wait_in_turns
from advisor.odds.working import WorkingStep, is_complete
from advisor.rules.patterns.reader import MAX_DICE
from advisor.rules.rule_sets import Rules

from ..text.fractions import in_full
from . import output
from .options import Command, Count, json_option, rules_option

_CLASHES = {
    ("--until", "--turns"): "--until has no limit on the turns",
    ("--until", "--steps"): "the working is for so many rolls",
    ("--turns", "--dice"): "each turn starts from scratch",
    ("--turns", "--hold"): "each turn starts from scratch",
    ("--until", "--rolls", "--dice"): "each turn starts from scratch",
    ("--until", "--rolls", "--hold"): "each turn starts from scratch",
}


@click.command(cls=Command)
@click.argument("pattern", nargs=-1)
@click.option("--dice", metavar="DICE", help="The hand to start from.")
@click.option("--hold", metavar="DICE", help="The dice to hold first, instead of the best.")
@click.option("--dice-count", type=int, metavar="N", help=f"1 to {MAX_DICE} dice, instead of the rules'.")
@click.option("--rolls", type=int, metavar="N", help=f"1 to {MAX_ROLLS}: by default, the rest of a turn.")
@click.option("--until", is_flag=True, help="How many rolls it takes; with --rolls, how many turns.")
@click.option("--turns", type=Count(1), metavar="N", help="The chance of it in one or more of N turns.")
@click.option("--times", type=Count(1), metavar="K", help="With --turns: in K or more of them.")
@click.option("--steps", is_flag=True, help="Show the working.")
@rules_option
@json_option
def odds(pattern: tuple[str, ...], rules: Rules, as_json: bool, **asked: Any) -> None:
    """The exact chance of a pattern. With no pattern, a table of every box.

    \b
    full-house      a box (an upper box means three or more)
    AAA, AABB       a shape: different letters are different faces
    2345, 66, 4x3   these faces (4x3 is four 3s, and 1x6 one 6)
    run4            four faces in a row
    'sum>=25'       the total, with =, <, <=, > or >=
    and, or, not    combine patterns, with brackets if need be
    three sixes     everyday words do too
    """
    _check_options(asked, has_pattern=bool(pattern))
    if not pattern:
        _every_box(rules, asked, as_json)
        return
    event = read_event(" ".join(pattern), rules, asked["dice_count"])
    start = StartingDice.read(asked["dice"], asked["hold"], event.dice, rules)
    rolls = usual_rolls(rules, start) if asked["rolls"] is None else asked["rolls"]
    if asked["until"]:
        _print_wait(
            event, start, None if asked["rolls"] is None else OddsQuestion(event, rolls, start), as_json
        )
    else:
        _print_chance(OddsQuestion(event, rolls, start), asked, as_json)


def _check_options(asked: dict[str, Any], has_pattern: bool) -> None:
    given = {f"--{name}" for name, value in asked.items() if value is not None and value is not False}
    for (*first, last), why in _CLASHES.items():
        if {*first, last} <= given:
            raise click.UsageError(f"{' '.join(first)} does not go with {last}: {why}")
    if "--times" in given and "--turns" not in given:
        raise click.UsageError("--times needs --turns, as in `yahtzee odds yahtzee --turns 13 --times 2`")
    for option, example in (("--steps", ""), ("--until", ""), ("--turns", " 13")):
        if option in given and not has_pattern:
            raise click.UsageError(
                f"{option} needs a pattern, such as `yahtzee odds yahtzee {option}{example}`"
            )


def _every_box(rules: Rules, asked: dict[str, Any], as_json: bool) -> None:
    dice = read_dice_count(asked["dice_count"], rules)
    start = StartingDice.read(asked["dice"], asked["hold"], dice, rules)
    counts = range(1, usual_rolls(rules, start) + 1) if asked["rolls"] is None else [asked["rolls"]]
    table = {}
    with output.progress("Counting") as progress:
        for done, box in enumerate(rules.boxes):
            event = HandEvent.of(box.made_by(dice), dice, box)
            table[box.name] = {rolls: OddsQuestion(event, rolls, start).answer for rolls in counts}
            progress((done + 1) / len(rules.boxes))
    if as_json:
        output.print_json({name: _row_json(row) for name, row in table.items()})
    else:
        from ..text import questions

        output.print_lines(questions.every_box(rules, table, dice, start, output.width()))


def _print_wait(event: HandEvent, start: StartingDice, turn: OddsQuestion | None, as_json: bool) -> None:
    """Print the mean wait for an event: in turns like `turn` if that is given, and otherwise in rolls."""
    wait = wait_in_turns(turn.answer.chance) if turn else wait_for(event, start)
    if not as_json:
        from ..text import questions

        output.print_lines(questions.until(event, start, wait, turn, output.width()))
        return
    units = "turns" if turn else "rolls"
    found = {
        f"mean_{units}": in_full(wait.mean) if wait else None,
        f"{units}_for": wait.needed if wait else dict.fromkeys(LEVELS),
        "hold": wait.hold if wait else (),
    }
    each = {"turn_chance": in_full(turn.answer.chance)} if turn else {}
    output.print_json(found | each | _event_json(event))


def _print_chance(question: OddsQuestion, asked: dict[str, Any], as_json: bool) -> None:
    turns = asked["turns"]
    times = asked["times"] or 1
    width = output.width()
    chance = question.in_turns(turns, times) if turns else question.answer.chance
    if as_json:
        found = {"chance": in_full(chance), "hold": question.answer.hold}
        each = {"turn_chance": in_full(question.answer.chance)} if turns else {}
        worked = _working_json(list(question.working())) if asked["steps"] else {}
        output.print_json(found | each | _event_json(question.event) | worked)
        return
    from ..text import questions, working

    if turns:
        lines = questions.in_turns(question, turns, times, chance, width)
    else:
        lines = questions.answer(question, width)
    output.print_lines(lines + (working.working(question, width) if asked["steps"] else []))


def _row_json(row: dict[int, BoxOdds]) -> dict[int, Any]:
    return {rolls: {"chance": in_full(odds.chance), "hold": odds.hold} for rolls, odds in row.items()}


def _event_json(event: HandEvent) -> dict[str, Any]:
    never = {} if event.is_possible else {"note": event.why_impossible}
    hint = {"hint": event.hint} if event.hint else {}
    return {"pattern": str(event.pattern), "meaning": event.words, **never, **hint}


def _working_json(steps: list[WorkingStep]) -> dict[str, Any]:
    then = [
        {"rolls": step.rolls, "hold": step.hold, "chance": in_full(step.chance), **_step_json(step)}
        for step in steps[1:]
    ]
    return {**_step_json(steps[0]), "then": then, "complete": is_complete(steps)}


def _step_json(step: WorkingStep) -> dict[str, Any]:
    groups = [structs.asdict(group) | {"chance": in_full(group.chance)} for group in step.groups]
    hands = [{"dice": hand, "orderings": count} for hand, count in step.hands]
    return {"steps": groups, **({"hands": hands} if step.rolls == 1 else {})}
