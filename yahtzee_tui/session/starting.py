"""The ways that a game begins."""

import secrets
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from itertools import count

from advisor import AdvisorError, IllegalError
from advisor.bots.players import needs_table
from advisor.bots.pocket.pages import has_pocket
from advisor.game.game import Game
from advisor.game.seats import BOTS, DEFAULT_NAME, Seat, check_new_name, name_key, person, with_handicap
from advisor.game.setup import Setup, Start
from advisor.progress import Progress
from advisor.rules.rule_sets import YAHTZEE, Rules
from advisor.solver.limits import can_solve

from ..store import Store, StoreError, games, people, seen, settings
from ..store.house_rules import source_of
from ..store.mistakes import usual_score
from ..store.saved import Hosting, Saved

NO_HEAD_STARTS = "Nobody gets a head start, as no past games tell these players apart."
_GUIDED_SEED = "first game 13"
"""Its first turns bring an upper box, a straight, Chance and a full house, as they are taught."""


def own_name(store: Store) -> str:
    """Return the name that was last used alone.

    Whoever went first on a family evening need not be at the keyboard now.
    """
    names = [seat.name for seat in settings.load(store).last_seats() if seat.name]
    name = names[0] if len(names) == 1 else DEFAULT_NAME
    with suppress(StoreError, AdvisorError):  # The first save names the trouble.
        name = people.last_alone(store) or name
        check_new_name(name)
        # A friend's game may have come here first, under the name that nobody chose.
        return "Me" if name == DEFAULT_NAME and people.is_only_imported(store, name) else name
    return DEFAULT_NAME


def known_people(store: Store) -> list[str]:
    """List the people who have played, the most recent first. There is always at least one."""
    with suppress(StoreError):
        if names := people.names(store):
            return names
    return [own_name(store)]


def bots_under(rules: Rules) -> list[str]:
    """List the bots that can play these rules."""
    return [
        bot
        for bot in BOTS
        if (has_pocket(rules) if bot == "pocket" else can_solve(rules) or not needs_table(bot))
    ]


def check_seats(rules: Rules, seats: tuple[Seat, ...]) -> None:
    for seat in seats:
        check_new_name(seat.name)
    _check_bots(rules, seats)


def with_even_handicaps(
    store: Store, rules: Rules, seats: tuple[Seat, ...], progress: Progress
) -> tuple[Seat, ...]:
    """Return the seats with the head starts that make each about as likely to win."""
    from advisor.bots.handicaps import even_handicaps

    players = [seat.bot or usual_score(store, seat.name, rules, progress) for seat in seats]
    return tuple(map(with_handicap, seats, even_handicaps(players, rules, progress)))


def _check_bots(rules: Rules, seats: tuple[Seat, ...]) -> None:
    for bot in (seat.bot for seat in seats if seat.bot):
        if bot not in (able := bots_under(rules)):
            why = "it has no page for them" if bot == "pocket" else "they are too large to work out best play"
            raise IllegalError(f"the {bot} bot cannot play these rules, as {why}; try {', '.join(able)}")


def remember_rules(store: Store, rules: Rules) -> None:
    """Remember the rules for the next set-up."""
    last = settings.load(store)
    if last.rules != source_of(rules):
        with suppress(StoreError):  # The first save names the trouble.
            settings.change(store, last, rules=source_of(rules))


def new_game(
    rules: Rules,
    seats: tuple[Seat, ...],
    seed: int | None = None,
    real_dice: bool = False,
    scorepad: bool = False,
) -> Saved:
    check_seats(rules, seats)
    mode = mode_for(real_dice, scorepad) if seed is None else "seeded"
    return Saved(Game.replay(Setup(rules, seats, secrets.token_hex(8) if seed is None else str(seed), mode)))


def guest_name(seats: Sequence[Seat], at: int) -> str:
    """Return a free name for a seat whose guest has not come, or has given none."""
    taken = {name_key(seat.name) for other, seat in enumerate(seats) if other != at}
    return next(name for number in count(1) if name_key(name := f"Guest {number}") not in taken)


def hosted_game(
    rules: Rules,
    seats: tuple[Seat, ...],
    vacant: Collection[int],
    advice: str = "full",
    bind: str | None = None,
    port: int | None = None,
    url: str = "",
    mode: str = "ordinary",
) -> Saved:
    """Make a game that waits in a lobby. With seats left vacant, it starts when those are taken."""
    check_seats(rules, seats)
    # A tunnel runs on this machine, and nothing should get past it unencrypted.
    bind = bind or ("127.0.0.1" if url.startswith("https:") else "")
    hosting = Hosting(secrets.token_hex(16), bind, port, url, advice, starts_when_full=bool(vacant))
    if not seats:  # A game has at least one seat, which the first guest takes.
        seats, vacant = (person(guest_name((), 0), advice),), [0]
    game = Game.replay(Setup(rules, seats, secrets.token_hex(16), mode))
    return Saved(game, hosting=replace(hosting, guests=dict.fromkeys(vacant, "")))


def mode_for(real_dice: bool, scorepad: bool) -> str:
    return "scorepad" if scorepad else "real-dice" if real_dice else "ordinary"


def daily_game(store: Store, rules: Rules, seats: tuple[Seat, ...], day: date | None = None) -> Saved:
    """Return the day's game, or the same players' first attempt at it if that was left unfinished."""
    check_seats(rules, seats)
    seats = tuple(replace(seat, advice="off", assisted=False) for seat in seats)
    saved = Saved(Game.replay(Setup(rules, seats, f"daily {day or date.today()}", "daily")))
    with suppress(StoreError):  # The first save names the trouble.
        saved = games.unfinished_daily(store, saved.game) or saved
        with store.reading() as db:
            practice = saved.practice | seen.practice_seats(db, saved.game, saved.id)
        saved = replace(saved, game=saved.game.with_setup(practice=practice))
    return saved


def guided_game(store: Store, name: str) -> Saved:
    """Return a newcomer's first game, from where it was left."""
    with suppress(StoreError):  # The first save names the trouble.
        if (begun := games.unfinished_guided(store)) and name_key(begun.game.seat.name) == name_key(name):
            return begun
    seats = (person(name, "full"),)
    return Saved(Game.replay(Setup(YAHTZEE, seats, _GUIDED_SEED, "seeded", guided=True)))


def study_game(start: Start, name: str) -> Saved:
    setup = Setup(start.sheet.card.rules, (person(name, "full"),), secrets.token_hex(8), "study", start)
    return Saved(Game.replay(setup))


def tally_after(saved: Saved) -> dict[str, int]:
    """Return the evening's wins by name, with this game's."""
    game = saved.game
    stayed = {at: seat.name for at, seat in enumerate(game.seats) if at not in game.left}
    return {name: saved.tally.get(name, 0) + (at in game.winners) for at, name in stayed.items()}


def rematch(saved: Saved) -> Saved:
    """Make the next game for those who stayed, with fresh dice. Whoever went second now starts."""
    setup = saved.game.setup
    if setup.start:
        return study_game(setup.start, setup.seats[0].name)
    stayed = [seat for at, seat in enumerate(saved.game.seats) if at not in saved.game.left]
    first, *others = stayed or setup.seats
    seats = tuple(replace(seat, assisted=seat.advice != "off") for seat in (*others, first))
    _check_bots(setup.rules, seats)
    following = Setup(setup.rules, seats, secrets.token_hex(8), setup.kind.rematch, rematch=setup.rematch + 1)
    return Saved(Game.replay(following), tally=tally_after(saved))
