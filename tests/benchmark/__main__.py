"""Prints each speed and memory figure beside its aim. It needs Linux. See docs/development/performance.md."""

import argparse
import os
import tempfile

from tests.benchmark import friends, importing, own_bots, pages, playing, questions, solving, winning
from tests.benchmark.figures import afresh, command, print_figures

GROUPS = {
    group.__name__: group
    for group in (
        solving.points,
        solving.rule_sets,
        solving.advice,
        solving.goals,
        solving.empty_card,
        solving.games,
        winning.win_advice,
        winning.shark,
        playing.launch,
        playing.keys,
        friends.friends,
        pages.pages,
        playing.quitting,
        playing.idling,
        playing.records,
        importing.paper,
        importing.merging,
        own_bots.own_bot,
        questions.questions,
        questions.calculator,
    )
}


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmark", description=__doc__)
    parser.add_argument("groups", nargs="*", help=f"any of {', '.join(GROUPS)}; all by default")
    names = parser.parse_args().groups or GROUPS
    if unknown := set(names) - set(GROUPS):
        parser.error(f"there is no group {unknown.pop()}")
    with tempfile.TemporaryDirectory() as home:
        os.environ["YAHTZEE_HOME"] = home
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed package has its bytecode.
        for name in names:
            command("advise")
            afresh(print_figures, GROUPS[name])  # Linux counts a parent's peak memory as its children's.


if __name__ == "__main__":
    main()
