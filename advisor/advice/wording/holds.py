"""Why to hold some dice: what they play for, set against what the other move is for."""

from fractions import Fraction

from ...rules.boxes import Box
from ...rules.dice import Dice, contains, every_die, spaced, without
from ...rules.position import Hold, Position, Score
from ...rules.spelling import listed
from ..carriers import MOST, carriers, shares
from ..moves import CLOSE_CALL, for_points
from ..tempting import given_up, keeps, made_boxes, sure_points
from ..words import percent
from .aims import Aim, aim_of
from .boxes import why_to_save
from .comparison import (
    Comparison,
    Draft,
    amounts,
    capital,
    of_face,
    only_face,
    percents,
    trade,
    verb,
    with_figures,
)
from .names import hand_for, is_safe
from .stakes import bonus_points, by_bonus_chance, can_wait, winning_dice

_CLEAR = 0.05
"""The least difference at which the chances of two different aims say something."""
_FAR_APART = 4
_VISIBLE = 0.1
"""The least difference in points that is not lost in rounding."""


def for_holding(pair: Comparison, hold: Dice) -> Draft:
    aim = aim_of(pair.position, hold)
    theirs = aim_of(pair.position, pair.other.dice) if isinstance(pair.other, Hold) else None
    draft = _yahtzee_bonus(pair, hold, aim) or _joker(pair, hold)
    if draft is None:
        draft = (aim and _by_chances(pair, aim, theirs)) or _by_outcomes(pair, hold, aim, theirs)
        draft = _with_what_carries_it(pair, hold, draft, aim, theirs)
    if pair.is_tempting and draft.kind != "save-box" and (flaw := _flaw(pair, hold, aim, theirs)):
        return draft._replace(wordings=[f"{draft.wordings[0]}. {capital(flaw)}", *draft.wordings])
    return draft


def _yahtzee_bonus(pair: Comparison, hold: Dice, aim: Aim | None) -> Draft | None:
    """Return the reason for holding a face that is near a further Yahtzee, or that has no other use."""
    rules, face = pair.rules, only_face(hold)
    is_for_five = len(hold) >= rules.dice - 2 or aim is None
    if not (rules.all_alike and pair.card.yahtzee_scored and face and is_for_five):
        return None
    five = Aim(pair.position, hold, rules.all_alike, face, rules.dice)
    theirs = five.chance_from(pair.other.dice) if isinstance(pair.other, Hold) else 0
    if float(five.chance - theirs) * rules.yahtzee_bonus < pair.gap * 2 / 3:
        return None
    earns = f"{five.name} would earn the {rules.yahtzee_bonus}-point {rules.all_alike.label} bonus"
    return Draft("yahtzee-bonus", (), _with_chance(earns, five))


def _joker(pair: Comparison, hold: Dice) -> Draft | None:
    """Return the reason for holding a face whose use is to make a joker."""
    card, face = pair.card, only_face(hold)
    alike = (face,) * pair.rules.dice
    if not (face and len(hold) >= len(alike) - 2 and card.is_joker(alike)) or pair.gap < _VISIBLE:
        return None
    move = for_points(Position(card, alike, 0)).moves[0].move
    assert isinstance(move, Score)
    box = pair.rules.box(move.box)
    points = card.entry(box, alike).points
    if box.points(alike) >= points or shares(pair.position, pair.best, pair.other, [[box]])[0] < MOST:
        return None
    five = Aim(pair.position, hold, box, face, len(alike))
    joker = f"{five.name} would be a joker, and go in {box.label} for {points}"
    return Draft("joker", (box,), [*_with_chance(joker, five), joker])


