"""The figures for the win."""

from statistics import quantiles

from advisor.advice.plans import make_plan
from advisor.bots.players import play_bot
from advisor.bots.versus import versus
from advisor.bots.winning import current_matchup, strategies
from advisor.rules.rule_sets import YAHTZEE
from advisor.solver.win.chances import TurnChances
from tests.benchmark.figures import Figure, afresh, seconds, spread
from tests.support.games import new

_TABLES = "Ana,Ben", "Ana,bot:casual", "bot:shark,Ana", "Ana,bot:club,Cy,Di"
_GAMES_AT_EACH = 3
_DUELS = 20_000


def _advise(game):
    return make_plan(game, "win", strategies=strategies(game)).advise(game.position)


def _one_off_solves(players):
    return seconds(_advise, new(players))


def _turn_times(players, seed):
    """At each turn of a person: the advice, and then what everyone's chances add to it."""
    game, times = new(players, seed=str(seed)), []
    while not game.over:
        if not game.dice and not game.seat.bot:
            times.append(
                (seconds(_advise, game), seconds(TurnChances, current_matchup(game, to_win=[game.to_move])))
            )
        game = play_bot(game, game.seat.bot or "club")
    return times


def win_advice():
    one_off = [afresh(_one_off_solves, players) for players in _TABLES]
    turns = [
        turn
        for at, players in enumerate(_TABLES * _GAMES_AT_EACH)
        for turn in afresh(_turn_times, players, at)
    ]
    advice, both = [each[0] for each in turns], list(map(sum, turns))
    beside = f"{spread(advice)} in {len(turns)} turns; one-off solves up to {max(one_off):.3g} s"
    yield Figure("advice for the win, 95th percentile", quantiles(advice, n=20)[-1], "s", 1, beside=beside)
    yield Figure("the same with everyone's chances", quantiles(both, n=20)[-1], "s", 1, beside=spread(both))


def shark():
    match = versus("shark", "perfect", YAHTZEE, _DUELS, seed=1)
    beside = (
        f"{100 * match.merit.mean:.3f} ±{100 * match.merit.error:.3f} (standard error) over {_DUELS:,} games;"
        f" counted, {100 * match.wins:.2f} ±{100 * match.wins_error:.2f}"
    )
    yield Figure("shark against perfect, share of wins", 100 * match.merit.mean, "%", None, 50.9, beside)
