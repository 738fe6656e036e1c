"""Commands that open today's practice, the course and the drills."""

from contextlib import suppress

import click

from advisor.game.seats import check_new_name, person, seated
from advisor.learn.skills import THEMES, skills_of_theme
from advisor.rules.rule_sets import read_rules
from advisor.solver.limits import check_solve

from ..session import starting
from ..session.standing import strength_of
from ..store import Store, StoreError, deck, grading, settings
from ..store.sitting import Sitting
from . import output
from .options import json_option
from .play import launch, require_terminal


@click.command()
@click.option("--player", metavar="NAME", help="Whose mistakes; by default, the latest player with some due.")
@click.option("--theme", type=click.Choice(THEMES, case_sensitive=False), help="Practise only this.")
@click.option(
    "--rules",
    metavar="R",
    help="A rule set or a rule file. By default, mistakes under any, and fresh puzzles under the last used.",
)
def drill(player: str | None, theme: str | None, rules: str | None) -> None:
    """Practise your own mistakes, and fresh puzzles."""
    chosen = None if rules is None else read_rules(rules)
    remembered = settings.load(Store())
    check_solve(chosen or remembered.usual_rules())
    skills_of_theme(theme, chosen or remembered.usual_rules())
    require_terminal()
    from ..tui.learn.drill import DrillScreen

    people = starting.known_people(Store()) if player is None else [seated([person(player)])[0].name]
    name = deck.who_drills(Store(), people)
    launch(lambda _: DrillScreen(name, theme, chosen))


@click.command()
def learn() -> None:
    """The whole course, starting with a guided first game."""
    require_terminal()
    from ..tui.learn.course import CourseScreen

    launch(lambda _: CourseScreen())


@click.command()
@click.option("--player", metavar="NAME", help="Whose practice; by default, whoever last played alone.")
@json_option
def today(player: str | None, as_json: bool) -> None:
    """Today's practice: a few positions, a lesson, and the daily game."""
    store = Store()
    name = starting.own_name(store) if player is None else seated([person(player)])[0].name
    check_new_name(name)
    if not as_json:
        require_terminal()
        from ..tui.learn.today import TodayScreen

        return launch(lambda _: TodayScreen(name if player else None))
    with output.progress("Reviewing new games") as progress:
        with suppress(StoreError):  # What can be read is still reported.
            grading.catch_up(store, progress)
        sitting = Sitting(store, name)
        strength = strength_of(store, name, sitting.rules, progress)
    now = sitting.today()
    return output.print_json(
        {
            "player": name,
            "rules": sitting.rules.name,
            "step": now.course.step,
            "lesson": now.lesson and now.lesson.title,
            **{key: getattr(now, key) for key in ("due", "waiting", "daily_done", "streak")},
            "strength": strength and strength._asdict(),
        }
    )
