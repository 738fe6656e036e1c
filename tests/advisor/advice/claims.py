"""Reads a reason as a player would, and checks each thing that it says with a number the slow way.

A claim is a phrase and its check. A digit that belongs to no claim fails too, so no figure goes unchecked.
"""

import re

from advisor import Hold, Score
from tests.advisor.advice.reading import PARTS, WORDS, Reading, shows
from tests.support.slow import SlowTurn

CLAIMS = {}


def claim(*phrases):
    def register(check):
        for phrase in phrases:
            CLAIMS[re.compile(phrase.format(**PARTS))] = check
        return check

    return register


def check_figures(advice, reason):
    """Of every wording. Gives the checks that were made."""
    made = set()
    for wording in reason.wordings:
        read = Reading(advice, reason, wording)
        unchecked = {at for at, char in enumerate(read.text) if char.isdigit()}
        for phrase, check in CLAIMS.items():
            for found in phrase.finditer(read.text):
                assert check(read, *found.groups()), (check.__name__, wording, advice.position)
                unchecked -= set(range(*found.span()))
                made.add(check)
        assert not unchecked, (read.text[min(unchecked) :], wording)
    return made


def _dice(text):
    return tuple(map(int, re.findall(r"\d", text)))


def _favours_best(mine, theirs, figure):
    """Whether two figures are those of the two moves, and point the same way as the verdict."""
    return shows(mine[0], figure(mine[1])) and (
        theirs[0] is None or (shows(theirs[0], figure(theirs[1])) and figure(mine[1]) > figure(theirs[1]))
    )


# The moves themselves


@claim(r"holding {DICE}")
def names_the_other_hold(read, dice):
    return read.other == Hold(_dice(dice))


@claim(r"keep {DICE}")
def names_the_hold(read, dice):
    return read.best == Hold(_dice(dice))


@claim(r"{FACES} are safe", r"take the {FACES} for")
def counts_the_dice(read, count, face):
    return read.held.count(int(face)) == WORDS[count]


@claim(r"collect (\d)s", r"(\d)s come as easily")
def names_the_face_held(read, face):
    return int(face) in read.held


@claim(r"(\d)s come as easily as (\d)s, and score more")
def sets_face_against_face(read, mine, theirs):
    holds = [(int(face),) * len(read.held) for face in (mine, theirs)]
    return [read.best.dice, read.other.dice] == holds and mine > theirs


@claim(r"(\d)s score little in {BOX}")
def calls_a_low_face_low(read, face, box):
    return set(read.other.dice) == {int(face)} and int(face) <= 3 and read.boxes[box].formula


@claim(r"keeping the (\d) too")
def names_the_stray_die(read, face):
    return sorted(read.other.dice) == sorted([*read.best.dice, int(face)])


@claim(r"save {BOX} for more (\d)s")
def names_a_boxs_face(read, box, face):
    return read.boxes[box].face == int(face) and read.other == Score(read.boxes[box].name)


@claim(r"\b(\d+|a zero) in {BOX}", r"{N} is a good score for {BOX}")
def names_a_score(read, points, box):
    scores = [read.scored(move) for move in (read.best, read.other) if isinstance(move, Score)]
    return (read.boxes[box], int(points.replace("a zero", "0"))) in [
        (box, entry.points) for box, entry in scores
    ]


@claim(r"{BOX} (?:is|are) safe")
def has_a_box_safe(read, box):
    return read.least(read.held, read.boxes[box]) or read.chance(f"§{box}", read.best) > 100 - 1e-9


@claim(r"made with the first roll, this pays {N} more")
def names_the_first_rolls_points(read, points):
    box, entry = read.scored(read.best)
    return entry.points - read.card.entries(read.position.dice)[box.name].points == int(points)


@claim(r"no other box scores")
def has_no_other_score(read):
    return sum(bool(entry.points) for entry in read.position.entries().values()) == 1


# This turn's chances


@claim(
    r"{EVENT} comes? {P} of the time(?![^.]* from fresh)(?:, (?:against|not) {P})?",
    r"{EVENT} would (?:win|earn) the [^:.]* bonus: (?:the chance is )?{P}(?:, (?:against|not) {P})?",
)
def gives_an_events_chance(read, event, mine, theirs):
    return _favours_best((mine, read.best), (theirs, read.other), lambda move: read.chance(event, move))


@claim(r"play for {BOX}: it comes {P} of the time, against {P}(?! from|\d|%)")
def gives_the_plans_chance(read, box, mine, theirs):
    return gives_an_events_chance(read, f"§{box}", mine, theirs)


@claim(r"(?:play for |: ){EVENT}(?:: it)? comes? {P} of the time, against {P} from fresh dice")
def gives_the_head_start(read, event, mine, theirs):
    return _favours_best((mine, read.best), (theirs, Hold(())), lambda move: read.chance(event, move))


