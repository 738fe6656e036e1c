"""Games and cards for tests."""

from advisor import Card, Hold, Position
from advisor.bots.players import play_bot
from advisor.bots.pocket.pages import pocket_page
from advisor.game.events import Rolled, Scored, Written
from advisor.game.game import Game
from advisor.game.seats import read_players
from advisor.game.setup import Setup, Start
from advisor.rules.boxes import points_by_hand
from advisor.rules.rule_sets import YAHTZEE, read_rules
from advisor.rules.sheet import Sheet
from advisor.rules.stored import load_rules

YATZY = read_rules("yatzy")
CLASSIC = {name: read_rules(name) for name in ("yahtzee", "yahtzee-free-joker", "yahtzee-plain", "yatzy")}
"""The rule sets that most tests run under."""


def new(players="Ana", rules=YAHTZEE, seed="1", advice="off", mode="ordinary", start=None):
    return Game.replay(Setup(rules, read_players(players, advice), seed, mode, start))


def study(points, dice=(), rolls_left=2, rules=YAHTZEE, advice="full"):
    return new(
        rules=rules, advice=advice, mode="study", start=Start.of(Sheet.of(rules, points), dice, rolls_left)
    )


def all_but(*names, rules=YAHTZEE):
    """Points for a card that has only these boxes open."""
    return {box.name: min(points_by_hand(box, rules.dice)) for box in rules.boxes if box.name not in names}


def turn(game, dice, box):
    return game.play(Rolled(tuple(map(int, dice)))).play(Scored(box))


def written(game, *entries):
    """Each entry is a box and its points, and then True for a further Yahtzee."""
    for entry in entries:
        game = game.play(Written(*entry))
    return game


def played(game, bot="perfect", open_boxes=0):
    """On to the first player's turn with this many boxes open."""
    while len(game.cards[-1].open) > open_boxes:
        game = play_bot(game, bot)
    return game


def played_at_random(game, rng):
    while not game.over:
        game = game.move(rng.choice(game.position.moves() or [Hold(())]))
    return game


def random_position(rules, rng, five_alike=False):
    filled = rng.sample(rules.boxes, rng.randrange(len(rules.boxes) - 1))
    points = {box.name: rng.choice(sorted(set(points_by_hand(box, rules.dice)))) for box in filled}
    if five_alike:
        points[rules.all_alike.name] = rng.choice((0, 50, 50))
    card: Card = Sheet.of(rules, points).card
    dice = [rng.randint(1, 6) for _ in range(5)]
    if five_alike:
        dice[: rng.choice((4, 5, 5))] = [dice[0]] * 5
    return Position.of(dice[:5], rolls_left=rng.randrange(3), card=card)


def begun(players="Ana", **options):
    return new(players, **options).move(Hold(()))


def by_the_page(game, step):
    """To the end, as someone would play who knows the first steps of the course."""
    page = pocket_page(game.rules, step)
    while not game.over:
        game = game.move(page.follow(game.position).move if game.dice else Hold(()))
    return game


SHORT = load_rules(
    "short",
    {
        "title": "Short",
        "dice": 3,
        "upper_bonus": 0,
        "yahtzee_bonus": 0,
        "joker": "none",
        "without": ["ones", "twos", "threes", "fours"],
        "box": [{"name": "Chance", "pays": "sum"}],
    },
)
"""A game of three turns."""
