"""Why to hold some dice: the boxes or the bonus that they play for."""

from ...odds.chances import chances_with
from ...rules.boxes import Box
from ...rules.dice import DICE, Dice, contains, outcomes, spaced, without
from ...rules.position import Hold, Score
from ..causes import HALF
from ..outlook import outlook
from ..rivals import is_run, paired
from ..words import percent
from .aims import Aim, averages, box_aim, face_aim, outs, serves
from .boxes import by_bonus_chance
from .duel import NUMBERS, Duel, Said, capital, hand_for, of_face, only_face, percents, series

_NEXT = ("a", "a second", "a third", "a fourth", "a fifth")
_WORTH_NAMING = 0.05
_MOST_NAMED = 4
_LONG_SHOT = 0.15


def for_holding(duel: Duel, hold: Dice) -> Said:
    said = _cause(duel, hold)
    full = said.wordings[0]
    if isinstance(duel.other, Hold):
        flaw = _flaw(duel, hold, duel.other.dice)
        fuller = [f"{full}. {capital(flaw)}"] if flaw else []
        if not any(box.runs for box in said.boxes) and (straight := _long_straight(duel, duel.other.dice)):
            alone = next((text for text in said.wordings if duel.that not in text), full)
            fuller = [f"{alone}. {capital(straight)}"]
    elif said.kind in ("free-roll", "flexible") or " safe" in full:
        fuller = []
    elif _is_safe(duel, hold, duel.other):
        fuller = [f"{duel.that} stays safe. {capital(full)}"]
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
    helping = [box for box in served if what_if.boxes[box] >= _WORTH_NAMING][:_MOST_NAMED]
    if len(helping) > 1 and what_if.together(helping) >= HALF:
        return Said("chase", tuple(helping), _several_boxes(duel, hold, helping))
    if isinstance(duel.other, Score) and served and _is_safe(duel, hold, duel.other):
        box = duel.entered(duel.other)[0]
        wordings = _one_box(duel, hold, box if box in served else served[0])
        free = [f"rolling on risks nothing. {capital(text)}" for text in wordings[:2]]
        return Said("free-roll", (box,), free + wordings)
    # Both moves may lean on the same box, so no zero parts them, though one is the better way to it.
    endings = outlook(duel.position, duel.best).endings
    if usual := next((ending.box for ending in endings[:2] if ending.box in served), None):
        return Said("better-start", (usual,), _twin(duel, hold, usual) or _one_box(duel, hold, usual))
    return _usual_endings(duel)


def _subject(hold: Dice, one: str, many: str) -> str:
    """The dice held, with the form of a verb that suits them."""
    if not (face := only_face(hold)):
        return f"keeping {spaced(hold)} {one}" if hold else f"five fresh dice {many}"
    return f"the {face} {one}" if len(hold) == 1 else f"{of_face(len(hold), face)} {many}"


def _several_boxes(duel: Duel, hold: Dice, boxes: list[Box]) -> list[str]:
    face, alone = only_face(hold), _one_box(duel, hold, boxes[0])
    if boxes[0].runs and outs(hold, boxes[0]):
        return alone
    names = series(box.label for box in sorted(boxes, key=duel.card.rules.boxes.index))
    builds = _subject(hold, "builds", "build")
    lead, brief = f"{builds} towards {names}", f"{builds} towards {NUMBERS[len(boxes)]} boxes at once"
    aim = face_aim(duel, hold, face, max(3, len(hold) + 1)) if face else box_aim(duel, hold, boxes[0])
    if not aim.likelier or aim.mine == 1:
        return [f"{lead}. {capital(alone[0])}", lead, *alone]
    chances = [f"The chance of {aim.name} is {figure}" for figure in aim.figures]
    return [*(f"{lead}. {chance}" for chance in chances), lead, brief]


