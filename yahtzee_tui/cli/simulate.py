"""`yahtzee simulate`: many games by a bot."""

from collections import Counter
from dataclasses import asdict
from functools import partial
from typing import NamedTuple

import click

from advisor import MalformedError
from advisor.advice.words import counted
from advisor.bots.players import bot_move
from advisor.bots.trial.simulation import (
    MAX_GAMES,
    Trial,
    built_in_losses,
    built_in_trial,
    own_trial,
    unsigned,
)
from advisor.bots.versus import Match, match_of, versus
from advisor.game.seats import BOTS, read_bot
from advisor.learn.diagnosis import Diagnosis
from advisor.learn.skills import by_habit
from advisor.progress import Progress, stage
from advisor.rules.rule_sets import Rules
from advisor.solver.points import points_table

from ..text.names import shown
from . import output
from .bot_file import bot_from, is_file_name
from .options import Count, json_option, rules_option, step_option

_GAMES, _OWN_GAMES = 10_000, 1_000
_DIAGNOSED_GAMES = 100
"""The most games in which a built-in bot's habits are sought. It plays them move by move, which is slow."""


class _Run(NamedTuple):
    trial: Trial
    match: Match | None
    graded: bool = True


@click.command()
@click.option(
    "--bot",
    default="perfect",
    metavar="B",
    help=f"One of {', '.join(BOTS)}; or a Python file of yours, whose choose(position) is run.",
)
@click.option("--versus", "rival", metavar="C", help="A bot or a file for it to play against.")
@click.option(
    "--games",
    type=Count(1, MAX_GAMES),
    metavar="N",
    help=f"By default {_GAMES:,}, or {_OWN_GAMES:,} for a file.",
)
@click.option("--seed", type=int, help="The same seed gives the same games.")
@step_option
@rules_option
@json_option
def simulate(
    bot: str,
    rival: str | None,
    games: int | None,
    seed: int | None,
    step: int | None,
    rules: Rules,
    as_json: bool,
) -> None:
    """Let a bot play many games, and see what its moves cost."""
    bot = _read(bot)
    rival = None if rival is None else _read(rival)
    diagnosis = Diagnosis()
    if step and bot != "pocket":
        raise click.UsageError("--step goes with --bot pocket")
    if step:
        bot = f"pocket {step}"
    has_file = is_file_name(bot) or is_file_name(rival or "")
    games = games or (_OWN_GAMES if has_file else _GAMES)
    with output.progress("Playing") as progress:
        playing = stage(progress, 0, 1 if as_json or is_file_name(bot) else 0.6)
        if has_file or rival is None:
            run = _run_apart(bot, rival, rules, games, seed, playing, diagnosis)
        else:
            run = _run_together(bot, rival, rules, games, seed, playing)
        if run.trial.losses.any() and not (as_json or is_file_name(bot)):
            few = min(games, _DIAGNOSED_GAMES)
            own_trial(partial(bot_move, bot), rules, few, seed, stage(progress, 0.6, 1), diagnosis.add_game)
    if as_json:
        output.print_json(_report_json(run, rules, diagnosis if is_file_name(bot) else None))
        return
    from ..text import simulation as report
    from ..text.lines import heading

    result, width = run.trial.summary(), output.width()
    output.print_lines(
        [
            heading(shown(f"{counted(result.games, 'game')} of {rules.title} by {_title(bot)}")),
            *([report.wins_line(run.match, shown(_title(rival)))] if run.match and rival else []),
            *([report.merit_line(run.match.merit, result.games)] if run.match and run.match.merit else []),
            report.mean_line(result),
            *([report.lost_line(result)] if run.graded else []),
            *report.scores_report(run.trial.sample, result, rules, width),
            *report.skills_report(diagnosis, rules, width),
        ]
    )


def _read(bot: str) -> str:
    try:
        return bot if is_file_name(bot) else read_bot(bot)
    except MalformedError as error:
        raise MalformedError(f"{error}, or a file of your own such as mine.py") from None


def _title(bot: str) -> str:
    kind, _, step = bot.partition(" ")
    if is_file_name(bot):
        return bot
    return f"the {kind} bot at step {step}" if step else f"the {kind} bot"


def _run_together(
    bot: str, rival: str, rules: Rules, games: int, seed: int | None, progress: Progress
) -> _Run:
    points_table(rules, stage(progress, 0, 0.1))
    match = versus(bot, rival, rules, games, unsigned(seed), stage(progress, 0.1, 0.9))
    losses = built_in_losses(bot, rules, games, seed, stage(progress, 0.9, 1))
    # With a rival in view the shark gives up points on purpose.
    return _Run(Trial(match.sample, losses), match, graded=bot != "shark")


def _run_apart(
    bot: str,
    rival: str | None,
    rules: Rules,
    games: int,
    seed: int | None,
    progress: Progress,
    diagnosis: Diagnosis,
) -> _Run:
    """Have each bot play alone, as a file must, since it sees no rival's card."""
    if rival and "shark" in (bot, rival):
        raise click.UsageError("the shark plays only against built-in bots; try perfect in its place")

    def alone(name: str, seed: int | None, progress: Progress, diagnosis: Diagnosis) -> Trial:
        if not is_file_name(name):
            return built_in_trial(name, rules, games, seed, progress)
        with bot_from(name) as choose:
            return own_trial(choose, rules, games, seed, progress, diagnosis.add_game)

    trial = alone(bot, seed, stage(progress, 0, 0.5 if rival else 1), diagnosis)
    if rival is None:
        return _Run(trial, None)
    # Two files with one seed would meet the same dice, which rivals at a table do not.
    rival_seed = ~seed if seed is not None and is_file_name(rival) else seed
    theirs = alone(rival, rival_seed, stage(progress, 0.5, 1), Diagnosis())
    return _Run(trial, match_of(trial.sample, theirs.sample.scores))


def _report_json(run: _Run, rules: Rules, diagnosis: Diagnosis | None) -> dict[str, object]:
    sample, result = run.trial.sample, run.trial.summary()
    averages = (sample.box_totals / result.games).tolist()
    answer = asdict(result) | {
        "upper_bonus": sample.upper_bonuses / result.games,
        "boxes": dict(zip((box.name for box in rules.boxes), averages, strict=True)),
        "histogram": dict(sorted(Counter(sample.scores.tolist()).items())),
    }
    if not run.graded:
        answer |= {"lost": None, "lost_error": None}
    if run.match:
        answer |= {"wins": run.match.wins, "wins_error": run.match.wins_error}
    if run.match and (merit := run.match.merit):
        answer |= {"steady_wins": merit.mean, "steady_wins_error": merit.error}
    if diagnosis:
        answer["habits"] = by_habit({each.skill: each.cost.mean for each in diagnosis.costs()})
    return answer
