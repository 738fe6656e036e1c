"""`yahtzee simulate`: many games by a bot."""

from math import sqrt

import click
import numpy as np

from advisor import Distribution
from advisor.advice.words import counted
from advisor.bots import players as bots
from advisor.game.seats import BOTS, read_bot
from advisor.rules.rule_sets import Rules

from ..text import spread
from ..text.lines import Line, columns, heading, line
from . import output
from .options import Count, json_option, rules_option

MAX_GAMES = 2_000_000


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
