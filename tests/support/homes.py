"""Several homes' stores, and what passes between them."""

from contextlib import closing
from dataclasses import replace

from advisor.bots.players import bot_move
from advisor.game.challenge import solo_replay, write_challenge
from advisor.game.record import write_game
from advisor.paper.plan import ImportOptions
from tests.support.games import played_at_random
from tests.support.sessions import sit
from tests.support.tables import until
from yahtzee_tui.session import challenges
from yahtzee_tui.session.commands import Attempt
from yahtzee_tui.store import backup, games, importing, league
from yahtzee_tui.store.saved import Saved


def plan(store, text, source="file.json", **options):
    return importing.plan_import(store, source, text.encode(), ImportOptions(**options))


def take(store, text, source="file.json", **options):
    """Import a file, with the first answer to each doubt unless the options give another."""
    found = plan(store, text, source, takes_offers=True, **options)
    importing.carry_out(store, found)
    return found


def backup_of(store):
    return "".join(backup.lines(store))


def export_of(store, game_id):
    return write_game(games.load(store, game_id).game)


def merge(store, other, **options):
    return take(store, backup_of(other), **options)


def merge_all_ways(*stores):
    for _ in range(2):
        for store in stores:
            for other in stores:
                if other is not store:
                    merge(store, other)


def keep(store, game):
    """Save a game as a session would, and return it as it is stored."""
    with closing(sit(store, game)) as session:
        return session.saved


def code_of(game, seat=0, is_reply=False):
    return write_challenge(solo_replay(game, seat), is_reply)


def answer(store, code, name, rng):
    """Accept a challenge and play it to the end."""
    saved = challenges.accept(store, code, name)
    assert isinstance(saved, Saved)
    return keep(store, replace(saved, game=played_at_random(saved.game, rng)))


def results(store):
    """The league's games, oldest first, as each player's score."""
    return [{place.name: place.score for place in each.places} for each in league.results(store)]


def agree(host, *guests):
    """Wait until the guests have heard all that the host knows."""

    def is_level(guest):
        return (
            not guest.is_waiting
            and guest.saved.game.events == host.saved.game.events
            and guest.saved.game.setup.uuid == host.saved.game.setup.uuid
        )

    until(lambda: all(map(is_level, guests)), host, *guests)


def play_turns(host, guest, turns):
    """Play so many turns at a table of two, as the casual bot would."""
    last = len(host.saved.game.turns) + turns
    agree(host, guest)
    while not host.saved.game.over and len(host.saved.game.turns) < last:
        mover = (host, guest)[host.saved.game.to_move]
        mover.send(Attempt(bot_move("casual", mover.saved.game.position)))
        agree(host, guest)
