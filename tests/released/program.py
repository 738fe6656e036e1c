"""A program written for the first release. `answers.json` is what it printed there: never edit that."""

import inspect
import io
import json
from contextlib import redirect_stdout
from dataclasses import fields, is_dataclass
from fractions import Fraction

import advisor
from advisor import AdvisorError, Card, Position, advise, distribution, pattern_odds
from yahtzee_tui import cli

RULES = ("yahtzee", "yahtzee-free-joker", "yahtzee-plain", "yatzy")
COMMANDS = (
    "advise 13345 --open fours,large-straight,chance --upper 51 --rolls-left 1",
    "advise 44456 --rules yahtzee-plain --open chance --target 24",
    "advise --open yahtzee",
    "odds 4x3 --dice 33126",
    "odds small-straight-only --rolls 1",
    "odds full-house --dice 22335 --hold 2233 --rolls 1",
    "distribution --open large-straight,yahtzee",
    "simulate --bot casual --games 5 --seed 1 --rules yatzy",
)


def plain(value):
    """As JSON can hold it. A card is told apart from its rules, which are not public."""
    if isinstance(value, Card):
        return plain([sorted(value.open), value.upper, value.yahtzee_scored, value.score, value.rules.name])
    if is_dataclass(value):
        return {field.name: plain(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, dict):
        return {str(key): plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [plain(each) for each in value]
    return str(value) if isinstance(value, Fraction) else value


def parameters(function):
    """By name: its place, unless it takes a keyword only, and whether it can be left out."""
    return {
        each.name: [None if each.kind == each.KEYWORD_ONLY else at, each.default is not each.empty]
        for at, each in enumerate(inspect.signature(function).parameters.values())
    }


def surface():
    found = {}
    for name in advisor.__all__:
        thing = getattr(advisor, name)
        if inspect.isclass(thing) and issubclass(thing, Exception):
            found[name] = [each.__name__ for each in thing.__mro__]
            continue
        found[name] = parameters(thing)
        for member in dir(thing):
            if not member.startswith("_"):
                part = getattr(thing, member)
                found[f"{name}.{member}"] = parameters(part) if callable(part) else {}
    return found


def advised(position, **options):
    advice = advise(position, **options)
    best = [ranked.move for ranked in advice.moves if advice.is_best(ranked.move)]
    moves = {repr(move): advice.of(move) for move in position.moves()[:6]}
    return [advice.position, advice.value, advice.exact, advice.expected, advice.odds, best, moves]


def card_answers(card, dice):
    box = card.legal_boxes(dice)[0]
    return [
        [card.pace, card.upper_bonus, card.bonus_in_play, card.is_joker(dice)],
        [[each.name for each in boxes] for boxes in (card.open_boxes, card.filled_boxes)],
        {name: [*entry, entry.total] for name, entry in card.entries(dice).items()},
        [bool(card.refusal(each, dice)) for each in card.rules.boxes],
        card.after(box, card.entry(box, dice)),
    ]


def under(rules):
    card = Card.of(rules, open=["Fours", "large straight", "chance"], upper=51, score=160)
    last = Card.of(rules=rules, open="chance")
    spread = distribution(card, progress=lambda share: None)
    return {
        "empty": advise(Position.of("11236", card=Card.of(rules))).moves[:2],
        "cards": [
            card_answers(card, (2,) * 5),
            card_answers(Card.of(rules, filled="1s,ch"), (1, 2, 3, 4, 5)),
        ],
        "points": advised(Position.of([5, 4, 4, 3, 1], rolls_left=1, card=card)),
        "target": advised(Position.of("4 4 4 5 6", card=last), target=24),
        "unrolled": [
            advise(Position(last)).value,
            Position.of(card=last),
            Position(last, (1,) * 5, 1).holds(),
        ],
        "spread": [spread.mean, spread.sd, spread.median, spread.upper_bonus, spread.chances[spread.median]],
        "tails": [spread.quantile(0.9), spread.at_least(240)],
        "odds": [
            pattern_odds(box, rules=rules) for box in ("sixes", "fh", "ss", "small-straight-only", "4x3")
        ],
    }


def refusal(call):
    try:
        call()
    except AdvisorError as error:
        return {
            "malformed": isinstance(error, advisor.MalformedError),
            "illegal": isinstance(error, advisor.IllegalError),
        }


def command(words):
    with redirect_stdout(io.StringIO()) as printed:
        cli.run([*words.split(), "--json"])
    return json.loads(printed.getvalue())


def answers():
    wrong = (
        lambda: Position.of("1234"),
        lambda: Position.of("12347"),
        lambda: Position.of("12345", rolls_left=3),
        lambda: Card.of("poker"),
        lambda: Card.of(open="poker"),
        lambda: Card.of(upper=5),
        lambda: pattern_odds("poker"),
        lambda: pattern_odds("yahtzee", rolls=0),
        lambda: pattern_odds("yahtzee", hold="66"),
        lambda: pattern_odds("yahtzee", dice="12345", hold="66"),
    )
    paying = Card.of(open="twos,full-house", upper=40, yahtzee_scored=True)
    return plain(
        {
            "surface": surface(),
            "refusals": [refusal(call) for call in wrong],
            "joker": [card_answers(paying, (3,) * 5), advised(Position.of("33333", card=paying))],
            "held": [
                pattern_odds("Yahtzee", dice=[6, 1, 6, 2, 3], hold=hold, rolls=20) for hold in (None, "1")
            ],
            **{rules: under(rules) for rules in RULES},
            **{words: command(words) for words in COMMANDS},
        }
    )


if __name__ == "__main__":
    print(
        "{\n"
        + ",\n".join(f"{json.dumps(key)}: {json.dumps(each)}" for key, each in answers().items())
        + "\n}"
    )
