"""Search for a pocket strategy, and print it as data for `advisor/bots/pocket/pages.py`.

`python docs/development/pocket_search.py --seed 2` takes a few minutes. It first finds the best page of four
rules, as if no more would follow, and then the best five to add. Last it orders the steps, each time taking
the one that gains most. `--only-order` does just that for a page that the game has, as for Yatzy's.

A rule is something to keep and up to two conditions on the card, in at most 22 words. Each word must earn
0.008 points a game, which keeps out fussy rules. A round goes like this:

1. The present page plays a few thousand games. In the first round, best play does.
2. At each decision, every other move is valued by what that same player would go on to earn.
3. From those values alone, each rule in turn is replaced by the best there is, in its best place. To leave a
   dead end, a few rules are dropped at random and the list is filled again. The pars move while that gains.
   To be easy to remember, the upper ones rise evenly and the lower ones are multiples of five.
4. The new page's mean is computed, which also gives the next round's values.

The search is local, so a better page of this size may exist.
"""

from collections.abc import Iterator
from functools import cache
from itertools import combinations, product
from typing import NamedTuple

import click
import numpy as np

from advisor import Card
from advisor.bots.pocket.conditions import Condition, Filled, Open
from advisor.bots.pocket.keeps import Alike, Draw, High, InARow, Keep, Made, OneEach, TwoGroups
from advisor.bots.pocket.page import PocketPage, Rule
from advisor.bots.pocket.pages import pocket_page
from advisor.bots.pocket.player import NO_FIT, fits, margins, page_player, page_table
from advisor.odds.turn import Array, turn_of
from advisor.rules.dice import FACES
from advisor.rules.rule_sets import Rules, read_rules
from advisor.solver.options import ILLEGAL
from advisor.solver.points import option_worths, points_table
from advisor.solver.policy import Policy, PolicyMaker
from advisor.solver.sampling import points_player
from advisor.solver.states import states_of

KEEPING_RULES = 10
"""Scoring takes the other two of the twelve."""
MAX_WORDS = 22
WORD_PRICE = 0.008
"""The points a game that a word must earn to be worth remembering."""
SHORTLIST = 12

Keeping = tuple[Rule, ...]


def all_keeps() -> list[Keep]:
    return [
        *(Alike(*kind) for kind in product((1, 2, 3, 4), (1, 2, 3, 4, 5), (False, True))),
        *(Made(house) for house in (False, True)),
        *(Draw(least) for least in (3, 4)),
        *(InARow(least) for least in (3, 4)),
        *(OneEach(*span) for span in ((3, 4), (2, 4), (3, 5), (2, 5), (2, 6))),
        *(TwoGroups(*kind) for kind in product((False, True), (1, 2, 3))),
        *(High(lowest) for lowest in (4, 5, 6)),
    ]


def all_signs(rules: Rules) -> list[Condition]:
    """One lower box, or two or three that want the same sort of dice."""
    straights = [box.name for box in rules.lower if box.runs]
    others = [box.name for box in rules.lower if not box.runs]
    groups = [*((box.name,) for box in rules.lower), tuple(straights), *combinations(others, 2)]
    kinds = ("three-of-a-kind", "four-of-a-kind")
    triples = [(*kinds, other) for other in others if other not in kinds]
    return [*map(Open, groups + triples), *map(Filled, groups)]


@cache
def price(rule: Rule, rules: Rules) -> float:
    words = len(rule.sentence(rules).split())
    return WORD_PRICE * words if words <= MAX_WORDS else np.inf


class Decisions(NamedTuple):
    """What a player met in some games. Gains are in points a game, against the move that it made."""

    opens: Array
    hands: Array
    hold_gains: Array
    """By reroll and hold."""
    counted: Array
    """By turn and box: the points as a page counts them."""
    box_gains: Array
    """By turn and box."""