def _twin(duel: Duel, hold: Dice, box: Box) -> list[str]:
    """Against as many dice of another face the chances are the same, so the cause is what they pay."""
    other = duel.other.dice if isinstance(duel.other, Hold) else ()
    face, other_face = only_face(hold), only_face(other)
    if not (face and other_face and len(hold) == len(other)) or isinstance(box.pays, int):
        return []
    easily = f"{face}s come as easily as {other_face}s"
    other_box = duel.card.rules.upper[other_face - 1]
    if box.face and other_box.name not in duel.card.open:
        still = f"{box.label} is still open and {other_box.label} is not"
        return [f"{easily}, but {still}", still]
    if face < other_face:
        return []
    if box.face:
        pay = f"three make {3 * face} in {box.label}, against {3 * other_face} in {other_box.label}"
        return [f"{easily} and pay more: {pay}", f"{easily} and pay more"]
    return [f"{easily} and pay more in {box.label}"]


def _one_box(duel: Duel, hold: Dice, box: Box) -> list[str]:
    aim, means = box_aim(duel, hold, box), averages(duel, hold, box)
    if means and (not aim.likelier or aim.mine == 1):
        return _pays_more(duel, box, aim, *means)
    if face := box.face:
        held = hold.count(face)
        one_more, more = f"{_NEXT[held]} {face}", face * (held + 1)
        puts = f"{one_more} would put {more} in {box.label}"
        if held >= 3:
            return aim.after(f"{face * held} is safe in {box.label}, and {one_more} makes it {more}", puts)
        return aim.after(puts if held == 2 else f"{aim.name} would fill {box.label} well")
    if needed := outs(hold, box):
        return aim.after(*_with_safety(duel, hold, box, needed), f"{needed} makes {aim.name}")
    brief = f"play for {aim.name}"
    if isinstance(box.pays, int) and aim.mine < _LONG_SHOT and hold:
        return aim.after(f"{aim.name} is a long shot, but it pays {box.pays}", brief)
    return aim.after(f"{_subject(hold, 'is', 'are')} the better start on {aim.name}", brief)


def _pays_more(duel: Duel, box: Box, aim: Aim, mine: str, theirs: str) -> list[str]:
    if isinstance(box.pays, int) or (aim.mine == 1 and aim.theirs is not None and aim.theirs < 0.5):
        sure = f"this keeps {aim.name} safe"
        if aim.theirs is None:
            return [sure]
        return [f"{sure}; {duel.that} makes one {percents(1, aim.theirs)[1]} of the time", sure]
    now = f"{box.points(duel.position.dice)} now"
    against = f"{theirs} {duel.that}" if isinstance(duel.other, Hold) else now
    misses = ", misses included" if aim.mine < 1 and not box.face else ""
    figure = f"played for {box.label}, this averages {mine}"
    wordings = [f"{figure}{misses}, against {against}", f"{figure}, against {against}", figure]
    if box.pays == "sum":
        lead = f"{box.label} adds up all five dice"
        wordings.insert(0, f"{lead}: this averages {mine} there{misses}, against {against}")
    return wordings


def _with_safety(duel: Duel, hold: Dice, box: Box, needed: str) -> list[str]:
    """A lead that also names what the hold has already made."""
    made = [each for each in duel.card.open_boxes if (each.runs or each.groups) and each.points(hold)]
    if not made or len(paired(hold)) > 1:
        return []
    safe = made[-1]
    *size, noun = box.label.lower().split()
    better = f"it {' '.join(size)}" if safe.runs and safe.label.endswith(noun) else hand_for(box)
    name = hand_for(safe)
    return [f"{'the' + name[1:] if name.startswith('a ') else name} is safe, and {needed} makes {better}"]


