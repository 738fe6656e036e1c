"""Why to hold some dice: the boxes or the bonus that they play for."""

from math import ceil

from ...rules.boxes import Box
from ...rules.card import par_dice
from ...rules.dice import Dice, every_die, in_words, spaced
from ...rules.patterns.pattern import Shape
from ...rules.position import Hold, Score
from ...rules.spelling import listed
from ..causes import HALF
from ..outlook import outlook
from ..rivals import paired
from ..terms import good_count, in_reach
from .aims import Aim, averages, box_aim, completing, face_aim, next_count, outs, serves, sure_points
from .boxes import by_bonus_chance
from .duel import Duel, Said, amounts, capital, of_face, only_face, percents, verb
from .flaws import flaw_in, long_straight
from .names import grown, hand_for, is_safe, upper_box

_NEXT = ("a", "a second", "a third", "a fourth", "a fifth", "a sixth")
_WORTH_NAMING = 0.05
_MOST_NAMED = 4
_LONG_SHOT = 0.15
_REMOTE = 0.08
"""With less chance than this of a good upper score, the turn is really played for a modest one."""


def for_holding(duel: Duel, hold: Dice) -> Said:
    said = _cause(duel, hold)
    full = said.wordings[0]
    if isinstance(duel.other, Hold):
        flaw = flaw_in(duel, hold, duel.other.dice)
        fuller = [f"{full}. {capital(flaw)}"] if flaw and "as easily" not in full else []
        if straight := long_straight(duel, hold, said.boxes, duel.other.dice):
            alone = next((text for text in said.wordings if duel.that not in text), full)
            fuller = [f"{alone}. {capital(straight)}"]
    elif said.kind in ("free-roll", "flexible") or " safe" in full or not duel.entered(duel.other)[1]:
        fuller = []
    elif _stays_safe(duel, hold, duel.other):
        fuller = [f"{duel.that} stays safe. {capital(full)}"]
    elif full.endswith(" now") and duel.entered(duel.other)[0] in said.boxes:
        fuller = []
    else:
        fuller = [f"{full}. That beats settling for {duel.that}"]
    return said._replace(wordings=fuller + said.wordings)


def _cause(duel: Duel, hold: Dice) -> Said:
    what_if = duel.what_if
    served = [box for box in what_if.boxes if serves(duel, hold, box)]
    most = what_if.boxes[served[0]] if served else 0
    if what_if.yahtzee_bonus >= max(HALF, what_if.upper_bonus, most) and (said := _yahtzee_bonus(duel, hold)):
        return said
    # An upper box's share includes what it does for the bonus, so the bonus is the deeper cause.
    if what_if.upper_bonus >= HALF and (what_if.upper_bonus >= most or served[0].face):
        return _upper_bonus(duel, hold, next((box for box in served if box.face), None))
    if most >= HALF:
        return Said("chase", (served[0],), _twin(duel, hold, served[0]) or _one_box(duel, hold, served[0]))
    # A pair may be nearer to a straight than the other hold is, but no one keeps it for that.
    plain = [box for box in served if not (box.runs and paired(hold))]
    helping = [box for box in plain if what_if.boxes[box] >= _WORTH_NAMING][:_MOST_NAMED]
    if len(helping) > 1 and what_if.together(helping) >= HALF:
        return Said("chase", tuple(helping), _several_boxes(duel, hold, helping))
    if isinstance(duel.other, Score) and served and _stays_safe(duel, hold, duel.other):
        box = duel.entered(duel.other)[0]
        wordings = _one_box(duel, hold, box if box in served else served[0])
        free = [f"rolling on risks nothing. {capital(text)}" for text in wordings[:2]]
        return Said("free-roll", (box,), free + wordings)
    # Both moves may lean on the same box, so no zero parts them, though one is the better way to it.
    endings = outlook(duel.position, duel.best).endings
    if usual := next((ending.box for ending in endings[:2] if ending.box in served), None):
        return Said("better-start", (usual,), _twin(duel, hold, usual) or _one_box(duel, hold, usual))
    return _usual_endings(duel)


def _subject(duel: Duel, hold: Dice, one: str, many: str) -> str:
    """The dice held, with the form of a verb that suits them."""
    if not hold:
        return f"{in_words(duel.rules.dice)} fresh {verb(duel.rules.dice, f'die {one}', f'dice {many}')}"
    if not (face := only_face(hold)):
        return f"keeping {spaced(hold)} {one}"
    return f"the {face} {one}" if len(hold) == 1 else f"{of_face(len(hold), face)} {many}"


