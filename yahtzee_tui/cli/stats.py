"""`yahtzee stats`: each player's progress."""

from typing import Any

import click

from advisor.collector import uncollected
from advisor.errors import quoted
from advisor.learn.boxes import BoxAverages
from advisor.rules.stored import rules_id

from ..session.standing import PlayerLevel, player_level, yardsticks
from ..store import Store, progress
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

    from ..text.habits import habit_rows, strength_chart, strength_report
    from ..text.lines import heading, muted
    from ..text.records import ENOUGH_GAMES, main_records, progress_report, record_titles, scores_report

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
                bots, steps = yardsticks(each.rules, shown_progress) if enough else ({}, [])
            lines += [Text(), *strength_report(now.strength, bots, width)]
            if bots:
                lines += [Text(), *strength_chart(bots["perfect"].mean, each.own_lost, steps, width, 8)]
            lines += [Text(), *habit_rows(now.habits, each.rules)]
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
    habits = {
        each.habit: {"mean": each.cost.mean, "error": each.cost.error, "trend": each.trend}
        for each in (now.habits if now else ())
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
