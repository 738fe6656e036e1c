"""Commands that open the lessons and the drills."""

import click

from advisor.game.seats import person, seated
from advisor.learn.drills import DRILL_THEMES, check_theme
from advisor.rules.rule_sets import read_rules
from advisor.solver.limits import check_solve

from ..session import starting
from ..store import Store, deck, settings
from .play import launch, require_terminal


@click.command()
@click.option("--player", metavar="NAME", help="Whose mistakes; by default, the latest player with some due.")
@click.option("--theme", type=click.Choice(DRILL_THEMES, case_sensitive=False))
@click.option("--rules", metavar="R", help="A rule set or a rule file; by default, the last one used.")
def drill(player: str | None, theme: str | None, rules: str | None) -> None:
    """Practise your own mistakes, and fresh puzzles."""
    chosen = None if rules is None else read_rules(rules)
    remembered = settings.load(Store())
    check_solve(chosen or remembered.usual_rules())
    check_theme(chosen or remembered.usual_rules(), theme)
    require_terminal()
    from ..tui.learn.drill import DrillScreen

    people = starting.known_people(Store()) if player is None else [seated([person(player)])[0].name]
    name = deck.who_drills(Store(), people)
    launch(lambda: DrillScreen(name, theme, chosen))


@click.command()
def learn() -> None:
    """Lessons, starting with a guided first game."""
    require_terminal()
    from ..tui.learn.lessons import LessonsScreen

    launch(LessonsScreen)
