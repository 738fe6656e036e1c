"""What the table says in a newcomer's first game. It follows from the position, so any play will do."""

from contextlib import suppress

from rich.text import Text

from advisor import Hold, Score
from advisor.game.game import Game
from advisor.rules.dice import places
from advisor.rules.spelling import listed

from ...store import Store, StoreError
from ..widgets import content
from ..widgets.content import link
from .widgets.view import TableView

_LED_BY_THE_HAND = 3
"""The turns in which every key is spelled out. After them the ordinary advice takes over."""

_BEFORE_A_TURN = (
    "Welcome! Each turn you roll five dice, then fill one box on your card. The highest total wins.",
    "Each box is filled once. Ones to Sixes add up that face. The boxes on the right want patterns.",
    "If nothing fits, you must still fill a box, even with 0. Chance takes any dice, but only once.",
    "From now on, this panel gives the best move and why. Below it is each box's chance this turn.",
    "{upper_goal} points in Ones to Sixes earn a bonus of {upper_bonus}. Three of each face is just enough.",
    "Hold other dice than the advice does: it tells you what that costs, and the chances follow.",
    "Not sure what a box takes? Move ▸ onto it and read the line under the card. ? has the rules.",
    "With poor dice, a low box such as Ones is the cheapest place to put them.",
    "Five alike is a Yahtzee, worth {yahtzee}. It is rare, so take it when it comes.",
    "Try a turn by yourself: h hides the advice, and brings it back.",
    "As boxes run out, a zero gets hard to avoid. Give up the box that you are least likely to make.",
    "Scored the wrong box? u takes it back, until you roll again.",
    "The last turn! Afterwards, the review shows what was luck and what was you.",
)


def tick_off(store: Store, game: Game) -> None:
    from advisor.learn.course import FIRST_GAME

    from ...store import learning

    with suppress(StoreError):  # The result names the trouble.
        learning.learn(store, game.setup.seats[0].name, game.rules, FIRST_GAME)


def _key(name: str) -> tuple[str, str]:
    return name, content.KEY


def fill_prompt(view: TableView) -> None:
    game, rules = view.game, view.game.rules
    view.boxes_first = game.turn_number <= _LED_BY_THE_HAND
    if not game.dice:
        told = _BEFORE_A_TURN[game.turn_number - 1]
        told = told.format(
            upper_goal=rules.upper_goal, upper_bonus=rules.upper_bonus, yahtzee=rules.box("yahtzee").pays
        )
        prompt = [Text(told), link(Text.assemble("Press ", _key("space"), " to roll."), "roll")]
    elif view.advised is None:
        prompt = [Text("One moment: the best moves are being worked out. That happens only once.")]
    elif game.turn_number > _LED_BY_THE_HAND:
        if isinstance(view.advised, Score) and view.cursor and view.cursor.name != view.advised.box:
            view.status = "move ▸ to ▲, then enter"
        return
    elif isinstance(view.advised, Hold):
        prompt = _holding(view, view.advised)
    else:
        prompt = _scoring(view, view.advised)
    view.heading, view.tone, view.prompt, view.guided = "Your first game", "good", prompt, True


def _holding(view: TableView, advised: Hold) -> list[Text]:
    game = view.game
    if game.kept(view.held) == advised.dice:
        again = "You get three rolls a turn." if game.rolls_left > 1 else "You have one roll left."
        rest = "the other dice" if view.held else "all five again"
        return [Text(again), Text.assemble("Press ", _key("space"), f" to roll {rest}.")]
    spare_first = sorted(range(len(game.dice)), key=lambda at: at not in view.held)
    wanted = {spare_first[at] for at in places(tuple(game.dice[at] for at in spare_first), advised.dice)}
    alike = len(set(advised.dice)) == 1 and len(advised.dice) > 1
    why = "Dice that match score well." if alike else "Keep what may grow into a box."
    if view.held - wanted:
        return [
            Text("A die that you hold is better rolled again."),
            Text.assemble("Press ", _key("0"), " to let go, then hold only the dice marked ▲."),
        ]
    keys = listed(str(at + 1 if view.numbered else game.dice[at]) for at in sorted(wanted - view.held))
    dice = (
        "the dice marked ▲, or click them" if len(wanted - view.held) > 1 else "the die marked ▲, or click it"
    )
    return [Text(why), Text.assemble("Press ", _key(keys), f" to hold {dice}.")]


def _scoring(view: TableView, advised: Score) -> list[Text]:
    label = view.game.rules.box(advised.box).label
    if view.cursor and view.cursor.name == advised.box:
        do = Text.assemble("▸ is on ", (label, "bold"), ". Press ", _key("enter"), " to fill it.")
    else:
        do = Text.assemble("Move ▸ to ", (label, "bold"), " with the ", _key("arrow keys"), ".")
    return [Text("Now fill a box. Each + on the card is what these dice would score there."), do]
