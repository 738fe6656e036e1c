"""Why to hold some dice: what they play for, set against what the other move is for."""

from fractions import Fraction

from ...rules.boxes import Box
from ...rules.dice import Dice, contains, every_die, spaced, without
from ...rules.position import Hold, Score
from ..rivals import given_up, keeps, made_boxes, sure_points
from ..words import percent
from .aims import Aim, aim_of
from .boxes import save
from .duel import NARROW, Duel, Said, amounts, backed, capital, of_face, only_face, percents, trade, verb
from .names import hand_for, is_safe
from .stakes import bonus_points, by_bonus_chance, can_wait, winning_dice

_CLEAR = 0.05
"""The least difference at which the chances of two different aims say something."""
_FAR_APART = 4
_VISIBLE = 0.1
"""The least difference in points that is not lost in rounding."""


def for_holding(duel: Duel, hold: Dice) -> Said:
    aim = aim_of(duel.position, hold)
    theirs = aim_of(duel.position, duel.other.dice) if isinstance(duel.other, Hold) else None
    said = _yahtzee_bonus(duel, hold) or (aim and _by_chances(duel, aim, theirs))
    said = said or _by_outcomes(duel, hold, aim, theirs)
    if duel.opposed and said.kind != "save-box" and (flaw := _flaw(duel, hold, aim, theirs)):
        return said._replace(wordings=[f"{said.wordings[0]}. {capital(flaw)}", *said.wordings])
    return said


def _yahtzee_bonus(duel: Duel, hold: Dice) -> Said | None:
    rules, face = duel.rules, only_face(hold)
    if not (rules.all_alike and duel.card.yahtzee_scored and face and len(hold) >= rules.dice - 2):
        return None
    five = Aim(duel.position, hold, rules.all_alike, face, rules.dice)
    theirs = five.chance_from(duel.other.dice) if isinstance(duel.other, Hold) else 0
    if float(five.chance - theirs) * rules.yahtzee_bonus < duel.gap * 2 / 3:
        return None
    earns = f"{five.name} would earn the {rules.yahtzee_bonus}-point {rules.all_alike.label} bonus"
    return Said("yahtzee-bonus", (), _with_chance(earns, five))


def _with_chance(lead: str, aim: Aim) -> list[str]:
    chance = percent(aim.chance, 0)
    return [f"{lead}: the chance is {chance}", f"{lead}: {chance}"]


def _by_chances(duel: Duel, aim: Aim, theirs: Aim | None) -> Said | None:
    """The reason as the chances of this turn, if those tell it."""
    if aim.box.takes_any:
        return None
    kind, boxes, mine = "upper-bonus" if aim.wins_bonus else "chase", (aim.box,), _chase(aim)
    if safe := _safe(duel, aim):
        free = [
            f"{safe}, so roll the rest. {capital(mine[0])}",
            *(f"{safe}. {capital(text)}" for text in mine),
        ]
        return Said("free-roll", boxes, [*free, *mine[-1:]])
    if not duel.opposed:
        return Said(kind, boxes, mine)
    wordings = []
    if isinstance(duel.other, Hold) and _is_same_aim(aim, theirs):
        wordings = _one_event(duel, aim, aim.chance_from(duel.other.dice))
    elif theirs:
        wordings = _two_events(duel, aim, theirs)
    if not wordings and aim.wins_bonus and bonus_points(duel):
        wordings = mine
    return Said(kind, boxes, wordings) if wordings else None


def _is_same_aim(aim: Aim | None, theirs: Aim | None) -> bool:
    return theirs is None or (aim is not None and theirs.box == aim.box)


def _chase(aim: Aim) -> list[str]:
    """The aim and its chance."""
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


def _one_event(duel: Duel, aim: Aim, chance: Fraction) -> list[str]:
    """Both holds are for the same thing, and the other has this chance of it."""
    if not duel.explains(float(aim.chance - chance) * aim.stake):
        return []
    mine, theirs = percents(aim.chance, chance)
    if aim.wins_bonus:
        lead = f"{aim.event} would win the upper bonus"
        return backed(lead, f"the chance is {mine}, against {theirs} {duel.that}", f"{mine}, not {theirs}")
    if aim.chance == 1:
        return [f"{is_safe(aim.box)}. {_seldom(duel, aim.event, theirs)}", is_safe(aim.box)]
    comes = _comes(aim.event, mine)
    return [f"{comes}, against {theirs} {duel.that}", f"{comes}, not {theirs}", comes]


def _two_events(duel: Duel, aim: Aim, theirs: Aim) -> list[str]:
    """Each hold has its own aim, and the best one's is the likelier."""
    lead = float(aim.chance - theirs.chance)
    comparable = not (aim.face and theirs.face and aim.count != theirs.count)
    if not (comparable and lead >= _CLEAR and duel.explains(lead * max(aim.stake, theirs.stake))):
        return []
    mine, seldom = _chase(aim), _seldom(duel, theirs.name, percent(theirs.chance, 0))
    if aim.face and not aim.wins_bonus:
        mine.insert(0, f"play for {aim.box.label}: {mine[0]}")
    return [f"{mine[0]}. {seldom}", f"{mine[-1]}. {seldom}", *mine]


