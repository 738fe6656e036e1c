"""The lessons' words and positions, in the order for a beginner. The solver supplies every answer."""

from dataclasses import dataclass

from ..game.setup import Start
from ..rules.dice import ordered, read_faces, read_hand
from ..rules.position import Hold, Move, Score
from ..rules.rule_sets import YAHTZEE
from ..rules.sheet import Sheet
from .habit_list import HABITS

_ORDINARY = {box.name: 3 * box.face for box in YAHTZEE.upper} | {
    "three-of-a-kind": 22,
    "four-of-a-kind": 18,
    "full-house": 25,
    "small-straight": 30,
    "large-straight": 40,
    "yahtzee": 0,
    "chance": 21,
}
"""What stands in a filled box, unless a case says otherwise."""


@dataclass(frozen=True)
class Case:
    start: Start
    tempting: Move


@dataclass(frozen=True)
class Lesson:
    key: str
    """A habit's lesson has the habit's key."""
    title: str
    rule: str
    why: str
    example: Case
    unless: str
    exception: Case
    """Here the tempting move is the one that follows the rule."""
    tries: tuple[Case, ...]


def _case(dice: str, rolls_left: int, tempting: str, filled: str = "", left: str = "", **points: int) -> Case:
    """`tempting` is a box or the dice held. Name the boxes that are `filled`, or those that are `left`."""
    used = _ORDINARY.keys() - YAHTZEE.read_boxes(left) if left else YAHTZEE.read_boxes(filled)
    sheet = Sheet.of(YAHTZEE, {name: value for name, value in _ORDINARY.items() if name in used} | points)
    move = (
        Hold(ordered(read_faces(tempting, YAHTZEE.dice)))
        if tempting.isdecimal()
        else Score(YAHTZEE.box(tempting).name)
    )
    return Case(Start.of(sheet, read_hand(dice, YAHTZEE.dice), rolls_left), move)


def _on(habit: str, why: str, example: Case, unless: str, exception: Case, *tries: Case) -> Lesson:
    return Lesson(habit, HABITS[habit].title, HABITS[habit].rule, why, example, unless, exception, tries)


OPENING_ROLLS = ("23456", "23455", "16666", "22245", "22555", "23556", "11446", "11256")

