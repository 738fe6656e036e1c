"""Commands that open the game. Textual is loaded only here, and only when a screen is wanted."""

import io
import os
import sys
from collections.abc import Callable
from contextlib import ExitStack
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from advisor.errors import quoted
from advisor.game.seats import (
    ADVICE_LEVELS,
    BOTS,
    MAX_SEATS,
    Seat,
    is_default_name,
    name_key,
    person,
    read_handicap,
    read_players,
    with_handicap,
)
from advisor.rules.rule_sets import Rules

from ..session import starting
from ..session.session import Session
from ..startup import starting_up
from ..store import Store, games, settings
from ..store.saved import Saved
from . import output
from .options import Command, list_option, rules_option

if TYPE_CHECKING:
    from textual.screen import Screen

    from ..tui.app import YahtzeeApp

handicap_option = click.option(
    "--handicap",
    "handicaps",
    multiple=True,
    metavar="Ben=30",
    help="A head start in points; or even, for all.",
)
plain_option = click.option("--plain", is_flag=True, help="Lines of text and prompts instead of a screen.")


def require_terminal() -> None:
    streams = sys.stdin, sys.stdout, sys.stderr
    if not all(stream and stream.isatty() for stream in streams) or os.environ.get("TERM") == "dumb":
        raise click.UsageError("the game needs a terminal; `yahtzee play --plain` works without one")


def launch(first: "Callable[[YahtzeeApp], Screen[Any]] | None" = None, notice: str = "") -> None:
    require_terminal()
    with ExitStack() as until_the_first_screen:
        until_the_first_screen.enter_context(starting_up())
        from ..tui.app import YahtzeeApp

        app = YahtzeeApp(Store(), first, notice)
        app.in_turn(until_the_first_screen.close)
        app.run()
    for words in app.exit_messages:
        print(words, file=sys.stderr)
    if app.return_code:
        saved = (
            "" if app.lost_a_save else " Your game is saved: `yahtzee resume` carries on from the last move."
        )
        print(f"yahtzee: the program crashed.{saved}", file=sys.stderr)
        sys.exit(app.return_code)


def sit_down(game: Saved | Session, plain: bool, notice: str = "") -> None:
    """Open a game, on a screen or in plain mode, with a notice if there is one."""
    store = Store()
    if not plain:
        require_terminal()
    if isinstance(game, Saved) and game.to_be_joined:
        return join_table(game.invitation, None, None, plain)
    if isinstance(game, Saved) and game.to_be_hosted:
        from ..remote.host import HostSession

        game = HostSession(store, game, settings.load(store))
    if not plain:
        return launch(lambda app: app.table_for(game), notice)
    if notice:
        click.echo(notice, err=True)
    from ..plain.console import Console
    from ..plain.game import PlainGame

    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    console = Console(sys.stdin or io.StringIO(), sys.stdout, sys.stderr)
    if isinstance(game, Saved):
        return PlainGame(Session(store, game, settings.load(store)), console).run()
    from ..plain.shared import SharedGame

    return SharedGame(game, console).run()


def join_table(text: str, name: str | None, advice: str | None, plain: bool) -> None:
    """Take a seat by an invitation. On a screen, someone who has not chosen a name is asked first."""
    from ..remote.guest import join
    from ..remote.invitation import read_invitation

    store, invitation = Store(), read_invitation(text)
    if not plain:
        require_terminal()
    is_back = bool(games.unfinished_at_table(store, invitation.secret))
    if plain or name or is_back or not is_default_name(starting.own_name(store)):
        return sit_down(join(store, settings.load(store), text, name, advice), plain)
    from ..tui.friends.joining import JoinDialog

    return launch(lambda _: JoinDialog(str(invitation), advice or ""))


@click.command(cls=Command)
@list_option(
    "--players",
    metavar="Ana,Ben,bot:club",
    help=f"1 to {MAX_SEATS} names or bots: {', '.join(BOTS)}.",
)
@rules_option
@click.option("--seed", type=int, help="The same seed gives the same dice.")
@click.option("--daily", is_flag=True, help="Today's dice, the same for everyone.")
@click.option("--advice", type=click.Choice(ADVICE_LEVELS, case_sensitive=False), help="Full by default.")
@click.option("--real-dice", is_flag=True, help="Roll at a table and type in the faces.")
@click.option("--scorepad", is_flag=True, help="Keep score only: write down each box and its points.")
@handicap_option
@plain_option
def play(
    players: str | None,
    rules: Rules,
    seed: int | None,
    daily: bool,
    advice: str | None,
    real_dice: bool,
    scorepad: bool,
    handicaps: tuple[str, ...],
    plain: bool,
) -> None:
    """Start a game."""
    sources = [
        name
        for name, given in (
            ("--seed", seed is not None),
            ("--daily", daily),
            ("--scorepad" if scorepad else "--real-dice", real_dice or scorepad),
        )
        if given
    ]
    if len(sources) > 1:
        raise click.UsageError(f"{' and '.join(sources)} each decide the dice; choose one")
    if daily and advice not in (None, "off"):
        raise click.UsageError("advice is off in the daily game")
    if players in {str(count) for count in range(2, MAX_SEATS + 1)}:
        raise click.UsageError("--players takes names, not a count: try --players Ana,Ben")
    store = Store()
    level = advice or "full"
    seats = (person(starting.own_name(store), level),) if players is None else read_players(players, level)
    starting.check_seats(rules, seats)
    seats, notice = with_handicaps(store, rules, seats, handicaps)
    if click.get_current_context().get_parameter_source("rules") != ParameterSource.DEFAULT:
        starting.remember_rules(store, rules)
    sit_down(
        starting.daily_game(store, rules, seats)
        if daily
        else starting.new_game(rules, seats, seed, real_dice, scorepad),
        plain,
        notice,
    )


def with_handicaps(
    store: Store, rules: Rules, seats: tuple[Seat, ...], given: tuple[str, ...]
) -> tuple[tuple[Seat, ...], str]:
    """Return the seats with their head starts, and a notice if `even` gave none.

    Points that are given for a seat stand, also beside `even`.
    """
    if given and len(seats) < 2:
        raise click.UsageError("a head start takes a rival; name the players with --players")
    named = [text for text in given if text.strip().casefold() != "even"]
    notice = ""
    if len(named) < len(given):
        with output.progress("Working out head starts") as progress:
            seats = starting.with_even_handicaps(store, rules, seats, progress)
        if not any(seat.handicap for seat in seats):
            notice = starting.NO_HEAD_STARTS
    by_name = {name_key(seat.name): seat for seat in seats}
    for text in named:
        name, equals, points = text.rpartition("=")
        if not equals:
            raise click.UsageError(f"--handicap takes NAME=POINTS or even, not {quoted(text)}")
        if (key := name_key(name).removeprefix("bot:")) not in by_name:
            raise click.UsageError(f"--handicap: nobody called {quoted(name)} is playing")
        by_name[key] = with_handicap(by_name[key], read_handicap(points))
    return tuple(by_name.values()), notice


@click.command()
@click.argument("game_id", metavar="[ID]", type=int, required=False)
@plain_option
def resume(game_id: int | None, plain: bool) -> None:
    """Carry on with a game: the latest unfinished one by default."""
    saved = games.to_resume(Store()) if game_id is None else games.load(Store(), game_id)
    if saved is None:
        raise click.UsageError("there is no unfinished game; `yahtzee play` starts one")
    sit_down(saved, plain)