def _several_boxes(duel: Duel, hold: Dice, boxes: list[Box]) -> list[str]:
    face, alone = only_face(hold), _one_box(duel, hold, boxes[0])
    if boxes[0].runs and outs(hold, boxes[0], duel.rules.dice):
        return alone
    names = listed(box.label for box in sorted(boxes, key=duel.card.rules.boxes.index))
    builds = _subject(duel, hold, "builds", "build")
    lead, brief = f"{builds} towards {names}", f"{builds} towards {in_words(len(boxes))} boxes at once"
    alike = face and any(box.face or box.groups for box in boxes)
    aim = face_aim(duel, hold, face, next_count(duel, len(hold))) if alike else box_aim(duel, hold, boxes[0])
    if not aim.likelier or aim.mine == 1:
        return [f"{lead}. {capital(alone[0])}", lead, *alone]
    chances = [f"The chance of {aim.name} is {figure}" for figure in aim.figures]
    return [*(f"{lead}. {chance}" for chance in chances), lead, brief]


def _twin(duel: Duel, hold: Dice, box: Box) -> list[str]:
    """Against as many dice of another face the chances are the same, so the cause is what they pay."""
    other = duel.other.dice if isinstance(duel.other, Hold) else ()
    face, other_face = only_face(hold), only_face(other)
    by_face = box.face or (not isinstance(box.pays, int) and (isinstance(box.needs, Shape) or box.takes_any))
    if not (face and other_face and len(hold) == len(other) and by_face):
        return []
    easily = f"{face}s come as easily as {other_face}s"
    other_box = upper_box(duel.rules, other_face)
    if box.face and other_box not in in_reach(duel.card):
        still = f"{face}s have an upper box and {other_face}s do not"
        if duel.rules.order == "top-down":
            still = f"this turn must go in {box.label}"
        elif other_box:
            still = f"{box.label} is still open and {other_box.label} is not"
        return [f"{easily}, but {still}", still]
    if face < other_face:
        return []
    if box.face and other_box:
        count = good_count(duel.rules)
        make = f"{in_words(count)} {verb(count, 'makes', 'make')} {count * face} in {box.label}"
        pay = f"{make}, against {count * other_face} in {other_box.label}"
        return [f"{easily} and pay more: {pay}", f"{easily} and pay more"]
    return [f"{easily} and pay more in {box.label}"]


def _one_box(duel: Duel, hold: Dice, box: Box) -> list[str]:
    aim, means = box_aim(duel, hold, box), averages(duel, hold, box)
    made = duel.other == Score(box.name) and not box.face and box.points(duel.position.dice)
    if means and (made or not _chance_tells(box, aim, *means)):
        return _pays_more(duel, box, aim, *amounts(*means, fewest=int(means[0] - means[1] < 2)))
    if face := box.face:
        held = hold.count(face)
        one_more, more = f"{_NEXT[held]} {face}", face * (held + 1)
        puts = f"{one_more} would put {more} in {box.label}"
        if held >= good_count(duel.rules):
            return aim.after(f"{face * held} is safe in {box.label}, and {one_more} makes it {more}", puts)
        return aim.after(
            puts if held + 1 == good_count(duel.rules) else f"{aim.name} would fill {box.label} well"
        )
    if needed := outs(hold, box, duel.rules.dice):
        wordings = aim.after(*_with_safety(duel, hold, box, needed), f"{needed} makes {aim.name}")
        besides = _other_outs(duel, hold, box)
        return [f"{wordings[0]}. {capital(besides)}", *wordings] if besides else wordings
    brief = f"play for {aim.name}"
    if isinstance(box.pays, int) and aim.mine < _LONG_SHOT and hold:
        return aim.after(f"{aim.name} is a long shot, but it pays {box.pays}", brief)
    return aim.after(f"{_subject(duel, hold, 'is', 'are')} the better start on {aim.name}", brief)


def _chance_tells(box: Box, aim: Aim, mine: float, theirs: float) -> bool:
    """Whether a hold averages more mainly because it makes the box more often, and not with higher dice."""
    if not aim.likelier or aim.mine == 1:
        return False
    if box.face:
        return aim.mine >= _REMOTE
    return not aim.theirs or theirs * (float(aim.mine / aim.theirs) - 1) >= (mine - theirs) / 3


def _other_outs(duel: Duel, hold: Dice, box: Box) -> str:
    """With one die to roll: what else it could complete, if it misses this box."""
    dice = duel.rules.dice
    if len(hold) < dice - 1:
        return ""
    first = set(completing(hold, box, dice))
    for other in duel.what_if.boxes:
        faces = completing(hold, other, dice) if other in in_reach(duel.card) and not other.face else []
        if faces and first.isdisjoint(faces) and duel.what_if.boxes[other] >= _WORTH_NAMING:
            return f"besides, {outs(hold, other, dice)} makes {hand_for(other)}"
    return ""


