"""`yahtzee stats`: each player's progress."""

from typing import Any

import click

from advisor.collector import uncollected
from advisor.errors import quoted
from advisor.learn.boxes import BoxAverages
from advisor.learn.skills import by_habit
from advisor.learn.strength import skill_costs
from advisor.rules.stored import rules_id

from ..session.standing import PlayerLevel, bot_averages, player_level
from ..store import Store, progress
from ..store.mistakes import RECENT
from ..text.names import sentence, shown
from . import output
from .options import json_option


@click.command()
@click.argument("name", nargs=-1)
@json_option
@uncollected()
def stats(name: tuple[str, ...], as_json: bool) -> None:
    """Progress under each rule set, for one player or all."""
    store = Store()
    wanted = " ".join(name) or None
    with output.progress("Reviewing new games") as shown_progress:
        records, damaged = progress.graded_records(store, wanted, shown_progress)
    for message in damaged:
        click.echo(shown(sentence(message)), err=True)
    if wanted and not records:
        raise click.UsageError(f"nobody called {quoted(wanted)} has finished a game")
    with output.progress("Solving best play's boxes, once") as shown_progress:
        averages = [each.box_averages(shown_progress) for each in records]
        standings = [player_level(each, shown_progress) for each in records]
    if as_json:
        output.print_json(list(map(_record_json, records, averages, standings)))
    elif records:
        _print_records(records, averages, standings)
    else:
        click.echo("No finished games yet; `yahtzee play` starts one.", err=True)


def _print_records(
    records: list[progress.Record], averages: list[BoxAverages | None], standings: list[PlayerLevel | None]
) -> None:
    from rich.text import Text

    from ..text.lines import heading, muted
    from ..text.records import ENOUGH_GAMES, main_records, progress_report, record_titles, scores_report
    from ..text.skills import bot_ladder, skill_rows, strength_lines

    found = dict(
        zip(map(id, records), zip(record_titles(records), averages, standings, strict=True), strict=True)
    )
    people, lines, width = main_records(records), [], output.width()
    for each in (record for own in people for record in own):
        title, boxes, now = found[id(each)]
        lines += [Text(), heading(title), *scores_report(each)]
        if now:
            with output.progress("Measuring the bots") as shown_progress:
                enough = len(people) == 1 and now.strength.games >= ENOUGH_GAMES
                bots = bot_averages(each.rules, shown_progress) if enough else {}
            lines += [Text(), *strength_lines(now.strength, each.own_games if enough else [], width, 8)]
            lines += [Text(), *bot_ladder(now.strength, bots)] if bots else []
            lines += [Text(), *skill_rows(now.skills, each.rules)]
        if len(people) == 1:
            lines += progress_report(each, width, 6, boxes)
    if len(people) > 1:
        lines += [
            Text(),
            muted("`yahtzee stats NAME` has more about one player, and `yahtzee league` who is ahead."),
        ]
    output.print_lines(lines[1:])


def _record_json(
    found: progress.Record, averages: BoxAverages | None, now: PlayerLevel | None
) -> dict[str, Any]:
    def form_json(form: progress.GameGroup) -> dict[str, Any]:
        return {
            "games": len(form.scores),
            "average": form.average if form.scores else None,
            "best": max(form.scores, default=None),
            "lost": form.lost,
            "themes": dict(form.costliest_themes()),
            "head_to_head": {
                name: {kind: count[kind] for kind in ("won", "tied", "lost")}
                for name, count in form.rivals.items()
            },
        }

    forms = {kind: form_json(getattr(found, kind)) for kind in ("unassisted", "assisted", "typed")}
    cards = averages and {
        "games": averages.cards,
        "boxes": {name: figure._asdict() for name, figure in averages.boxes.items()},
        "yahtzee_bonus": averages.yahtzee_bonus._asdict(),
        "upper_bonus": averages.upper_bonus._asdict(),
    }
    costs = skill_costs([by_habit(game.by_skill) for game in found.own_games[-RECENT:]])
    habits = {
        each.skill: {"mean": each.cost.mean, "error": each.cost.error, "trend": each.trend} for each in costs
    }
    learned = {"strength": now and now.strength._asdict(), "habits": habits}
    return {
        "name": found.name,
        "rules": found.rules.name,
        "rules_id": rules_id(found.rules),
        **forms,
        "faces": found.faces,
        "cards": cards,
        **learned,
    }
