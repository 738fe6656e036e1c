"""Commands about games that were played, by people or by bots."""

import csv
import io
import json
import re
from datetime import UTC, datetime
from math import sqrt
from typing import Any

import click
import numpy as np

from advisor import AdvisorError, Distribution
from advisor.advice.words import counted
from advisor.bots import players as bots
from advisor.errors import quoted
from advisor.game import record
from advisor.game.game import Game
from advisor.game.seats import BOTS, read_bot
from advisor.learn import review as reviewing
from advisor.rules.rule_sets import Rules

from .. import reports
from ..store import Store, games, grading, progress
from ..text import Line, columns, heading, line, shown, wrap
from ..widgets import ledger, spread
from . import output
from .options import Count, json_option, rules_option

MAX_GAMES = 2_000_000


def _as_text(name: str) -> str:
    """An apostrophe keeps a spreadsheet from running a formula or converting a number."""
    name = shown(name)
    return f"'{name}" if re.match(r"\s*[=+\-@\d]", name) else name


@click.command()
@json_option
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV, a row for each player of each game.")
def history(as_json: bool, as_csv: bool) -> None:
    """Your games, newest first."""
    if as_json and as_csv:
        raise click.UsageError("choose --json or --csv, not both")
    listings = games.history(Store())
    if as_json:
        output.print_json([_listing_json(game) for game in listings])
    elif as_csv:
        text = io.StringIO()
        writer = csv.writer(text)
        writer.writerow(("id", "started", "rules", "mode", "finished", "seat", "name", "bot", "score"))
        for game in listings:
            start = game.id, reports.when(game.started), game.rules, game.mode, game.finished
            for seat, (name, score, bot) in enumerate(game.players, 1):
                writer.writerow((*start, seat, _as_text(name), bot, score))
        click.echo(text.getvalue().encode("utf-8-sig"), nl=False)  # Excel needs the mark to read UTF-8.
    elif listings:
        output.print_lines(reports.history_line(game) for game in listings)
    else:
        click.echo("No games yet; `yahtzee play` starts one.", err=True)


def _listing_json(game: games.Listing) -> dict[str, Any]:
    return {
        "id": game.id,
        "finished": game.finished,
        "started": datetime.fromtimestamp(game.started, UTC).isoformat(timespec="seconds"),
        "rules": game.rules,
        "mode": game.mode,
        "players": [{"name": name, "score": score, "bot": bot} for name, score, bot in game.players],
    }


def _stored(game_id: int | None, finished_first: bool = False) -> Game:
    store = Store()
    if game_id is not None:
        return games.load(store, game_id).game
    saved = (games.latest_finished(store) if finished_first else None) or games.latest(store)
    if saved is None:
        raise click.UsageError("there are no games yet; `yahtzee play` starts one")
    return saved.game


@click.command()
@click.argument("game_id", metavar="[ID]", type=int, required=False)
def export(game_id: int | None) -> None:
    """Print a game as JSON: the latest by default."""
    document = record.dump_game(_stored(game_id))
    events = ",\n".join(f"  {json.dumps(event)}" for event in document.pop("events"))
    fields = "".join(f" {json.dumps(key)}: {json.dumps(value)},\n" for key, value in document.items())
    click.echo(f'{{\n{fields} "events": [\n{events}\n ]\n}}')


@click.command()
@click.argument("source", metavar="[ID | FILE]", required=False)
@json_option
def review(source: str | None, as_json: bool) -> None:
    """Split a game's scores into par, luck and mistakes: the latest finished game by default."""
    if source is None or re.fullmatch(r"[0-9]{1,18}", source):
        game = _stored(int(source) if source else None, finished_first=True)
    else:
        try:
            with click.open_file(source, "rb") as file:
                game = record.read_game(file.read(record.MAX_BYTES + 1))
        except OSError as error:
            raise click.UsageError(f"cannot read {source}: {error.strerror}") from None
        except AdvisorError as error:
            raise click.UsageError(f"{source}: {error}") from None
    with output.progress("Reviewing") as shown_progress:
        reviewed = reviewing.review(game, shown_progress)
    if as_json:
        players = [_ledger_json(each) for each in reviewed.players]
        output.print_json(
            {
                "finished": game.over,
                "winners": game.winners,
                "played_best": reviewed.played_best,
                "players": players,
            }
        )
        return
    width = output.width()
    lines = wrap(ledger.headline(reviewed), width)
    for at, seat in enumerate(game.seats):
        lines += [
            [],
            heading(shown(seat.name)),
            *ledger.player_review(reviewed, at, width, plot=8, answers=True),
        ]
    output.print_lines(lines)