def _with_what_carries_it(
    pair: Comparison, hold: Dice, draft: Draft, aim: Aim | None, theirs: Aim | None
) -> Draft:
    """Return the same reason if its boxes carry most of the gap, and otherwise one that names the rest."""
    if pair.gap < _VISIBLE:
        return draft
    moves = pair.position, pair.best, pair.other
    boxes = carriers(*moves, draft.boxes) or carriers(*moves)
    if boxes in ((), draft.boxes):
        return draft
    if not (aim and aim.box in boxes):
        plan = f"keep {spaced(hold)}" if hold else f"roll {every_die(pair.rules.dice)}"
        lead = f"{plan}, for a {'better' if hold else 'fresh'} start on {listed(box.label for box in boxes)}"
        return Draft("more-boxes", boxes, [*_set_against(pair, lead, boxes, aim, theirs), plan])
    others = _in_play([box for box in boxes if box != aim.box])
    if draft.kind in ("free-roll", "upper-bonus") or _is_same_aim(aim, theirs):
        subject = "You" if draft.kind == "free-roll" else "These dice"
        fuller = [f"{text}. {subject} {others}" for text in draft.wordings[:2]]
        return Draft(draft.kind, boxes, [*fuller, *draft.wordings])
    plan = _plan(pair, hold, aim)
    lead = f"{plan}: these dice {others}"
    return Draft("more-boxes", boxes, [*_set_against(pair, lead, boxes, aim, theirs), plan])


def _in_play(boxes: list[Box]) -> str:
    """Say what some dice do for further boxes, as in `also keep Yahtzee in play`."""
    aims = [box.label for box in boxes if not box.takes_any]
    parts = [f"also keep {listed(aims)} in play"] if aims else []
    return " and ".join(parts + [f"can fall back on {box.label}" for box in boxes if box.takes_any])


def _set_against(
    pair: Comparison, lead: str, boxes: tuple[Box, ...], aim: Aim | None, theirs: Aim | None
) -> list[str]:
    """Add what the other hold trades these boxes for, unless it plays for one of them too."""
    if theirs is None or theirs.box in boxes or not pair.is_tempting or _is_same_aim(aim, theirs):
        return [lead]
    return [f"{lead}. {capital(pair.that)} trades much of that for {_purpose(theirs)}", lead]


def _with_chance(lead: str, aim: Aim) -> list[str]:
    chance = percent(aim.chance, 0)
    return [f"{lead}: the chance is {chance}", f"{lead}: {chance}"]


def _by_chances(pair: Comparison, aim: Aim, theirs: Aim | None) -> Draft | None:
    """Return the reason as the chances of this turn, if those tell it."""
    if aim.box.takes_any:
        return None
    kind = "upper-bonus" if aim.wins_bonus else "chase"
    boxes = (aim.box,)
    mine = _chase(aim)
    if safe := _safe(pair, aim):
        free = [
            f"{safe}, so roll the rest. {capital(mine[0])}",
            *(f"{safe}. {capital(text)}" for text in mine),
        ]
        return Draft("free-roll", boxes, [*free, f"{safe}, so roll the rest"])
    if not pair.is_tempting:
        return Draft(
            kind, boxes, mine if aim.wins_bonus or aim.outs or aim.chance == 1 else _head_start(pair, aim)
        )
    wordings = []
    if isinstance(pair.other, Hold) and _is_same_aim(aim, theirs):
        wordings = _one_event(pair, aim, aim.chance_from(pair.other.dice))
    elif theirs:
        wordings = _two_events(pair, aim, theirs)
    if not wordings and aim.wins_bonus and bonus_points(pair):
        wordings = mine
    return Draft(kind, boxes, wordings) if wordings else None


def _head_start(pair: Comparison, aim: Aim) -> list[str]:
    """Say what a hold that nothing rivals is for, and how much better a start it is than none."""
    plan, fresh = _plan(pair, aim.hold, aim), aim.chance_from(())
    if aim.chance <= fresh:
        return [plan]
    mine, theirs = percents(aim.chance, fresh)
    return [
        f"{plan}: {_comes(aim.event if aim.face else 'it', mine)}, against {theirs} from fresh dice",
        plan,
    ]


def _is_same_aim(aim: Aim | None, theirs: Aim | None) -> bool:
    """Whether the other hold is for the same box. One that only adds a stray die is."""
    if aim and theirs and _stray_die(aim.hold, theirs.hold):
        return True
    return theirs is None or (aim is not None and theirs.box == aim.box)


def _stray_die(hold: Dice, other: Dice) -> int:
    """Return the face that another hold adds to a set of one face, or 0 if it is not such a hold."""
    adds_one = only_face(hold) and len(hold) > 1 and contains(other, hold) and len(other) == len(hold) + 1
    return without(other, hold)[0] if adds_one else 0