def _upper_bonus(duel: Duel, hold: Dice, box: Box | None) -> Said:
    if box is None:
        return by_bonus_chance(duel)
    card, face, held = duel.card, box.face, hold.count(box.face)
    need = card.rules.upper_goal - card.upper
    other_faces = sum(each.face for each in card.open_boxes) - face
    clinching, on_pace = -(-need // face), -(-(need - 3 * other_faces) // face)
    if held >= clinching:
        safe = f"{of_face(held, face)} already {'clinch' if held > 1 else 'clinches'} the upper bonus"
        return Said("upper-bonus", (box,), [f"{safe}, so the other dice roll for free", safe])
    count = max(3, held + 1)
    if clinching <= (count if other_faces else DICE):
        count = clinching
        leads = [f"{of_face(count, face)} {'are' if count > 1 else 'is'} enough for the upper bonus"]
    elif held < on_pace <= count:
        count = on_pace
        verb = "put you back" if (card.pace or 0) < 0 else "keep you"
        leads = [f"{of_face(count, face)} would {verb} on pace for the upper bonus"]
    elif on_pace <= held:
        leads = [f"{of_face(count, face)} would put you ahead of pace for the upper bonus"]
    else:
        leads = [
            f"you are {-(card.pace or 0)} behind pace for the upper bonus, so aim for {of_face(count, face)}"
        ]
    aim = face_aim(duel, hold, face, count)
    if not aim.likelier:
        return by_bonus_chance(duel)
    helps = f"{of_face(count, face)} would help the upper bonus"
    return Said("upper-bonus", (box,), aim.after(*leads, helps))


def _yahtzee_bonus(duel: Duel, hold: Dice) -> Said | None:
    rules, face = duel.card.rules, only_face(hold)
    if not face:
        return None
    aim = face_aim(duel, hold, face, DICE)
    lead = f"{aim.name} would earn the {rules.yahtzee_bonus}-point {rules.five_alike.label} bonus"
    return Said("yahtzee-bonus", (), aim.after(lead)) if aim.likelier else None


def _usual_endings(duel: Duel) -> Said:
    """No few boxes carry the gap, so say where the turn tends to end."""
    endings = outlook(duel.position, duel.best).endings[:2]
    boxes = tuple(ending.box for ending in endings)
    usual = f"this most often ends in {series((box.label for box in boxes), 'or')}"
    lead = f"it is too soon to settle for {duel.that}"
    if isinstance(duel.other, Hold):
        lead = f"no single box puts this ahead of {duel.that}"
    return Said("flexible", boxes, [f"{lead}: {usual}", usual])


def _has_runs(duel: Duel) -> bool:
    return any(box.runs for box in duel.card.open_boxes)


def _is_safe(duel: Duel, hold: Dice, other: Score) -> bool:
    """Whether the other move's points can still be had whatever is rolled."""
    box, points = duel.entered(other)
    return bool(points) and all(box.points(hand) >= points for hand, _ in outcomes(hold))


def _flaw(duel: Duel, hold: Dice, other: Dice) -> str:
    """What is wrong with the other hold, if that can be seen at a glance."""
    card, face, other_face = duel.card, only_face(hold), only_face(other)
    if face and other_face:
        mine, theirs = (card.rules.upper[each - 1] for each in (face, other_face))
        filled = len(hold) != len(other) and mine.name in card.open and theirs.name not in card.open
        return f"{theirs.label} is already filled" if filled else ""
    if is_run(other) and other[0] < 4 and other[-1] - other[0] < len(other) and not _has_runs(duel):
        return "the straights are already filled"
    if len(paired(other)) == 2 and len(paired(hold)) < 2:
        return "two pairs leave only one die to roll"
    if hold and contains(other, hold) and len(extra := without(other, hold)) == 1:
        return f"keeping the {extra[0]} too leaves one die fewer to roll"
    if len(hold) == len(other) == 2 and face in other:
        return f"{duel.that} breaks up the pair"
    return ""


def _long_straight(duel: Duel, other: Dice) -> str:
    """The poor chance of the straight that the other hold plays for, which says more than its chance here."""
    lure, share = list(duel.what_if.boxes.items())[-1]
    if share < 0 and lure.runs and is_run(other):
        chance = chances_with(duel.position, other)[lure.name]
        if 0 < chance < 0.5:
            return f"{duel.that} makes {hand_for(lure)} only {percent(chance, 0)} of the time"
    return ""