def _ledger_json(player: reviewing.Ledger) -> dict[str, Any]:
    decisions = [
        {
            "turn": decision.turn,
            "dice": decision.position.dice,
            "rolls_left": decision.position.rolls_left,
            "move": record.dump_move(decision.move),
            "best": record.dump_move(decision.best),
            "first_try": record.dump_move(decision.tried),
            **{name: getattr(decision, name) for name in ("cost", "lost", "grade", "hint")},
        }
        for decision in player.decisions
    ]
    names = "name", "score", "expected", "par", "luck", "mistakes", "lost"
    rolls = [{"turn": roll.turn, "dice": roll.dice, "luck": roll.luck} for roll in player.rolls]
    return {**{name: getattr(player, name) for name in names}, "decisions": decisions, "rolls": rolls}


@click.command()
@click.argument("name", nargs=-1)
@json_option
def stats(name: tuple[str, ...], as_json: bool) -> None:
    """Progress under each rule set, for one player or all."""
    store, wanted = Store(), " ".join(name) or None
    with output.progress("Reviewing new games") as shown_progress:
        grading.catch_up(store, shown_progress)
    records = progress.records(store, wanted)
    if wanted and not records:
        raise click.UsageError(f"nobody called {quoted(wanted)} has finished a game")
    if as_json:
        output.print_json([_record_json(each) for each in records])
    elif records:
        blocks = (
            [[], heading(reports.record_title(each)), *reports.progress_report(each, output.width(), 6)]
            for each in records
        )
        output.print_lines([row for block in blocks for row in block][1:])
    else:
        click.echo("No finished games yet; `yahtzee play` starts one.", err=True)


def _record_json(found: progress.Record) -> dict[str, Any]:
    def form_json(form: progress.Form) -> dict[str, Any]:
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

    forms = {"unassisted": form_json(found.unassisted), "assisted": form_json(found.assisted)}
    return {"name": found.name, "rules": found.rules, **forms, "faces": found.faces}


@click.command()
@click.option("--bot", default="perfect", metavar="B", help=f"One of {', '.join(BOTS)}.")
@click.option("--games", "count", type=Count(1, MAX_GAMES), default=10_000, metavar="N")
@click.option("--seed", type=int, help="The same seed gives the same games.")
@rules_option
@json_option
def simulate(bot: str, count: int, seed: int | None, rules: Rules, as_json: bool) -> None:
    """Let a bot play many games alone."""
    bot = read_bot(bot)
    with output.progress("Playing") as shown_progress:
        sample = bots.simulate(bot, rules, count, None if seed is None else seed % 2**64, shown_progress)
    scores, counts = (column.tolist() for column in np.unique(sample.scores, return_counts=True))
    mean, sd = float(sample.scores.mean()), float(sample.scores.std(ddof=min(count - 1, 1)))
    boxes = {
        box.name: total / count for box, total in zip(rules.boxes, sample.box_totals.tolist(), strict=True)
    }
    if as_json:
        figures = {
            "games": count,
            "mean": mean,
            "sd": sd,
            "error": sd / sqrt(count),
            "upper_bonus": sample.upper_bonuses / count,
        }
        output.print_json({**figures, "boxes": boxes, "histogram": dict(zip(scores, counts, strict=True))})
        return
    seen = Distribution({score: times / count for score, times in zip(scores, counts, strict=True)}, 0)
    rows = [(rules.box(name).label, f"{average:.2f}") for name, average in boxes.items()]
    rows.append(("Upper bonus", f"{sample.upper_bonuses * rules.upper_bonus / count:.2f}"))
    if rules.yahtzee_bonus:
        rest = sample.scores.sum() - sample.box_totals.sum() - sample.upper_bonuses * rules.upper_bonus
        rows.append(("Yahtzee bonus", f"{rest / count:.2f}"))
    margin = (
        f"±{1.96 * sd / sqrt(count):.2f} at 95% confidence" if count >= 30 else "too few games for a margin"
    )
    lines: list[Line] = [
        heading(f"{counted(count, 'game')} of {rules.title} by the {bot} bot"),
        line(f"Mean ≈{mean:.2f}, {margin}"),
        line(f"These games: deviation {sd:.2f}, median {seen.median}, from {scores[0]} to {scores[-1]}"),
        [],
    ]
    output.print_lines(
        [
            *lines,
            *spread.plot(seen, output.width(), 8),
            [],
            *columns(("Box", "average in these games"), rows, "<>"),
        ]
    )


COMMANDS = (history, export, review, stats, simulate)
