"""`yahtzee advise`: every move for a position."""

import re
from collections.abc import Sequence
from typing import Any

import click

import advisor
from advisor import Advice, BoxOdds, Hold, MalformedError, Position, RankedMove, Reason, Score
from advisor.advice.moves import depends_on_upper_total
from advisor.advice.outlook import bonus_chance
from advisor.game.event_record import dump_move
from advisor.game.events import read_target
from advisor.odds.box_chances import box_odds
from advisor.odds.this_turn import turn_points
from advisor.rules.boxes import PAR
from advisor.rules.dice import Dice, read_faces
from advisor.rules.position import Move
from advisor.rules.spelling import spelling_key
from advisor.solver.points import bonus_table, points_table

from . import output
from .options import Command, card_options, json_option, read_card


@click.command(cls=Command)
@click.argument("dice", nargs=-1)
@click.option("--rolls-left", type=int, metavar="N", help="By default, all but the first: 2 in Yahtzee.")
@card_options
@click.option("--target", metavar="N", help="Rank by the chance of finishing on N or more.")
@click.option("--this-turn", is_flag=True, help="Rank by this turn's points alone.")
@click.option("--against", metavar="MOVE", help='Explain the best move against a box, or "hold 33".')
@json_option
def advise(
    dice: tuple[str, ...],
    rolls_left: int | None,
    target: str | None,
    this_turn: bool,
    against: str | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Every move for a position, best first. With no dice, before the turn's first roll."""
    card, assumed = read_card(options)
    position = Position.of(" ".join(dice) if dice else None, rolls_left=rolls_left, card=card)
    if not dice and rolls_left not in (None, position.rolls_left - 1):
        click.echo("With no dice the turn has not begun, so --rolls-left is not used.", err=True)
    goal = None if target is None else read_target(target)
    yours = None if against is None else position.legal(_read_move(against, position.card.rules.dice))
    if this_turn:
        if goal is not None:
            raise click.UsageError("--this-turn plays for points, so it does not go with --target")
        _this_turn(position, yours, assumed, as_json)
        return
    with output.progress("Solving") as progress:
        points_table(card.rules, progress)
        if options["upper"] is None and depends_on_upper_total(position):
            raise click.UsageError(
                "the best move depends on the points in the upper section; give them with --upper"
            )
        advice = advisor.advise(position, target=goal, progress=progress)
        if card.bonus_in_play:
            bonus_table(card.rules, progress)
    reason = advisor.explain(advice, yours)
    if as_json:
        why = {"reason": _reason_json(reason)} if reason else {}
        output.print_json(_advice_json(advice) | why | {"assumed": assumed})
        return
    from ..text.advice import advice_report, assumption_lines

    width = output.width()
    output.print_lines(
        [*assumption_lines(assumed, width), *advice_report(advice, goal, yours, reason, width)]
    )


def _this_turn(position: Position, yours: Move | None, assumed: list[str], as_json: bool) -> None:
    means = turn_points(position)
    if not as_json:
        from ..text.advice import assumption_lines
        from ..text.this_turn import this_turn_report

        width = output.width()
        output.print_lines(
            [*assumption_lines(assumed, width), *this_turn_report(position, means, yours, width)]
        )
        return
    best = max(means.values())
    moves = [
        {**_move_json(move, position), "value": float(mean), "exact": str(mean), "cost": float(best - mean)}
        for move, mean in means.items()
        if position.dice
    ]
    chances = _chances_json(position, [position.kept(move) for move in means] if position.dice else [])
    output.print_json(
        {"value": float(best), "exact": str(best), "moves": moves, **chances, "assumed": assumed}
    )


def _read_move(text: str, dice: int) -> Move:
    """Read a box, or the dice to hold. As at the plain prompt, two or more bare faces are a hold too."""
    if match := re.fullmatch(r"(?:hold|keep)[\s:=-]*(.*)|(\W*\d\W*\d[\d\W]*)", text.strip().casefold()):
        faces = match[1] or match[2]
        if not faces:
            raise MalformedError('say which faces to hold, as in "hold 33" or "hold none"')
        return Hold(() if faces == "none" else read_faces(faces, dice))
    return Hold(()) if spelling_key(text) == "rerollall" else Score(re.sub(r"(?i)^\s*score\s", "", text))


def _reason_json(reason: Reason) -> dict[str, Any]:
    against = dump_move(reason.against)
    return {"text": reason.text, "against": against, "kind": reason.kind, "boxes": reason.boxes}


def _advice_json(advice: Advice) -> dict[str, Any]:
    def valued(of: Advice | RankedMove) -> dict[str, Any]:
        return {
            "value": of.value,
            **({} if of.exact is None else {"exact": str(of.exact)}),
            "expected": of.expected,
        }

    def bonus(move: Move | None) -> dict[str, float]:
        return {"bonus_chance": bonus_chance(position, move)} if position.card.rules.upper_bonus else {}

    position = advice.position
    moves = [
        {**_move_json(ranked.move, position), **valued(ranked), "cost": ranked.cost, **bonus(ranked.move)}
        for ranked in advice.moves
    ]
    return {**valued(advice), **bonus(None), "moves": moves, **_chances_json(position, advice.preferred)}


def _move_json(move: Move, position: Position) -> dict[str, Any]:
    if isinstance(move, Hold):
        return dump_move(move)
    entry = position.entries()[move.box]
    return dump_move(move) | {"points": entry.points, "bonus": entry.total - entry.points}


def _chances_json(position: Position, preferred: Sequence[Dice]) -> dict[str, Any]:
    """Return each box's odds. An upper box takes three of its face in `odds`, and what it needs in `aims`."""
    card, aims = position.card, box_odds(position, preferred)
    return {
        "odds": {name: _odds_json(odds) for name, odds in box_odds(position, preferred, PAR).items()},
        "aims": {
            box.name: {"count": card.count_wanted(box), **_odds_json(aims[box.name])}
            for box in card.open_boxes
            if box.face
        },
    }


def _odds_json(odds: BoxOdds) -> dict[str, Any]:
    return {"chance": str(odds.chance), "hold": odds.hold}
