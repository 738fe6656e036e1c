"""`yahtzee league`: who is ahead."""

import re
from collections.abc import Mapping
from datetime import date
from statistics import fmean
from typing import Any

import click

from advisor.advice.words import counted
from advisor.collector import uncollected
from advisor.errors import MalformedError, quoted
from advisor.game.seats import name_key
from advisor.rules.rule_sets import Rules, read_rules
from advisor.rules.spelling import spelling_key
from advisor.rules.stored import name_in, rules_id

from ..store import Store, people
from ..store import league as leagues
from ..store.league import League, Member, Ranking
from . import output
from .history import print_csv, safe_in_a_spreadsheet
from .options import Command, day_option, json_option, list_option


@click.command(cls=Command)
@click.option("--season", type=click.IntRange(1970, 2998), metavar="YEAR", help="Only that calendar year.")
@day_option("--since", help="From this day on.")
@day_option("--until", help="Up to and including this day.")
@list_option("--players", metavar="A,B", help="Only these people, in the games where they met.")
@click.option("--rules", metavar="R", help="Only games under these rules.")
@click.option(
    "--rank",
    type=click.Choice(("wins", "share"), case_sensitive=False),
    default="wins",
    help="Rank by games won, or by the share of games won.",
)
@json_option
@click.option("--csv", "as_csv", is_flag=True, help="Print the table as CSV.")
@uncollected()
def league(
    season: int | None,
    since: date | None,
    until: date | None,
    players: str | None,
    rules: str | None,
    rank: Ranking,
    as_json: bool,
    as_csv: bool,
) -> None:
    """Everybody's games, wins, average and best, in games between two or more people."""
    if as_json and as_csv:
        raise click.UsageError("choose --json or --csv, not both")
    if season and (since or until):
        raise click.UsageError("choose --season, or --since and --until")
    if since and until and since > until:
        raise click.UsageError(f"--since {since} is after --until {until}")
    store = Store()
    results = leagues.results(store, *(leagues.season(season) if season else (since, until)))
    played = leagues.rule_sets(store, results)
    if rules is not None:
        keys = _ids_meant_by(rules, played)
        results = [result for result in results if result.rules in keys]
    if players is not None:
        results = leagues.among(results, _people(store, players))
    if as_csv:
        return _print_csv(leagues.league_of(results, rank))
    with output.progress("Counting Yahtzees") as progress:
        table = leagues.league_of(leagues.with_yahtzees(store, results, progress), rank)
    if as_json:
        return output.print_json(_json(table))
    from ..text.league import league_report, rules_titles
    from ..text.lines import heading, muted

    limits = [f"{word} {day}" for word, day in (("from", since), ("until", until)) if day]
    span = season or " ".join(limits) or "all time"
    titles, games = rules_titles(played), counted(len(results), "game")
    if rules is not None and len(table.rules) == 1:
        games += f" of {titles[results[0].rules]}"
    title = heading(f"League, {span}") + muted(f"  {games}")
    return output.print_lines([title, *league_report(table, titles, output.width())])


def _ids_meant_by(text: str, played: Mapping[str, Rules | None]) -> list[str]:
    """Return the id of the rules that are named. Rules whose file is gone are known by their games."""
    try:
        return [rules_id(read_rules(text))]
    except MalformedError:
        names = {key: (key, name_in(key), rules.title if rules else key) for key, rules in played.items()}
        if keys := [key for key in played if spelling_key(text) in map(spelling_key, names[key])]:
            return keys
        raise


def _people(store: Store, text: str) -> list[str]:
    names = [name for name in re.split("[,;]", text) if name.strip()]
    known = set(map(name_key, people.names(store)))
    for name in names or [text]:
        if name_key(name) not in known:
            raise click.UsageError(f"nobody called {quoted(name.strip())} has played")
    return names


def _scores_json(scores: list[int]) -> dict[str, Any]:
    return {"games": len(scores), "average": fmean(scores), "best": max(scores)}


def _member_json(member: Member, table: League) -> dict[str, Any]:
    return {
        "name": member.name,
        **_scores_json(member.every_score),
        "games": member.games,
        "share": member.share,
        "wins": int(member.wins) if member.wins % 1 == 0 else member.wins,
        "by_rules": {rules: _scores_json(scores) for rules, scores in member.scores.items()},
        "ahead_of": {table.members[player].name: games for player, games in member.beat.items()},
        "longest_run": member.longest_run,
    }


def _json(table: League) -> dict[str, Any]:
    players = [_member_json(member, table) for member in table.members.values()]
    return {"games": len(table.results), "rules": table.rules, "players": players}


def _print_csv(table: League) -> None:
    """Print the table as CSV, each average with the rules that it was taken over."""
    rows = [
        (
            safe_in_a_spreadsheet(each["name"]),
            each["games"],
            round(each["wins"], 2),
            round(each["average"], 2),
            each["best"],
            safe_in_a_spreadsheet(" ".join(each["by_rules"])),
            round(each["share"], 4),
        )
        for each in _json(table)["players"]
    ]
    print_csv([("name", "games", "wins", "average", "best", "rules", "share"), *rows])
