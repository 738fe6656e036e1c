"""`yahtzee rules`: the rule sets, and any one of them in words or as a file."""

from dataclasses import replace
from typing import Any

import click

from advisor.rules.document import SETTINGS, document_of
from advisor.rules.home import rules_folder
from advisor.rules.rule_files import toml_text
from advisor.rules.rule_sets import RULES, Rules, read_rules
from advisor.rules.stored import is_built_in, rules_id

from ..session.standing import best_average
from ..store import Store, games
from ..store.house_rules import own_rules
from ..text.boxes import example
from ..text.rule_lines import about
from . import output
from .options import json_option

_PAGE_WIDTH = 80


@click.command("rules")
@click.argument("words", metavar="[R]", nargs=-1)
@click.option("--toml", "as_toml", is_flag=True, help="Print R as a rule file to start from.")
@click.option("--game", "game_id", metavar="ID", type=int, help="In place of R: a stored game's rules.")
@json_option
def rules_command(words: tuple[str, ...], as_toml: bool, game_id: int | None, as_json: bool) -> None:
    """List the rule sets, or explain R: a name or a rule file."""
    if as_toml and as_json:
        raise click.UsageError("choose --json or --toml, not both")
    if words and game_id is not None:
        raise click.UsageError("choose a rule set or --game, not both")
    if not words and game_id is None:
        if as_toml:
            raise click.UsageError("say which rules to start from, as in `yahtzee rules yahtzee --toml`")
        _list(as_json)
        return
    rules = read_rules(" ".join(words)) if game_id is None else games.load(Store(), game_id).game.rules
    if as_toml:
        # What a built-in file says of itself would not be true of an edited copy.
        copy = replace(rules, about="", note="") if is_built_in(rules) else rules
        click.echo(toml_text(document_of(copy)).encode(), nl=False)
    elif as_json:
        output.print_json(_rules_json(rules))
    else:
        _explain(rules)


def _best_average(rules: Rules) -> float | None:
    with output.progress("Working out best play") as progress:
        return best_average(rules, progress)


def _explain(rules: Rules) -> None:
    """Print the rules' page, and only then their best average, which may take a while."""
    from ..text.rules import best_average_lines, rules_page

    width = min(output.width(), _PAGE_WIDTH)
    output.print_lines(rules_page(rules, width))
    output.print_lines(best_average_lines(_best_average(rules), width))


def _summary_json(rules: Rules) -> dict[str, Any]:
    return {
        "name": rules.name,
        "id": rules_id(rules),
        "title": rules.title,
        "about": about(rules),
        "path": rules.path and str(rules.path),
    }


def _rules_json(rules: Rules) -> dict[str, Any]:
    mean = _best_average(rules)
    boxes = {
        box.name: {
            "label": box.label,
            "upper": bool(box.face),
            "needs": str(box.needs),
            "pays": box.pays,
            "first_roll": box.first_roll,
            "example": sorted(sum(example(box, rules), ())),
        }
        for box in rules.boxes
    }
    settings = {key: getattr(rules, key) for key in SETTINGS}
    return {**_summary_json(rules), "note": rules.note or None, **settings, "boxes": boxes, "mean": mean}


def _list(as_json: bool) -> None:
    own, faults = own_rules()
    if as_json:
        sound = map(_summary_json, (*RULES.values(), *own))
        faulty = ({"name": path.stem, "path": str(path), "error": fault} for path, fault in faults.items())
        output.print_json([*sound, *faulty])
        return
    from ..text.rules import rule_sets_report

    output.print_lines(rule_sets_report(own, faults, rules_folder(), output.width()))