def _chase(aim: Aim) -> list[str]:
    """Say what the aim is, and its chance."""
    if aim.chance == 1:
        return [is_safe(aim.box)]
    if aim.wins_bonus:
        return _with_chance(f"{aim.name} would win the upper bonus", aim)
    if outs := aim.outs:
        return _with_chance(f"{outs} makes {aim.name}", aim)
    return [_comes(aim.name, percent(aim.chance, 0))]


def _comes(event: str, chance: str) -> str:
    plural = event.endswith("s") and event.islower()
    return f"{event} {'come' if plural else 'comes'} {chance} of the time".replace("<", "under ")


def _one_event(pair: Comparison, aim: Aim, chance: Fraction) -> list[str]:
    """Compare two holds that are for the same thing, of which the other hold has this chance."""
    if not pair.explains(float(aim.chance - chance) * aim.stake):
        return []
    mine, theirs = percents(aim.chance, chance)
    if aim.wins_bonus:
        lead = f"{aim.event} would win the upper bonus"
        return with_figures(
            lead, f"the chance is {mine}, against {theirs} {pair.that}", f"{mine}, not {theirs}"
        )
    if aim.chance == 1:
        return [f"{is_safe(aim.box)}. {_seldom(pair, aim.event, theirs)}", is_safe(aim.box)]
    comes = _comes(aim.event, mine)
    plan = _plan(pair, aim.hold, aim)
    fullest = f"{plan}: {comes if aim.face else _comes('it', mine)}, against {theirs} {pair.that}"
    return [fullest, f"{comes}, against {theirs} {pair.that}", f"{comes}, not {theirs}", plan]


def _two_events(pair: Comparison, aim: Aim, theirs: Aim) -> list[str]:
    """Compare two holds that have different aims, if the best one's is clearly likelier and pays no less."""
    lead = float(aim.chance - theirs.chance)
    comparable = aim.prize >= theirs.prize and not (aim.face and theirs.face and aim.count != theirs.count)
    if not (comparable and lead >= _CLEAR and pair.explains(lead * max(aim.stake, theirs.stake))):
        return []
    mine = _chase(aim)
    seldom = _seldom(pair, theirs.name, percent(theirs.chance, 0))
    plan = _plan(pair, aim.hold, aim)
    fuller = [f"{plan}: {mine[0]}. {seldom}"] if aim.face and not aim.wins_bonus else []
    return [*fuller, f"{mine[0]}. {seldom}", f"{mine[-1]}. {seldom}", mine[-1] if aim.wins_bonus else plan]


def _seldom(pair: Comparison, event: str, chance: str) -> str:
    return f"{capital(pair.that)} gets {event} only {chance} of the time".replace("only <", "under ")


def _safe(pair: Comparison, aim: Aim) -> str:
    """Return the words for what the hold keeps, if the other move would only take that now."""
    if isinstance(pair.other, Hold) or not pair.is_tempting or aim.chance == 1:
        return ""
    hold, (box, points) = aim.hold, pair.entered(pair.other)
    sure = sure_points(hold, box, pair.rules.dice)
    if not sure or box.takes_any:
        return ""
    if won := winning_dice(pair):
        return f"{won} the upper bonus"
    if only_face(hold) and len(hold) > 1:
        return f"{of_face(len(hold), hold[0])} are safe"
    return is_safe(box) if sure >= points and not box.face else ""