def _pays_more(duel: Duel, box: Box, aim: Aim, mine: str, theirs: str) -> list[str]:
    if aim.mine == 1 and (isinstance(box.pays, int) or (aim.theirs is not None and aim.theirs < 0.5)):
        sure = f"this keeps {aim.name} safe"
        if aim.theirs is None:
            return [sure]
        return [f"{sure}; {duel.that} makes it {percents(1, aim.theirs)[1]} of the time", sure]
    now = f"{box.points(duel.position.dice)} now"
    against = f"{theirs} {duel.that}" if isinstance(duel.other, Hold) else now
    misses = ", misses included" if aim.mine < 1 and not box.face else ""
    figure = f"played for {box.label}, this averages {mine}"
    wordings = [f"{figure}{misses}, against {against}", f"{figure}, against {against}", figure]
    if box.pays == "sum" and duel.rules.dice > 1:
        lead = f"{box.label} adds up {every_die(duel.rules.dice)}"
        wordings.insert(0, f"{lead}: this averages {mine} there{misses}, against {against}")
    return wordings


def _with_safety(duel: Duel, hold: Dice, box: Box, needed: str) -> list[str]:
    """A lead that also names what the hold has already made."""
    lower = (each for each in in_reach(duel.card) if not (each.face or each.takes_any))
    made = [each for each in lower if sure_points(hold, each, duel.rules.dice)]
    if not made or len(paired(hold)) > 1:
        return []
    safe = max(reversed(made), key=lambda each: sure_points(hold, each, duel.rules.dice))
    return [f"{is_safe(safe)}, and {needed} makes {grown(safe, box)}"]


def _upper_bonus(duel: Duel, hold: Dice, box: Box | None) -> Said:
    if box is None:
        return by_bonus_chance(duel)
    card, face, held = duel.card, box.face, hold.count(box.face)
    if held * face >= card.rules.upper_goal - card.upper:
        safe = f"{of_face(held, face)} already {verb(held, 'clinches', 'clinch')} the upper bonus"
        return Said("upper-bonus", (box,), [f"{safe}, so the other dice roll for free", safe])
    count, lead = _towards_bonus(duel, face, held)
    aim = face_aim(duel, hold, face, count)
    if not aim.likelier:
        return by_bonus_chance(duel)
    return Said("upper-bonus", (box,), aim.after(lead, f"{of_face(count, face)} would help the upper bonus"))


def _towards_bonus(duel: Duel, face: int, held: int) -> tuple[int, str]:
    """How many dice of a face to aim for, and what they would do."""
    card, par, count = duel.card, par_dice(duel.rules), next_count(duel, held)
    need = card.rules.upper_goal - card.upper
    other_faces = sum(each.face for each in card.open_boxes) - face
    if (clinching := ceil(need / face)) <= (count if other_faces else card.rules.dice):
        return (
            clinching,
            f"{of_face(clinching, face)} {verb(clinching, 'is', 'are')} enough for the upper bonus",
        )
    if par is None or card.pace is None:
        return (
            count,
            f"the upper bonus needs {need} more, and {of_face(count, face)} would bring {count * face}",
        )
    on_pace = ceil((need - par * other_faces) / face)
    if on_pace <= held:
        put = "keep you" if count == par else "put you further" if card.pace > 0 else "put you"
        return count, f"{of_face(count, face)} would {put} ahead of pace for the upper bonus"
    if on_pace <= count:
        keep = "put you back" if card.pace < 0 else "keep you"
        return on_pace, f"{of_face(on_pace, face)} would {keep} on pace for the upper bonus"
    return count, f"you are {-card.pace} behind pace for the upper bonus, so aim for {of_face(count, face)}"


def _yahtzee_bonus(duel: Duel, hold: Dice) -> Said | None:
    rules, face = duel.card.rules, only_face(hold)
    if not (face and rules.all_alike):
        return None
    aim = face_aim(duel, hold, face, rules.dice)
    lead = f"{aim.name} would earn the {rules.yahtzee_bonus}-point {rules.all_alike.label} bonus"
    return Said("yahtzee-bonus", (), aim.after(lead)) if aim.likelier else None


def _usual_endings(duel: Duel) -> Said:
    """No few boxes carry the gap, so say where the turn tends to end."""
    endings = outlook(duel.position, duel.best).endings[:2]
    boxes = tuple(ending.box for ending in endings)
    usual = f"this most often ends in {listed((box.label for box in boxes), 'or')}"
    lead = f"it is too soon to settle for {duel.that}"
    if isinstance(duel.other, Hold):
        lead = f"no single box puts this ahead of {duel.that}"
    return Said("flexible", boxes, [f"{lead}: {usual}", usual])


def _stays_safe(duel: Duel, hold: Dice, other: Score) -> bool:
    """Whether the other move's points can still be had whatever is rolled."""
    box, points = duel.entered(other)
    return 0 < points <= sure_points(hold, box, duel.rules.dice)