LESSONS = (
    Lesson(
        "opening-holds",
        "Opening holds",
        "On the first roll, keep four in a row or your biggest set, and roll the rest.",
        "A set can grow into an upper box, a kind, a full house or a Yahtzee.",
        _case("36313", 2, "6"),
        "A pair of 1s is too small to build on. Start again from a middle die.",
        _case("15126", 2, "11"),
        (_case("42464", 2, "6"), _case("25342", 2, "22"), _case("51525", 2, "125")),
    ),
    Lesson(
        "usual-scores",
        "What each box usually gives",
        "Judge a score against what its box usually gives, not against the other scores on offer.",
        "Filling a box gives up whatever it would have brought later.",
        _case("16151", 0, "chance"),
        "Near the end a box has few turns left to fill it, so take less than usual.",
        _case("22232", 0, "twos", left="twos four-of-a-kind", sixes=6),
        (_case("26252", 0, "sixes"), _case("61416", 0, "sixes"), _case("23232", 0, "twos")),
    ),
    _on(
        "lower-section",
        "Three of each face earn the upper bonus, and a fourth makes up for a short box.",
        _case("66166", 0, "four-of-a-kind"),
        "Once the bonus is won or out of reach, fill the harder box.",
        _case("55255", 0, "fives", left="fives four-of-a-kind", sixes=6, fours=4),
        _case("54555", 0, "four-of-a-kind", "ones full-house"),
        _case("44144", 0, "three-of-a-kind", "twos small-straight"),
        _case("61626", 0, "three-of-a-kind", "threes large-straight"),
    ),
    _on(
        "short-upper",
        "A missing 6 sets the upper bonus back as far as six missing 1s.",
        _case("61461", 0, "sixes", "chance"),
        "If two of a face are enough for the bonus, take them.",
        _case("41346", 0, "ones", left="ones fours", twos=4, threes=12, sixes=24),
        _case("51325", 0, "fives", "threes chance"),
        _case("52526", 0, "fives", "ones chance"),
        _case("41426", 0, "fours", "full-house chance"),
    ),
    _on(
        "stopping-early",
        "The dice that you keep are safe, so the roll is free.",
        _case("23452", 1, "small-straight"),
        "Stop when the spare die counts towards the score and is already high.",
        _case("55655", 1, "5555", left="four-of-a-kind large-straight"),
        _case("31241", 2, "small-straight", "sixes"),
        _case("66266", 1, "four-of-a-kind", "ones full-house"),
        _case("43653", 1, "small-straight", "threes chance"),
    ),
    _on(
        "stray-die",
        "Each die that you roll is another chance to match.",
        _case("36313", 2, "3336"),
        "When only boxes that add up all five dice are left, a high die is worth keeping.",
        _case("46424", 1, "444", left="three-of-a-kind chance"),
        _case("44161", 2, "446", "ones full-house"),
        _case("25262", 1, "2226", "small-straight"),
        _case("56515", 2, "5556", "twos chance"),
    ),
    _on(
        "high-dice",
        "Most boxes pay for matching, and a Yahtzee pays the same on any face.",
        _case("26212", 2, "6"),
        "When no open box wants the set, go for the high dice.",
        _case("16121", 2, "111", left="sixes chance"),
        _case("16151", 2, "6", "full-house"),
        _case("31363", 1, "6", "small-straight"),
        _case("25212", 1, "5", "fours chance"),
    ),
    _on(
        "early-chance",
        "Chance takes any roll, which you will need when few boxes are left.",
        _case("12146", 0, "chance"),
        "A high roll that fits nowhere else is just what Chance is for.",
        _case("56465", 0, "ones"),
        _case("22461", 0, "chance", "fives full-house"),
        _case("13151", 0, "chance", "sixes"),
        _case("11356", 0, "chance", "fours small-straight"),
    ),
    _on(
        "missed-straight",
        "Four in a row is a small straight already, and one die from a large one.",
        _case("35425", 2, "55"),
        "With Small straight filled, a run that can grow at one end only is worth less than a good pair.",
        _case("63456", 2, "3456", "small-straight"),
        _case("41234", 1, "44", "fives chance"),
        _case("23425", 1, "22", "sixes"),
        _case("43542", 2, "44", "small-straight"),
    ),
    _on(
        "chasing-straights",
        "Straights often come by themselves, and a miss leaves you with nothing.",
        _case("51256", 2, "125"),
        "When the straights are most of what is left, go after them.",
        _case("62346", 2, "66", left="small-straight large-straight yahtzee"),
        _case("54524", 1, "245"),
        _case("51235", 1, "1235", "small-straight"),
        _case("61246", 2, "124", "full-house"),
    ),
    _on(
        "two-pairs",
        "Two pairs aim at a full house alone. One pair can become many things.",
        _case("51512", 2, "1155"),
        "When Full house is one of your last boxes, keep both pairs.",
        _case("23253", 1, "33", left="full-house yahtzee"),
        _case("62612", 2, "2266", "small-straight"),
        _case("41416", 2, "1144", "threes"),
        _case("52526", 2, "2255", "fours chance"),
    ),
    _on(
        "filled-face",
        "With its upper box gone, a face has few places to score.",
        _case("63613", 2, "66", "sixes three-of-a-kind four-of-a-kind"),
        "Three high dice alike are still worth keeping, for the kinds and a Yahtzee.",
        _case("61626", 2, "2", "sixes"),
        _case("53531", 2, "55", "fives three-of-a-kind small-straight"),
        _case("41416", 1, "44", "fours three-of-a-kind full-house"),
        _case("22156", 2, "22", "twos small-straight large-straight"),
    ),
    _on(
        "early-house",
        "A full house often turns up later, while three alike can grow now.",
        _case("52525", 2, "full-house"),
        "With three low dice and one roll left, take the full house.",
        _case("16161", 1, "111"),
        _case("61616", 2, "full-house", "twos"),
        _case("42424", 2, "full-house", "small-straight"),
        _case("53535", 2, "full-house", "ones chance"),
    ),
    _on(
        "wrong-zero",
        "A box promises its points times the chance of making it. Late on, Yahtzee promises little.",
        _case("45545", 0, "large-straight", left="large-straight yahtzee"),
        "Keep a small upper box that the bonus depends on.",
        _case("23356", 0, "ones", left="ones four-of-a-kind", twos=8),
        _case("22346", 0, "full-house", left="full-house small-straight yahtzee"),
        _case("23356", 0, "small-straight", left="four-of-a-kind small-straight large-straight"),
        _case("25366", 0, "large-straight", "twos threes fives sixes chance"),
    ),
    _on(
        "dodging-zero",
        "A few points now can cost a good box, and the upper bonus with it.",
        _case("24466", 0, "sixes", left="sixes large-straight yahtzee"),
        "If Ones is open and the bonus is safe, use it and keep your long shot.",
        _case("11346", 0, "yahtzee", left="ones large-straight yahtzee", sixes=24),
        _case("12355", 0, "fives", left="fives yahtzee"),
        _case("13346", 0, "fours", left="fours four-of-a-kind full-house"),
        _case("11224", 0, "chance", left="chance yahtzee"),
    ),
)