def _by_outcomes(pair: Comparison, hold: Dice, aim: Aim | None, theirs: Aim | None) -> Draft:
    """Return the reason as the part of the gap that tells most: the bonus, this turn or later ones."""
    boxes: tuple[Box, ...] = (aim.box,) if aim else ()
    plan, that = _plan(pair, hold, aim), pair.with_that
    if not pair.is_tempting:
        return Draft("better-start", boxes, [plan])
    if theirs and not _is_same_aim(aim, theirs):
        that = f"{pair.that} for {_purpose(theirs)}"
    if aim and aim.box.face and bonus_points(pair):
        return by_bonus_chance(pair, f"collect {aim.box.face}s for the upper bonus", boxes, that)
    if pair.explains(pair.more_now) and pair.more_now >= _VISIBLE:
        mine, other = amounts(*pair.turn_points)
        is_bare = isinstance(pair.other, Score) and pair.entered(pair.other)[1] == pair.turn_points[1]
        against = pair.that if is_bare else f"{other} {that}"
        averages = f"the turn averages {mine}"
        figures = f"{averages}, against {against}", f"{averages}, not {other}"
        # Beside a close call, figures that are far apart would only puzzle.
        quoted = figures if pair.gap >= CLOSE_CALL or pair.more_now < _FAR_APART else ()
        return Draft(
            "better-start", boxes, with_figures(_same_chance_higher_face(hold, aim, theirs) or plan, *quoted)
        )
    if bonus_points(pair):
        start = plan if hold else f"roll {every_die(pair.rules.dice)}"
        return by_bonus_chance(pair, f"{start}, which helps the upper bonus", boxes, that)
    kept = _kept_for_later(pair, aim, theirs)
    return Draft(
        "save-box", boxes, [*with_figures(f"{plan}. {capital(kept)}" if kept else plan, trade(pair)), plan]
    )


def _kept_for_later(pair: Comparison, aim: Aim | None, theirs: Aim | None) -> str:
    """Return what becomes of the box that the other move would use. A made one gets a note of its own."""
    if isinstance(pair.other, Score):
        box = pair.entered(pair.other)[0]
        return (
            ""
            if box in given_up(pair.position, pair.best) or (aim and aim.box == box)
            else why_to_save(pair, box)
        )
    if theirs is None or _is_same_aim(aim, theirs):
        return ""
    if can_wait(pair, theirs.box) and not theirs.box.face:
        return f"{hand_for(theirs.box)} is easier to get another time"
    return f"{theirs.box.label} is better left for a stronger roll"


def _purpose(aim: Aim) -> str:
    return aim.box.label if aim.box.face or aim.box.takes_any else hand_for(aim.box)


def _plan(pair: Comparison, hold: Dice, aim: Aim | None) -> str:
    if not hold:
        return f"nothing here is worth keeping, so roll {every_die(pair.rules.dice)}"
    if aim is None:
        return f"keep {spaced(hold)}"
    if aim.box.takes_any:
        return f"keep {_high_or_low_dice(pair.position.dice, hold, aim.box)} for {aim.box.label}"
    made = (box for box in made_boxes(pair.position) if keeps(pair.position, pair.best, box) and box.runs)
    safe = next((f"{is_safe(box)}, so " for box in made if box != aim.box), "")
    return f"{safe}play for {_purpose(aim)}"


def _high_or_low_dice(dice: Dice, hold: Dice, box: Box) -> str:
    """Call a hold the hand's high or low dice if it is those that the box wants, and otherwise list it."""
    if box.likes_high_dice and hold == dice[-len(hold) :]:
        return f"the high {verb(len(hold), 'die', 'dice')}"
    if box.likes_low_dice and hold == dice[: len(hold)]:
        return f"the low {verb(len(hold), 'die', 'dice')}"
    return spaced(hold)


def _same_chance_higher_face(hold: Dice, aim: Aim | None, theirs: Aim | None) -> str:
    """Say that a higher face comes as easily, if the other hold is as many dice of a lower one."""
    if not (aim and aim.box.likes_high_dice and theirs and len(theirs.hold) == len(hold)):
        return ""
    if only_face(hold) > only_face(theirs.hold) > 0:
        return f"{hold[0]}s come as easily as {theirs.hold[0]}s, and score more"
    return ""


def _flaw(pair: Comparison, hold: Dice, aim: Aim | None, theirs: Aim | None) -> str:
    """Return what is wrong with the other hold, if that can be seen at a glance."""
    if not isinstance(pair.other, Hold):
        return ""
    other, face = pair.other.dice, only_face(pair.other.dice)
    if hold and contains(other, hold) and len(other) == len(hold) + 1 and _is_same_aim(aim, theirs):
        return f"keeping the {without(other, hold)[0]} too leaves one die fewer to roll"
    if (
        theirs
        and theirs.box.likes_high_dice
        and theirs.box.groups
        and 0 < face <= 3
        and not _same_chance_higher_face(hold, aim, theirs)
    ):
        return f"those {face}s score little in {theirs.box.label}"
    return ""