@claim(r"{EVENT} would be a joker, and go in {BOX} for {N}(?:: (?:the chance is )?{P})?")
def gives_the_jokers_points(read, event, box, points, chance):
    count, face = read.faces(event)
    alike = (face,) * count
    return (
        read.card.is_joker(alike)
        and read.card.entries(alike)[read.boxes[box].name].points == int(points)
        and (not chance or shows(chance, read.chance(event, read.best)))
    )


@claim(r"{THAT} gets {EVENT} (?:only )?{P} of the time")
def gives_the_chance_of_the_others_aim(read, event, theirs):
    return shows(theirs, read.chance(event, read.other))


@claim(r"{OUTS} makes {BOX}: (?:the chance is )?{P}")
def gives_the_chance_of_the_outs(read, outs, box, chance):
    faces, free = set(_dice(outs)), read.rules.dice - len(read.held)
    completing = {face for face in range(1, 7) if read.least((*read.held, face), read.boxes[box])}
    any_of_them = SlowTurn(lambda hand: not faces.isdisjoint(hand), free).hold((), read.position.rolls_left)
    return faces == completing and shows(chance, 100 * any_of_them)


@claim(r"it comes in (?:only )?{P} of tries")
def gives_a_whole_turns_chance(read, mine):
    return shows(mine, read.in_a_turn(read.scored(read.best)[0]))


@claim(r"a try is worth {N} points, against {N} for {BOX}")
def gives_what_a_turn_on_each_box_earns(read, mine, theirs, box):
    def mean(box):
        first_roll = read.rules.rolls - 1, lambda hand: box.on_first_roll(box.points(hand))
        return SlowTurn(box.points, read.rules.dice, first_roll).hold((), read.rules.rolls)

    less, more = mean(read.scored(read.best)[0]), mean(read.boxes[box])
    return shows(mine, less) and shows(theirs, more) and less < more


# Points


@claim(r"the turn averages {N}, (?:against|not) (\d+(?:\.\d+)?|a zero)")
def gives_both_means(read, mine, theirs):
    return _favours_best((mine, read.best), (theirs.replace("a zero", "0"), read.other), read.now)


@claim(r"averages {N} this turn, against a sure {N}")
def sets_a_mean_against_a_score(read, theirs, mine):
    return _favours_best((mine, read.best), (theirs, read.other), read.now)


@claim(r"it pays {N} more than {BOX} would")
def gives_the_extra_points(read, more, box):
    return read.scored(read.other)[0] == read.boxes[box] and shows(
        more, read.now(read.best) - read.now(read.other)
    )


@claim(r"you give up {N} now and get {N} back later", r"you gain (){N} points? later")
def gives_the_trade(read, now, later):
    less = read.now(read.other) - read.now(read.best)
    return (
        (shows(now, less) if now else less < 0.5 + 1e-9)
        and shows(later, read.later(read.best) - read.later(read.other))
        and int(later) > int(now or 0)
    )


@claim(r"with {N} turns? left")
def counts_the_turns(read, turns):
    return int(turns) == len(read.card.open) - 1


# The bonuses


@claim(r"{N}-point §\w bonus", r"another would earn {N} more")
def gives_the_yahtzee_bonus(read, points):
    return int(points) == read.rules.yahtzee_bonus


@claim(r"in §\w wins the (?:{N}-point )?upper bonus")
def wins_the_bonus(read, points):
    return read.scored(read.best)[1].upper_bonus == int(points or read.rules.upper_bonus)


@claim(r"{FACES} already wins? the upper bonus")
def has_the_bonus_in_hand(read, count, face):
    enough = read.card.upper + WORDS[count] * int(face) >= read.rules.upper_goal
    return enough and counts_the_dice(read, count, face)


@claim(r"{EVENT} would win the upper bonus")
def asks_for_just_enough(read, event):
    count, face = read.faces(event)
    return (count - 1) * face < read.rules.upper_goal - read.card.upper <= count * face


@claim(
    r"its chance is {P}, against {P}",
    r"for the upper bonus: {P}, not {P}",
    r"helps the upper bonus: {P}, not {P}",
    r"bonus is {P} likely, not {P}",
    r"(?:which is|as it stays) {P} likely()",
)
def gives_the_bonus_chances(read, mine, theirs):
    return _favours_best((mine, read.best), (theirs or None, read.other), read.bonus)


@claim(r"would leave its chance at {P}")
def gives_the_other_bonus_chance(read, theirs):
    return shows(theirs, read.bonus(read.other))


@claim(r"would lose it for good", r"keeps the (?:upper )?bonus alive")
def saves_the_bonus(read):
    return read.bonus(read.other) == 0 < read.bonus(read.best)


@claim(r"giv(?:es?|ing) up the (?:upper )?bonus", r"bonus is lost")
def gives_up_the_bonus(read):
    return read.card.bonus_in_play and read.bonus(read.best) == 0