def _seldom(duel: Duel, event: str, chance: str) -> str:
    return f"{capital(duel.that)} gets {event} only {chance} of the time".replace("only <", "under ")


def _safe(duel: Duel, aim: Aim) -> str:
    """The words for what the hold keeps, if the other move would only take that now."""
    if isinstance(duel.other, Hold) or not duel.opposed or aim.chance == 1:
        return ""
    hold, (box, points) = aim.hold, duel.entered(duel.other)
    sure = sure_points(hold, box, duel.rules.dice)
    if not sure or box.takes_any:
        return ""
    if won := winning_dice(duel):
        return f"{won} the upper bonus"
    if only_face(hold) and len(hold) > 1:
        return f"{of_face(len(hold), hold[0])} are safe"
    return is_safe(box) if sure >= points and not box.face else ""


def _by_outcomes(duel: Duel, hold: Dice, aim: Aim | None, theirs: Aim | None) -> Said:
    """The reason as the part of the gap that tells most: the bonus, this turn or later ones."""
    boxes: tuple[Box, ...] = (aim.box,) if aim else ()
    plan, that = _plan(duel, hold, aim), duel.with_that
    if not duel.opposed:
        return Said("better-start", boxes, [plan])
    if theirs and not _is_same_aim(aim, theirs):
        that = f"{duel.that} for {_purpose(theirs)}"
    if aim and aim.box.face and bonus_points(duel):
        return by_bonus_chance(duel, f"collect {aim.box.face}s for the upper bonus", boxes, that)
    if duel.explains(duel.more_now) and duel.more_now >= _VISIBLE:
        mine, other = amounts(*duel.turn_points)
        is_bare = isinstance(duel.other, Score) and duel.entered(duel.other)[1] == duel.turn_points[1]
        against = duel.that if is_bare else f"{other} {that}"
        averages = f"the turn averages {mine}"
        figures = f"{averages}, against {against}", f"{averages}, not {other}"
        # Beside a close call, figures that are far apart would only puzzle.
        quoted = figures if duel.gap >= NARROW or duel.more_now < _FAR_APART else ()
        return Said("better-start", boxes, backed(_twin(hold, aim, theirs) or plan, *quoted))
    if bonus_points(duel):
        start = plan if hold else f"roll {every_die(duel.rules.dice)}"
        return by_bonus_chance(duel, f"{start}, which helps the upper bonus", boxes, that)
    kept = _kept_for_later(duel, aim, theirs)
    return Said("save-box", boxes, [*backed(f"{plan}. {capital(kept)}" if kept else plan, trade(duel)), plan])


def _kept_for_later(duel: Duel, aim: Aim | None, theirs: Aim | None) -> str:
    """What becomes of the box that the other move would use. A made one gets a note of its own."""
    if isinstance(duel.other, Score):
        box = duel.entered(duel.other)[0]
        return (
            "" if box in given_up(duel.position, duel.best) or (aim and aim.box == box) else save(duel, box)
        )
    if theirs is None or _is_same_aim(aim, theirs):
        return ""
    if can_wait(duel, theirs.box) and not theirs.box.face:
        return f"{hand_for(theirs.box)} is easier to get another time"
    return f"{theirs.box.label} is better left for a stronger roll"


def _purpose(aim: Aim) -> str:
    return aim.box.label if aim.box.face or aim.box.takes_any else hand_for(aim.box)


def _plan(duel: Duel, hold: Dice, aim: Aim | None) -> str:
    if not hold:
        return f"nothing here is worth keeping, so roll {every_die(duel.rules.dice)}"
    if aim is None:
        return f"keep {spaced(hold)}"
    if aim.box.takes_any:
        return f"keep the high {verb(len(hold), 'die', 'dice')} for {aim.box.label}"
    made = (box for box in made_boxes(duel.position) if keeps(duel.position, duel.best, box) and box.runs)
    safe = next((f"{is_safe(box)}, so " for box in made if box != aim.box), "")
    return f"{safe}play for {_purpose(aim)}"


def _twin(hold: Dice, aim: Aim | None, theirs: Aim | None) -> str:
    """Against as many dice of a lower face, the chances are the same."""
    if aim and theirs and len(theirs.hold) == len(hold) and only_face(hold) > only_face(theirs.hold) > 0:
        return f"{hold[0]}s come as easily as {theirs.hold[0]}s, and score more" * bool(aim.box.formula)
    return ""


def _flaw(duel: Duel, hold: Dice, aim: Aim | None, theirs: Aim | None) -> str:
    """What is wrong with the other hold, if that can be seen at a glance."""
    if not isinstance(duel.other, Hold):
        return ""
    other, face = duel.other.dice, only_face(duel.other.dice)
    if hold and contains(other, hold) and len(other) == len(hold) + 1 and _is_same_aim(aim, theirs):
        return f"keeping the {without(other, hold)[0]} too leaves one die fewer to roll"
    if theirs and theirs.box.formula and theirs.box.groups and 0 < face <= 3 and not _twin(hold, aim, theirs):
        return f"those {face}s score little in {theirs.box.label}"
    return ""