def hold_worths(rules: Rules, policy: Policy, scored: Array) -> dict[int, Array]:
    """By rolls left, hold and lane: its worth if the policy plays on. `scored` is by hand and lane."""
    worths, hands, first_hand = {}, scored, rules.cup.first_hand
    for left in range(1, rules.rolls):
        worths[left] = np.vstack([np.empty((first_hand, hands.shape[1])), hands])
        turn_of(rules.dice).roll(worths[left])
        worths[left][first_hand:] = scored
        hands = np.take_along_axis(worths[left], policy.holds[left], axis=0)
    return worths


def watch(
    player: PolicyMaker, table: Array, card: Card, weight: int, games: int, rng: np.random.Generator
) -> Decisions:
    """Play some games, and value every other move by the player's own `table` of points to come."""
    rules, first_hand = card.rules, card.rules.cup.first_hand
    space, lanes = states_of(rules), np.arange(games)
    states, rerolls, turns = np.full(games, space.of(card)), [], []
    no_pars = PocketPage((), (), weight)
    for _ in card.open:
        policy, opens = player(states), space.open_boxes(states)
        options = option_worths(space, table, states)
        worths = hold_worths(rules, policy, options[policy.option, lanes])
        hold = np.zeros(games, np.intp)
        for left in reversed(range(rules.rolls)):
            rolling = hold < first_hand
            for face in rng.integers(len(FACES), size=(rules.dice, games)):
                hold = turn_of(rules.dice).one_more[face, hold]
            hand = hold - first_hand
            if left:
                hold = policy.holds[left][hand, lanes]
                gains = (worths[left] - worths[left][hold, lanes]).T[rolling] / games
                rerolls.append((opens[rolling], hand[rolling], gains.astype(np.float32)))
        by_box, chosen = space.options.by_hand[hand].T, policy.option[hand, lanes]
        gains = (options[by_box, lanes] - options[chosen, lanes]) / games
        turns.append((margins(no_pars, space, states)[by_box, lanes].T, gains.T))
        states = space.transitions(states)[0][chosen, lanes]
    return Decisions(*map(np.concatenate, [*zip(*rerolls, strict=True), *zip(*turns, strict=True)]))


def first_pars(seen: Decisions, games: int) -> tuple[int, ...]:
    """For each box, the points at which it is typically as good as the one that was chosen."""
    boxes = zip(seen.counted.T, (seen.counted - games * seen.box_gains).T, strict=True)
    legal = (level[counted > ILLEGAL / 2] for counted, level in boxes)
    return tuple(round(np.median(levels)) if len(levels) else 0 for levels in legal)


