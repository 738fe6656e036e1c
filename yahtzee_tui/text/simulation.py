"""What many games tell of a bot."""

from collections import Counter

from rich.text import Text

from advisor import Distribution, Simulation
from advisor.advice.phrases import move_as_object
from advisor.advice.words import counted, estimate
from advisor.bots.trial.grading import Mistake
from advisor.bots.versus import Match, Share
from advisor.learn.diagnosis import Diagnosis
from advisor.learn.skills import OTHER, skills_under
from advisor.rules.dice import spaced
from advisor.rules.rule_sets import Rules
from advisor.solver.sampling import Sample

from . import spread
from .lines import columns, heading, indented, muted, wrap

_CONFIDENT = 1.96
_FEWEST_FOR_A_MARGIN = 30
_SKILLS_SHOWN = 5


def _margin(error: float, games: int, unit: str = "") -> str:
    if games < _FEWEST_FOR_A_MARGIN:
        return "too few games for a margin"
    return f"±{max(_CONFIDENT * error, 0.01):.2f}{unit} at 95% confidence"


def mean_line(result: Simulation) -> Text:
    return Text(f"Mean ≈{result.mean:.2f}, {_margin(result.error, result.games)}")


def lost_line(result: Simulation) -> Text:
    if not result.lost:
        return Text("Its moves lose nothing to best play")
    if result.lost < 0.01:
        return Text("Its moves lose under 0.01 a game to best play")
    margin = _margin(result.lost_error, result.games)
    return Text(f"Its moves lose ≈{result.lost:.2f} a game to best play, {margin}")


def wins_line(match: Match, rival: str) -> Text:
    games = len(match.sample.scores)
    if match.wins in (0, 1):
        return Text(f"It {'won' if match.wins else 'lost'} every game against {rival}")
    share = min(max(100 * match.wins, 0.01), 99.99)
    margin = _margin(100 * match.wins_error, games)
    return Text(f"It wins ≈{share:.2f}% against {rival}, ties shared, {margin}")


def merit_line(merit: Share, games: int) -> Text:
    share = min(max(100 * merit.mean, 0.01), 99.99)
    return Text(f"With the dice's luck left out, ≈{share:.2f}%, {_margin(100 * merit.error, games)}")


def scores_report(sample: Sample, result: Simulation, rules: Rules, width: int) -> list[Text]:
    games, counts = result.games, Counter(sample.scores.tolist())
    seen = Distribution({score: times / games for score, times in sorted(counts.items())}, 0)
    totals = list(zip((box.label for box in rules.boxes), sample.box_totals.tolist(), strict=True))
    if rules.upper_bonus:
        totals.append(("Upper bonus", sample.upper_bonuses * rules.upper_bonus))
    if rules.yahtzee_bonus and rules.all_alike:
        totals.append(
            (f"{rules.all_alike.label} bonus", sample.scores.sum() - sum(each for _, each in totals))
        )
    extremes = f"from {min(counts)} to {max(counts)}"
    return [
        Text(f"These games: deviation {result.sd:.2f}, median {seen.median}, {extremes}"),
        Text(),
        *spread.plot(seen, width, 8),
        Text(),
        *columns(
            ("Box", "average in these games"),
            [(name, f"{total / games:.2f}") for name, total in totals],
            "<>",
        ),
    ]


def skills_report(diagnosis: Diagnosis, rules: Rules, width: int) -> list[Text]:
    costs = diagnosis.costs()[:_SKILLS_SHOWN]
    if not costs:
        return []
    lines = [Text(), heading(f"The skills that it lacks most, over {counted(costs[0].cost.games, 'game')}")]
    for skill, cost, _ in costs:
        title = "Mistakes of other kinds" if skill == OTHER else skills_under(rules)[skill].title
        lines.append(Text(f"{title}: {estimate(cost.mean, cost.error)} points a game"))
        lines += indented(wrap(muted(_example(diagnosis.examples[skill])), width - 2), 2)
    return lines


def _example(mistake: Mistake) -> str:
    position, card = mistake.position, mistake.position.card
    rolls = counted(position.rolls_left, "roll") if position.rolls_left else "no rolls"
    played, best = (move_as_object(move, position) for move in (mistake.played, mistake.best))
    scene = f"Turn {len(card.filled_boxes) + 1}, dice {spaced(position.dice)}, {rolls} left"
    cost = f"{mistake.cost:.{1 if mistake.cost >= 0.1 else 3}f}"
    return f"{scene}: {played} is {cost} points worse than {best}."
