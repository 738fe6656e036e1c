"""`yahtzee pocket`: a strategy on one page."""

import click

from advisor.bots.pocket.pages import pocket_page, steps_of
from advisor.bots.pocket.player import pocket_mean, step_means
from advisor.learn.skills import SKILLS
from advisor.rules.rule_sets import Rules

from . import output
from .options import json_option, rules_option, step_option

_PAPER_WIDTH = 72


@click.command()
@rules_option
@step_option
@json_option
def pocket(rules: Rules, step: int | None, as_json: bool) -> None:
    """Print a one-page strategy for real dice."""
    page = pocket_page(rules, step)
    with output.progress("Working out its average") as progress:
        means = step_means(rules, progress) if as_json else []
        mean = pocket_mean(rules, progress, step)
    if as_json:
        output.print_json(
            {
                "mean": mean,
                "rules": page.sentences(rules),
                "pars": {box.name: par for box, par in zip(rules.boxes, page.pars, strict=False)},
                "rule_set": rules.name,
                "steps": [
                    {"title": SKILLS[each.key].title, "mean": worth}
                    for each, worth in zip(steps_of(rules), means, strict=True)
                ],
            }
        )
    else:
        from ..text.pocket import pocket_lines

        output.print_lines(pocket_lines(rules, mean, min(output.width(), _PAPER_WIDTH), step))