def better_pars(pars: tuple[int, ...], seen: Decisions) -> tuple[int, ...]:
    """Move the pars for as long as that gains. The upper ones rise evenly, and the lower are fives."""

    def gain(pars: Array) -> float:
        chosen = (seen.counted - pars).argmax(axis=1)
        return float(seen.box_gains[np.arange(len(chosen)), chosen].sum())

    places, best = np.arange(len(pars)), np.array(pars)
    upper = places < len(FACES)
    rise = round((pars[len(FACES) - 1] - pars[0]) / (len(FACES) - 1))
    best = np.where(upper, round(np.mean((best - rise * places)[upper])) + rise * places, (best + 2) // 5 * 5)
    ways = [*(5 * np.eye(len(pars), dtype=int)[~upper]), upper, upper * (places - 2), upper * (places - 3)]
    while True:
        nearby = max((best + step * way for way in ways for step in (-1, 1, -2, 2)), key=gain)
        if gain(nearby) < gain(best) + WORD_PRICE:
            return tuple(best.tolist())
        best = nearby


class Candidates(NamedTuple):
    rules: list[list[Rule]]
    """By sign and base rule. The first row adds no sign."""
    prices: Array
    fitting: Array
    """By decision and base rule, as are the gains."""
    gains: Array


class Judge:
    """Estimates what lists of rules would gain, from one set of decisions."""

    def __init__(self, rules: Rules, seen: Decisions) -> None:
        self.rules, self.signs = rules, all_signs(rules)
        self._seen = {sign: sign.seen(rules, seen.opens) for sign in self.signs}
        self._where = np.stack([np.ones(len(seen.opens)), *self._seen.values()], axis=1, dtype=np.float32)
        self._keeps = {}
        for keep in all_keeps():
            rows = fits(Rule(keep), rules, seen.hands, seen.opens)
            self._keeps[keep] = rows != NO_FIT, seen.hold_gains[np.arange(len(rows)), rows]
        self._plain = self._side_by_side([Rule(keep) for keep in self._keeps])

    def _effect(self, rule: Rule) -> tuple[Array, Array]:
        """By decision: whether the rule fits, and what it gains if so."""
        fitting, gains = self._keeps[rule.keep]
        for sign in rule.when:
            fitting = fitting & self._seen[sign]
        return fitting, gains

    def _follow(self, keeping: Keeping) -> tuple[Array, Array]:
        """By decision: the place of the rule that is followed, and its gain."""
        places, gains = np.zeros(len(self._where), np.int8), np.zeros(len(self._where), np.float32)
        for place, rule in reversed(list(enumerate(keeping))):
            fitting, its_gains = self._effect(rule)
            places, gains = np.where(fitting, place, places), np.where(fitting, its_gains, gains)
        return places, gains

    def merit(self, keeping: Keeping) -> float:
        gain = float(self._follow(keeping)[1].sum(dtype=float))
        return gain - sum(price(rule, self.rules) for rule in keeping)

    def _side_by_side(self, bases: list[Rule]) -> Candidates:
        fitting, gains = (np.stack(column, axis=1) for column in zip(*map(self._effect, bases), strict=True))
        rules = [bases, *([Rule(base.keep, (*base.when, sign)) for base in bases] for sign in self.signs)]
        prices = np.array([[price(rule, self.rules) for rule in row] for row in rules])
        return Candidates(rules, prices, fitting, gains)

    def _insertions(self, keeping: Keeping, candidates: Candidates) -> Array:
        """By place, sign and base: the merit that it adds. It takes over from the rules after it."""
        places, present = self._follow(keeping)
        taken_over = []
        for place in range(len(keeping)):
            [at] = np.nonzero(places == place)
            change = (candidates.gains[at] - present[at, None]) * candidates.fitting[at]
            taken_over.append(self._where[at].T @ change)
        merits: Array = np.cumsum(taken_over[::-1], axis=0)[::-1] - candidates.prices
        return merits

    def with_one_more(self, keeping: Keeping, rng: np.random.Generator | None = None) -> Keeping:
        """The best insertion. The best few with up to one sign may add another; `rng` thins them out."""
        merits = self._insertions(keeping, self._plain).max(axis=0)
        ranked = np.argsort(-merits, axis=None)[:SHORTLIST]
        if rng:
            ranked = rng.choice(ranked, 2, replace=False)
        signs, bases = np.unravel_index(ranked, merits.shape)
        shortlist = self._side_by_side([self._plain.rules[s][b] for s, b in zip(signs, bases, strict=True)])
        merits = self._insertions(keeping, shortlist)
        place, sign, base = np.unravel_index(merits.argmax(), merits.shape)
        return (*keeping[:place], shortlist.rules[sign][base], *keeping[place:])


def polished(keeping: Keeping, fixed: Keeping, judge: Judge) -> Keeping:
    """Replace one rule at a time by the best there is, in its best place, until none gains."""
    while True:
        before = keeping
        for rule in (rule for rule in before if rule not in fixed):
            other = judge.with_one_more(tuple(each for each in keeping if each != rule))
            keeping = max(keeping, other, key=judge.merit) if len(other) == len(keeping) else keeping
        if keeping == before:
            return keeping


def better_keeping(
    keeping: Keeping, fixed: Keeping, size: int, judge: Judge, shakes: int, rng: np.random.Generator
) -> Keeping:
    """To leave a dead end, drop a few rules at random and fill up again."""

    def filled_up(keeping: Keeping, rng: np.random.Generator | None = None) -> Keeping:
        while len(keeping) < size:
            keeping = judge.with_one_more(keeping, rng)
        return keeping

    keeping = polished(filled_up(keeping), fixed, judge)
    for _ in range(shakes):
        loose = [at for at, rule in enumerate(keeping) if rule not in fixed]
        dropped = rng.choice(loose, min(rng.integers(2, 5), len(loose)), replace=False)
        shaken = filled_up(tuple(rule for at, rule in enumerate(keeping) if at not in dropped), rng)
        if set(shaken) != set(keeping):
            keeping = max(keeping, polished(shaken, fixed, judge), key=judge.merit)
    return keeping


def mean_of(page: PocketPage, card: Card) -> float:
    return float(page_table(page, card)[states_of(card.rules).of(card)])


def grown(
    card: Card, page: PocketPage, size: int, rounds: int, games: int, shakes: int, rng: np.random.Generator
) -> PocketPage:
    """The best page of this size that has the given one's rules. With no pars, it learns from best play."""
    rules, fixed, found = card.rules, page.keeping, {}
    table = page_table(page, card) if page.pars else points_table(rules)
    for _ in range(rounds):
        player = page_player(page, rules) if page.pars else points_player(rules)
        seen = watch(player, table, card, page.upper_weight, games, rng)
        keeping = better_keeping(page.keeping, fixed, size, Judge(rules, seen), shakes, rng)
        page = PocketPage(keeping, better_pars(page.pars or first_pars(seen, games), seen), page.upper_weight)
        table = page_table(page, card)
        mean = float(table[states_of(rules).of(card)])
        click.echo(f"{size} rules: {mean:.4f}", err=True)
        found[page] = mean - sum(price(rule, rules) for rule in keeping)
    return max(found, key=found.__getitem__)


def in_order(card: Card, page: PocketPage, early: Keeping) -> Iterator[tuple[Rule | None, float]]:
    """The steps and their means, each adding what gains most: the early rules and the pars come first."""
    known: list[Rule | None] = []
    for waiting in ([None, *early[:-1]], [rule for rule in page.keeping if rule not in early]):
        while waiting:
            means = {step: mean_of(page.with_only([*known, step]), card) for step in waiting}
            known.append(best := max(means, key=means.__getitem__))
            waiting.remove(best)
            yield best, means[best]


@click.command(context_settings={"show_default": True})
@click.option("--rules", "name", default="yahtzee")
@click.option("--open", "boxes", help="Search on a card with only these boxes, which is quick.")
@click.option("--only-order", is_flag=True, help="Put the steps of the game's own page in order.")
@click.option("--weight", type=click.IntRange(2, 3), default=2, help="How many times upper points count.")
@click.option(
    "--early", type=click.IntRange(1, 8), default=4, help="Rules chosen as if no more would follow."
)
@click.option("--rounds", type=click.IntRange(1), default=4)
@click.option("--games", type=click.IntRange(1), default=2000, help="Watched in each round.")
@click.option("--shakes", type=click.IntRange(0), default=8, help="Tries to leave a dead end, each round.")
@click.option("--seed", type=click.IntRange(0), default=1)
def main(
    name: str, boxes: str | None, only_order: bool, weight: int, early: int, seed: int, **effort: int
) -> None:
    """Print the best page found and its steps, in words and as data for advisor/bots/pocket/pages.py."""
    card, rng = Card.of(read_rules(name), open=boxes), np.random.default_rng(seed)
    if only_order:
        first = page = pocket_page(card.rules)
    else:
        first = grown(card, PocketPage((Rule(Alike()),), (), weight), early + 1, rng=rng, **effort)
        page = grown(card, first, KEEPING_RULES, rng=rng, **effort)
    click.echo(page)
    for rule, mean in in_order(card, page, first.keeping):
        click.echo(f"{rule.sentence(card.rules) if rule else 'The pars.'} {mean:.4f}")


if __name__ == "__main__":
    main()
