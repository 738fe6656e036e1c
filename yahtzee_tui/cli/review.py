"""`yahtzee review`: a game's luck and mistakes."""

import re
from typing import Any

import click

from advisor import AdvisorError
from advisor.advice.outlook import prepare_reasons
from advisor.bots.pocket.page import PocketPage
from advisor.bots.pocket.pages import has_pocket, pocket_page
from advisor.bots.winning import win_history
from advisor.game import record
from advisor.game.event_record import dump_move
from advisor.learn import review as reviewing
from advisor.learn.mistakes import lost_by_skill, skill_in
from advisor.learn.rules_of_thumb import lost_against
from advisor.learn.skills import by_habit, habit_key
from advisor.progress import stage
from advisor.rules.rule_sets import Rules

from ..store import Store
from ..store.course import steps_in
from ..store.mistakes import mistakes_in
from . import output
from .history import stored_game
from .options import json_option


@click.command()
@click.argument("source", metavar="[ID | FILE]", required=False)
@json_option
def review(source: str | None, as_json: bool) -> None:
    """Split a game's scores into par, luck and mistakes: the latest finished game by default."""
    if source is None or re.fullmatch(r"[0-9]{1,18}", source):
        game = stored_game(int(source) if source else None, finished_first=True)
    else:
        try:
            with click.open_file(source, "rb") as file:
                game = record.read_game(file.read(record.MAX_BYTES + 1))
        except OSError as error:
            raise click.UsageError(f"cannot read {source}: {error.strerror}") from None
        except AdvisorError as error:
            raise click.UsageError(f"{source}: {error}") from None
    with output.progress("Reviewing") as shown_progress:
        if not as_json:
            prepare_reasons(game.rules, stage(shown_progress, 0, 0.2))
        reviewed = reviewing.review(game, stage(shown_progress, 0.2, 0.3))
        course = win_history(game, mistakes_in(Store(), game), stage(shown_progress, 0.3, 1))
    steps = steps_in(Store(), game)
    if as_json:
        players = [
            _ledger_json(each, step, game.rules) for each, step in zip(reviewed.players, steps, strict=False)
        ]
        output.print_json(
            {
                "finished": game.finished,
                "ended_early": game.ended_early,
                "left": sorted(game.left),
                "winners": game.winners,
                "played_best": reviewed.played_best,
                "players": players,
                "win_chances": [moment._asdict() for moment in course],
            }
        )
        return
    from ..text.ledger import review_report

    output.print_lines(review_report(reviewed, course, steps, output.width()))


def _pocket_json(page: PocketPage | None, decision: reviewing.Decision) -> dict[str, Any]:
    followed = page and page.follow(decision.position)
    return {"pocket": {"move": dump_move(followed.move), "rule": followed.number}} if followed else {}


def _ledger_json(player: reviewing.Ledger, step: int | None, rules: Rules) -> dict[str, Any]:
    page = pocket_page(rules, step) if has_pocket(rules) else None
    decisions = [
        {
            "turn": decision.turn,
            "dice": decision.position.dice,
            "rolls_left": decision.position.rolls_left,
            "move": dump_move(decision.move),
            "best": dump_move(decision.best),
            "habit": (skill := skill_in(decision)) and habit_key(skill),
            "first_try": dump_move(decision.tried),
            **{name: getattr(decision, name) for name in ("cost", "lost", "grade", "hint")},
            **_pocket_json(page, decision),
        }
        for decision in player.decisions
    ]
    names = "name", "score", "expected", "par", "luck", "mistakes", "lost", "unrecorded", "whole"
    rolls = [{"turn": roll.turn, "dice": roll.dice, "luck": roll.luck} for roll in player.rolls]
    return {
        **{name: getattr(player, name) for name in names},
        "decisions": decisions,
        "rolls": rolls,
        "habits": by_habit(lost_by_skill(player)),
        **({"step": step, "against_page": lost_against(page, player)} if page else {}),
    }
