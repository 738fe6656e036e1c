"""`yahtzee history` and `yahtzee export`: the stored games."""

import csv
import io
import re
import sys
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import Any

import click

from advisor.collector import uncollected
from advisor.errors import quoted
from advisor.game import record
from advisor.game.game import Game
from advisor.rules.sheet import Sheet

from ..store import Store, games
from ..store.history import Listing, list_games, sheets_of
from ..store.saved import Saved
from ..text.names import date_and_time, shown
from . import output
from .options import json_option

_CSV_HEADER = (
    "id",
    "started",
    "rules",
    "mode",
    "finished",
    "seat",
    "name",
    "bot",
    "score",
    "remark",
    "handicap",
)


def safe_in_a_spreadsheet(name: str) -> str:
    """Make a name safe in a spreadsheet, where an apostrophe keeps it from being a formula or a number."""
    name = shown(name)
    return f"'{name}" if re.match(r"\s*[=+\-@\d]", name) else name


@click.command()
@json_option
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV, a row for each player of each game.")
@click.option("--boxes", is_flag=True, help="With --csv: a column for each box.")
@click.option("--player", metavar="NAME", help="Only the games that this player sat in.")
@uncollected()
def history(as_json: bool, as_csv: bool, boxes: bool, player: str | None) -> None:
    """Your games, newest first."""
    if as_json and as_csv:
        raise click.UsageError("choose --json or --csv, not both")
    if boxes and not as_csv:
        raise click.UsageError("--boxes goes with --csv")
    listings = list_games(Store(), player)
    if as_json:
        output.print_json([_listing_json(game) for game in listings])
    elif as_csv:
        with output.progress("Reading the cards") as progress:
            sheets = sheets_of(Store(), listings, progress) if boxes else {}
        print_csv(_csv_rows(listings, sheets))
    elif listings:
        from ..text.records import history_line

        output.print_lines(map(history_line, listings))
    elif player is not None:
        click.echo(f"Nobody called {quoted(player)} has played.", err=True)
    else:
        click.echo("No games yet; `yahtzee play` starts one.", err=True)


def print_csv(rows: Iterable[Iterable[object]]) -> None:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    click.echo(text.getvalue().encode("utf-8-sig"), nl=False)  # Excel needs the mark to read UTF-8.


def _csv_rows(listings: list[Listing], sheets: dict[int, tuple[Sheet, ...]]) -> Iterator[Iterable[object]]:
    """Yield the header and a row for each seat, with a column for each box of these sheets."""
    boxes = list(dict.fromkeys(box.name for cards in sheets.values() for box in cards[0].card.rules.boxes))
    yield (*_CSV_HEADER, *map(safe_in_a_spreadsheet, boxes), "yahtzee bonus") if boxes else _CSV_HEADER
    for game in listings:
        start = (
            game.id,
            date_and_time(game.started),
            safe_in_a_spreadsheet(game.rules),
            game.mode,
            _played_out(game),
        )
        for at, (name, score, bot) in enumerate(game.players):
            remarks = {
                "ended early": game.ended_early,
                "left": at in game.left,
                "practice": at in game.practice,
            }
            remark = ", ".join(word for word, holds in remarks.items() if holds)
            row = *start, at + 1, safe_in_a_spreadsheet(name), bot, score, remark, game.handicaps[at]
            sheet = sheets[game.id][at] if game.id in sheets else None
            yield *row, *([*map(sheet.points.get, boxes), sheet.yahtzee_bonus or None] if sheet else ())


def _played_out(game: Listing) -> bool:
    """Return whether a game was played to the end, as scripts take `finished` scores for whole ones."""
    return game.finished and not game.ended_early


def _listing_json(game: Listing) -> dict[str, Any]:
    return {
        "id": game.id,
        "finished": _played_out(game),
        "ended_early": game.ended_early,
        "started": datetime.fromtimestamp(game.started, UTC).isoformat(timespec="seconds"),
        "rules": game.rules,
        "rules_id": game.rules_id,
        "mode": game.mode,
        "in_league": game.in_league,
        "players": [
            {
                "name": name,
                "score": score,
                "bot": bot,
                "left": at in game.left,
                "practice": at in game.practice,
                "handicap": game.handicaps[at],
            }
            for at, (name, score, bot) in enumerate(game.players)
        ],
    }


def stored_game(game_id: int | None, finished_first: bool = False) -> Game:
    return _stored(game_id, finished_first).game


def _stored(game_id: int | None, finished_first: bool = False) -> Saved:
    store = Store()
    if game_id is not None:
        return games.load(store, game_id)
    saved = (games.latest_finished(store) if finished_first else None) or games.latest(store)
    if saved is None:
        raise click.UsageError("there are no games yet; `yahtzee play` starts one")
    return saved


@click.command()
@click.argument("game_id", metavar="[ID]", type=int, required=False)
@click.option(
    "--all", "everything", is_flag=True, help="A backup: all games, drills, progress, settings and rules."
)
@click.option("--player", metavar="NAME", help="For a friend: the games that they were in, and nothing more.")
def export(game_id: int | None, everything: bool, player: str | None) -> None:
    """Print a game as JSON: the latest by default."""
    if game_id is not None and (everything or player is not None):
        raise click.UsageError(f"choose one game or {'--all' if everything else '--player'}, not both")
    if not everything and player is None:
        saved = _stored(game_id)
        # Until a shared game is over, its seed tells every die that is still to fall.
        game = saved.game.with_setup(seed="") if saved.is_shared and not saved.game.over else saved.game
        click.echo(record.write_game(game), nl=False)
        return
    from ..store import backup  # The history has no use for it.

    with output.progress("Backing up") as progress:
        store = Store()
        sys.stdout.writelines(
            backup.lines(store, progress)
            if player is None
            else backup.lines_for_player(store, player, progress)
        )
