"""Commands for playing friends who are somewhere else. Nothing of the network loads before it is needed."""

from functools import partial

import click

from advisor.errors import quoted
from advisor.game.challenge import solo_replay, write_challenge
from advisor.game.seats import (
    ADVICE_LEVELS,
    MAX_SEATS,
    Seat,
    check_new_name,
    person,
    read_players,
    seated,
)
from advisor.rules.rule_sets import Rules
from advisor.rules.spelling import listed

from ..session import challenges, starting
from ..store import Store
from ..store.saved import Saved
from . import output
from .history import stored_game
from .options import Command, json_option, list_option, rules_option
from .play import handicap_option, join_table, launch, plain_option, sit_down, with_handicaps

advice_option = partial(click.option, "--advice", type=click.Choice(ADVICE_LEVELS, case_sensitive=False))


def _name(_context: click.Context, _option: click.Parameter, text: str | None) -> str | None:
    if text is not None:
        check_new_name(text := seated([person(text)])[0].name)
    return text


name_option = click.option("--name", callback=_name, help="Yours; by default, the one last used alone.")


@click.command(cls=Command)
@list_option("--players", metavar="Ana,bot:club", help="The people and bots at this keyboard.")
@click.option("--no-seat", is_flag=True, help="Take no seat; this screen is then the scoreboard.")
@click.option("--guests", type=click.IntRange(1, MAX_SEATS), help="Start when so many have joined.")
@rules_option
@advice_option(help="Full by default. It is also for guests who choose none.")
@handicap_option
@click.option("--real-dice", is_flag=True, help="Everyone rolls their own dice, and writes their own card.")
@click.option("--bind", metavar="ADDRESS", help="The address to listen on; by default, the private ones.")
@click.option("--port", type=click.IntRange(0, 65535), help="0 takes a free one.")
@click.option("--url", help="The address to put in the invitation, behind a tunnel or proxy.")
@plain_option
def host(
    players: str | None,
    no_seat: bool,
    guests: int | None,
    rules: Rules,
    advice: str | None,
    handicaps: tuple[str, ...],
    real_dice: bool,
    bind: str | None,
    port: int | None,
    url: str | None,
    plain: bool,
) -> None:
    """Open a table that friends join by a link, in a terminal or a browser."""
    from ..remote.invitation import read_address

    store = Store()
    level = advice or "full"
    seats: tuple[Seat, ...] = () if no_seat else (person(starting.own_name(store), level),)
    if players is not None:
        seats = read_players(players, level)
    if no_seat and not all(seat.bot for seat in seats):
        raise click.UsageError("with --no-seat, --players can name only bots")
    vacant = range(len(seats), len(seats) + (guests or 0))
    for at in vacant:
        seats = seated((*seats, person(starting.guest_name(seats, at), level)))
    if len(seats) == MAX_SEATS and not vacant:
        raise click.UsageError(f"a table has {MAX_SEATS} seats, so that leaves none for a guest")
    seats, notice = with_handicaps(store, rules, seats, handicaps)
    address, mode = read_address(url) if url else "", "scorepad" if real_dice else "ordinary"
    sit_down(starting.hosted_game(rules, seats, vacant, level, bind, port, address, mode), plain, notice)


@click.command()
@click.argument("invitation", nargs=-1, required=True)
@name_option
@advice_option(help="By default, the host's level.")
@plain_option
def join(invitation: tuple[str, ...], name: str | None, advice: str | None, plain: bool) -> None:
    """Take a seat at a friend's table, or take it again."""
    join_table(" ".join(invitation), name, advice, plain)


@click.command()
@click.argument("game_id", metavar="[ID]", type=int, required=False)
@click.option("--player", metavar="NAME", help="Whose card, if several people played.")
@json_option
def challenge(game_id: int | None, player: str | None, as_json: bool) -> None:
    """Print a finished game as one line, for a friend to play the same dice: the latest by default."""
    game = stored_game(game_id, finished_first=True)
    cards = [solo_replay(game, seat) for seat in challenges.seats_to_send(game, player)]
    names = [card.seat.name for card in cards]
    if cards[1:] and not output.can_ask():
        raise click.UsageError(
            f"{listed(map(quoted, names))} played in that game; say whose card with --player"
        )
    solo_game = cards[output.choose("Whose card?", names) if cards[1:] else 0]
    is_reply = game.setup.mode == "challenge"
    if as_json:
        output.print_json(
            {
                "code": write_challenge(solo_game, is_reply),
                "name": solo_game.seat.name,
                "score": solo_game.card.score,
            }
        )
    else:
        click.echo(challenges.challenge_line(solo_game, is_reply))


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("code", nargs=-1, required=True)
@name_option
@plain_option
def accept(code: tuple[str, ...], name: str | None, plain: bool) -> None:
    """Play a friend's dice. If you have already, record their game and compare the two."""
    found = challenges.accept(Store(), " ".join(code), name)
    if isinstance(found, Saved) and challenges.needs_a_name(found) and not plain:
        from ..tui.friends.joining import JoinDialog

        return launch(lambda _: JoinDialog(found.challenge))  # It asks for a name.
    if isinstance(found, Saved):
        return sit_down(found, plain)
    from ..text.duel import duel_report

    with output.progress("Reviewing") as progress:
        ledgers = found.ledgers(progress)
    output.print_lines(duel_report(found.own, found.theirs, found.standings, ledgers, output.width()))
    if found.needs_a_reply:
        click.echo(f"\nYour side of it, to send:\n{challenges.challenge_line(found.own, is_reply=True)}")
    return None
