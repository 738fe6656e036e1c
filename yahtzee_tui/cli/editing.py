"""`yahtzee add`, `edit`, `delete` and `rename`: putting the records right."""

import re
import sys
from datetime import date

import click

from advisor.advice.words import counted
from advisor.errors import quoted
from advisor.paper.cells import read_total

from ..store import Store, edits, games, players
from ..store.history import list_games
from ..text.names import shown
from ..text.records import delete_question, history_line
from . import output
from .options import day_option

yes_option = click.option("--yes", "-y", is_flag=True, help="Do not ask first.")


def confirm(question: str, needs_yes: str) -> None:
    if not output.can_ask():
        raise click.UsageError(f"{needs_yes}, and there is no terminal to ask on; add --yes")
    if not click.confirm(question, err=True):
        click.echo("Nothing was changed.", err=True)
        sys.exit(1)


@click.command()
@click.argument("ids", metavar="[ID...]", type=int, nargs=-1)
@click.option("--player", metavar="NAME", help="Delete this player instead.")
@yes_option
def delete(ids: tuple[int, ...], player: str | None, yes: bool) -> None:
    """Delete games, with their part in the statistics and the drills; or delete a player."""
    if bool(ids) == (player is not None):
        raise click.UsageError("give the games' ids, or else --player NAME")
    if player is not None:
        return _delete_player(player, yes)
    store, chosen = Store(), sorted(set(ids))
    with store.reading() as db:
        for game_id in chosen:
            games.check_exists(db, game_id)
    count = counted(len(chosen), "game")
    if not yes:
        listed = "".join(f"{history_line(game).plain}\n" for game in list_games(store) if game.id in chosen)
        confirm(f"{listed}Delete {count} for good?", "deleting is for good")
    with output.progress("Deleting") as progress:
        edits.delete(store, chosen, progress)
    return click.echo(f"Deleted {count}.")


def _delete_player(name: str, yes: bool) -> None:
    store = Store()
    question = delete_question(name, *players.games_of(store, name))
    if not yes:
        confirm(question, "deleting is for good")
    players.delete_player(store, name)
    click.echo(f"Deleted {shown(name)}.")


@click.command()
@click.argument("old")
@click.argument("new")
@yes_option
def rename(old: str, new: str, yes: bool) -> None:
    """Rename a player in every game and drill. Onto another player's name, it merges the two."""
    store = Store()
    if players.would_merge(store, old, new) and not yes:
        merging = f"{quoted(new)} is a player already, so this would merge the two for good"
        confirm(f"{merging}. Merge them?", merging)
    click.echo(f"{shown(old)} is now {shown(new)}, in {counted(players.rename(store, old, new), 'game')}.")


@click.command()
@click.argument("game_id", metavar="ID", type=int)
@day_option("--date", "day", help="The day on which it was played.")
@click.option("--totals", metavar="210,198", help="Each player's score, where only the totals are known.")
@click.option(
    "--league/--no-league", "in_league", default=None, help="Count it in the league, or leave it out."
)
def edit(game_id: int, day: date | None, totals: str | None, in_league: bool | None) -> None:
    """Change a game's date or its totals, or leave it out of the league."""
    if (day, totals, in_league) == (None, None, None):
        raise click.UsageError("give --date, --totals, --league or --no-league")
    store = Store()
    scores = None if totals is None else list(map(read_total, re.split(r"[,;\s]+", totals.strip())))
    edits.edit(store, game_id, day, in_league, scores)
    output.print_lines(history_line(game) for game in list_games(store) if game.id == game_id)
