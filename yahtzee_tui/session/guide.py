"""What the table says in a newcomer's first game. It follows from the position, so any play will do."""

from advisor import Hold, Score
from advisor.rules.spelling import listed

from ..view.model import KEY, Paragraph, Prompt, Span, Wordings
from ..view.scene import Scene
from .prompts import PRESS_SPACE
from .viewpoint import GUIDED_TURNS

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


def prompt(scene: Scene) -> Prompt | None:
    """Return what the guide says, or None where it leaves the sidebar to the ordinary advice."""
    game, rules, advised = scene.game, scene.game.rules, scene.advised
    paragraphs: tuple[Paragraph, ...]
    if not game.dice:
        lesson = _BEFORE_A_TURN[game.turn_number - 1].format(
            upper_goal=rules.upper_goal, upper_bonus=rules.upper_bonus, yahtzee=rules.box("yahtzee").pays
        )
        paragraphs = (Span(lesson),), PRESS_SPACE
    elif advised is None:
        paragraphs = ((Span("One moment: the best moves are being worked out. That happens only once."),),)
    elif game.turn_number > GUIDED_TURNS:
        return None
    elif isinstance(advised, Hold):
        paragraphs = _how_to_hold(scene, advised)
    else:
        paragraphs = _how_to_score(scene, advised)
    return Prompt("Your first game", paragraphs, "good")


def reminder(scene: Scene) -> Wordings:
    """Remind the player how to score the advised box, once the guide has stopped spelling that out."""
    advised, cursor = scene.advised, scene.cursor
    is_astray = isinstance(advised, Score) and cursor and cursor.name != advised.box
    return ("move ▸ to ▲, then enter",) if is_astray and scene.game.turn_number > GUIDED_TURNS else ()


def _press(key: str, purpose: str) -> Paragraph:
    return Span("Press "), Span(key, KEY), Span(f" {purpose}.")


def _how_to_hold(scene: Scene, advised: Hold) -> tuple[Paragraph, Paragraph]:
    game = scene.game
    if game.kept(scene.held) == advised.dice:
        again = "You get three rolls a turn." if game.rolls_left > 1 else "You have one roll left."
        return (Span(again),), _press(
            "space", f"to roll {'the other dice' if scene.held else 'all five again'}"
        )
    if scene.held - scene.advised_places:
        why = "A die that you hold is better rolled again."
        return (Span(why),), _press("0", "to let go, then hold only the dice marked ▲")
    are_alike = len(set(advised.dice)) == 1 and len(advised.dice) > 1
    why = "Dice that match score well." if are_alike else "Keep what may grow into a box."
    missing = sorted(scene.advised_places - scene.held)
    keys = listed(str(place + 1 if scene.numbers_dice else game.dice[place]) for place in missing)
    dice = "the dice marked ▲, or click them" if len(missing) > 1 else "the die marked ▲, or click it"
    return (Span(why),), _press(keys, f"to hold {dice}")


def _how_to_score(scene: Scene, advised: Score) -> tuple[Paragraph, Paragraph]:
    label = Span(scene.game.rules.box(advised.box).label, "bold")
    what = (Span("Now fill a box. Each + on the card is what these dice would score there."),)
    if scene.cursor and scene.cursor.name == advised.box:
        return what, (Span("▸ is on "), label, Span(". "), *_press("enter", "to fill it"))
    return what, (Span("Move ▸ to "), label, Span(" with the "), Span("arrow keys", KEY), Span("."))
