"""Options that several commands share."""

import re
from collections.abc import Callable
from datetime import date
from functools import partial
from typing import Any, TypeVar

import click

from advisor import AdvisorError
from advisor.rules.card import AmbiguousCardError, Card, assumptions
from advisor.rules.dice import in_digits
from advisor.rules.rule_sets import read_rules

F = TypeVar("F", bound=Callable[..., Any])

_DICE_WORD = re.compile(r"[\d\[\](),;-]*\d[\d\[\](),;-]*|[\[\],]")


def _continues(option: str, value: str, word: str) -> bool:
    """Whether a word on the command line belongs to the value of the option before it."""
    digits = in_digits(word)
    if option in ("--dice", "--hold"):
        return bool(_DICE_WORD.fullmatch(digits))
    if option == "--against":
        # Dice may follow a whole move, and those are the position's.
        held = re.fullmatch(r"(?i)(hold|keep)( [\[(]?\d,?)*", in_digits(value))
        if _DICE_WORD.fullmatch(digits):
            return held is not None and (not held[2] or len(re.findall(r"\d", digits)) == 1)
        return not word.startswith("-")
    if option in ("--open", "--filled"):
        return not word.startswith("-") and (value.endswith(",") or bool(re.search(r"[^\W\d]", word)))
    if option != "--players" or word.startswith("-"):
        return False
    if not (value.endswith((",", ";", ":")) or word.startswith((",", ";", ":"))):
        raise click.UsageError("put commas between players, and quotes around a name with a space")
    return True


class Command(click.Command):
    """A command that takes a list without quotes, as in `--dice 3 3 5 5 6` or `--open ones, full house`."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        words: list[str] = []
        for word in args:
            if len(words) >= 2 and _continues(words[-2], words[-1], word):
                words[-1] += f" {word}"
            else:
                words.append(word)
        return super().parse_args(ctx, words)


class Count(click.IntRange):
    """A number in a range, which may have thousands separators, as in 100,000."""

    name = "number"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        value = re.sub(r"[, ](?=\d{3}\b)", "", str(value))
        return super().convert(value, param, ctx)


list_option = partial(
    click.option, multiple=True, callback=lambda _context, _option, parts: ",".join(parts) if parts else None
)
"""A list with commas, to which giving the option again adds."""

rules_option = click.option(
    "--rules",
    default="yahtzee",
    metavar="R",
    callback=lambda _context, _option, name: read_rules(name),
    help="A rule set (`yahtzee rules` lists them) or a rule file; yahtzee by default.",
)

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def card_options(command: F) -> F:
    """Add the options that describe a card, which are the keyword arguments of `Card.of`."""
    options = (
        list_option("--open", metavar="A,B", help="The boxes left."),
        list_option("--filled", metavar="A,B", help="The boxes used."),
        click.option("--upper", type=int, help="Points in the upper section so far."),
        click.option("--yahtzee-scored", is_flag=True, help="The Yahtzee box holds points, not a zero."),
        click.option(
            "--score", type=int, default=0, help="The total so far. Without it, only what is to come counts."
        ),
        rules_option,
    )
    for option in reversed(options):
        command = option(command)
    return command


def read_card(options: dict[str, Any]) -> tuple[Card, list[str]]:
    """Return the card that `card_options` describe, and what had to be assumed about it."""
    given = {name: value for name, value in options.items() if value is not None}
    try:
        card = Card.of(**given)
    except AmbiguousCardError as error:
        names = " or ".join(map(option_name, error.arguments))
        raise click.UsageError(f"{error.problem}; say which with {names}") from None
    assumed = assumptions(card, upper_given="upper" in given)
    return card, [f"{words} (see {option_name(argument)})" for argument, words in assumed.items()]


def option_name(argument: str) -> str:
    """Return the option that stands for one of the engine's arguments."""
    return f"--{argument.replace('_', '-')}"


step_option = click.option(
    "--step", type=click.IntRange(1), metavar="N", help="The pocket page as far as this step."
)


def _day(_context: click.Context, _option: click.Parameter, text: str | None) -> date | None:
    if text is None:
        return None
    from advisor.paper.dates import read_day  # It is slow to import, and seldom needed.

    try:
        return read_day(text)
    except AdvisorError as error:
        raise click.BadParameter(str(error)) from None


day_option = partial(click.option, callback=_day, metavar="DATE")
