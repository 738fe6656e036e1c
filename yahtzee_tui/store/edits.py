"""Changing stored games: their dates, their totals and their place in the league; and deleting them."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import UTC, date, datetime

from advisor import IllegalError
from advisor.errors import quoted
from advisor.game.copies import edit_time, with_edit_times
from advisor.game.events import Copied
from advisor.game.game import Game
from advisor.progress import Progress, quiet
from advisor.rules.sheet import Sheet

from . import deletions, games, grading, rows
from .database import Store


def delete(store: Store, ids: Collection[int], progress: Progress = quiet) -> None:
    """Delete all of these games or none, with the drills that came from them alone."""
    with store.reading() as db:
        for game_id in ids:
            games.check_exists(db, game_id)
        # Format 1 did not say which game a drill came from, and only grading finds that out.
        first_format = db.execute(
            """SELECT game FROM records WHERE record LIKE '%"version":1,%'"""
        ).fetchall()
    grading.catch_up(store, progress, only={game_id for [game_id] in first_format} & set(ids))
    with store.writing() as db:
        for game_id in ids:
            deletions.note(db, game_id, edit_time())
            rows.delete_game(db, game_id)


def discard(store: Store, game_id: int) -> None:
    """Delete a game that never began, so that nothing need be remembered of it."""
    with store.writing() as db:
        rows.delete_game(db, game_id)


def edit(
    store: Store,
    game_id: int,
    day: date | None = None,
    in_league: bool | None = None,
    totals: Sequence[int] | None = None,
) -> None:
    """Change what is given, all of it or none. The game keeps its time of day."""
    with store.writing() as db:
        games.check_exists(db, game_id)
        saved = games.read(db, game_id)
        game = saved.game
        if totals is not None:
            game = _with_totals(game, totals)
        if in_league is not None:
            game = game.with_setup(in_league=in_league)
        if day and game.setup.started:
            time_of_day = game.setup.started.astimezone().time()
            game = game.with_setup(started=datetime.combine(day, time_of_day).astimezone(UTC))
        game = with_edit_times(saved.game, game)
        if game.events == saved.game.events:
            games.write_facts(db, game_id, game)
        else:
            games.write_contents(db, game_id, replace(saved, game=game))
            games.mark_changed(db, game_id)


def _with_totals(game: Game, totals: Sequence[int]) -> Game:
    """Change the cards of which only the totals are known. Any other card must keep its score."""
    if len(totals) != len(game.sheets):
        raise IllegalError(f"that game has {len(game.sheets)} scores, not {len(totals)}")
    sheets = list(game.sheets)
    for at, (sheet, total) in enumerate(zip(game.sheets, totals, strict=True)):
        if total != sheet.card.score and not sheet.is_total_only:
            raise IllegalError(
                f"the boxes of {quoted(game.seats[at].name)} are known, so correct those instead"
            )
        if total != sheet.card.score:
            sheets[at] = Sheet.of_total(game.rules, total)
    return game if sheets == list(game.sheets) else Game.replay(game.setup, map(Copied, sheets))
