"""Reads a reason as a player would, and checks each thing that it says with a number the slow way.

A claim is a phrase and its check. A digit that belongs to no claim fails too, so no figure goes unchecked.
"""

import re
from math import ceil

from advisor import Hold, Score
from advisor.advice.outlook import outlook
from advisor.rules.card import Card
from tests.advisor.advice.reading import PARTS, WORDS, Reading, face_turn, points_turn, shows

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


@claim(r"holding {DICE}")
def names_the_other_hold(read, dice):
    return read.other == Hold(_dice(dice))


@claim(r"keeping {DICE} (?:is|builds)", r"(?:^|\. )the (\d) (?:is|builds)")
def names_the_hold(read, dice):
    return read.best == Hold(_dice(dice))


@claim(r"{FACES} (?:are the better|build)")
def counts_the_hold(read, count, face):
    return read.best == Hold((int(face),) * WORDS[count])


@claim(r"keeping the (\d) too")
def names_the_stray_die(read, face):
    return sorted(read.other.dice) == sorted([*read.best.dice, int(face)])


@claim(r"(\d)s come as easily as (\d)s", r"(\d)s have an upper box and (\d)s")
def sets_face_against_face(read, mine, theirs):
    return [move.dice for move in (read.best, read.other)] == [
        (int(face),) * len(read.best.dice) for face in (mine, theirs)
    ]


@claim(r"only (\d)s count")
def names_the_only_face(read, face):
    return [box.face for box in read.card.boxes_in_turn] == [int(face)]


@claim(r"(\w+) makes? {N} in {BOX}, against {N} in {BOX}")
def compares_what_faces_pay(read, count, mine, box, theirs, other):
    return (int(mine), int(theirs)) == tuple(WORDS[count] * read.boxes[each].face for each in (box, other))


@claim(r"(?<!put )(?<!make )(?<!makes )(?<!against )\b(\d+|a zero) in {BOX}", r"{N} is good for {BOX}")
def names_a_score(read, points, box):
    scores = [read.scored(move) for move in (read.best, read.other) if isinstance(move, Score)]
    return (read.boxes[box], int(points.replace("a zero", "0"))) in [
        (box, entry.points) for box, entry in scores
    ]


@claim(r"{FACES} would put {N} in {BOX}")
def pays_for_one_more(read, count, face, points, box):
    held = read.best.dice.count(int(face))
    return (WORDS[count], int(points), read.boxes[box].face) == (held + 1, (held + 1) * int(face), int(face))


@claim(r"{N} is safe in {BOX}, and {FACES} makes it {N}")
def has_an_upper_score_safe(read, safe, box, count, face, more):
    return int(safe) == read.least(read.best.dice, read.boxes[box]) and pays_for_one_more(
        read, count, face, more, box
    )


@claim(r"{BOX} (?:is|are) safe", r"keeps {BOX} safe")
def has_a_box_safe(read, box):
    return read.rolled(read.box_turn(read.boxes[box]), read.best) > 1 - 1e-9 or read.least(
        read.best.dice, read.boxes[box]
    )


@claim(r"{N} in {BOX} stays safe")
def risks_nothing(read, points, box):
    return read.least(read.best.dice, read.boxes[box]) >= int(points)


@claim(r"{OUTS} makes (?:{BOX}|it (?:large|big|long))")
def lists_the_outs(read, outs, box):
    box = read.boxes[box] if box else read.rules.box(read.reason.boxes[0])
    listed = set(_dice(outs)) ^ (set(range(1, 7)) if "but" in outs else set())
    return listed == {face for face in range(1, 7) if read.least((*read.best.dice, face), box)}


_CHANCE = r"{P}(?: in (\w+) rolls| on the (last) roll)?(?:, against {P} |, and (no) chance |\.)"


@claim(r"(?:^|(?<=\. ))([^.:]*): " + _CHANCE, r"the chance of ([^.:]*) is " + _CHANCE)
def gives_this_turns_chance(read, lead, mine, rolls, last, theirs, none):
    turn, left = read.aimed_at(lead), read.position.rolls_left
    return (
        shows(mine, 100 * read.rolled(turn, read.best))
        and left == (WORDS[rolls] if rolls else 1 if last else left)
        and (not (theirs or none) or shows(theirs or "0.000000", 100 * read.rolled(turn, read.other)))
    )


@claim(r"{BOX} is a long shot, but it pays {N}")
def pays_so_much(read, box, points):
    return read.boxes[box].pays == int(points)


@claim(r"makes {BOX} (?:only )?{P} of the time", r"keeps {BOX} safe; {THAT} makes it {P}")
def gives_the_other_holds_chance(read, box, chance):
    return shows(chance, 100 * read.rolled(read.box_turn(read.boxes[box]), read.other))


@claim(r"gets it back (?:only )?{P}")
def gives_the_chance_of_getting_it_back(read, chance):
    box, _ = read.scored(read.best)
    turn = face_turn(box.face, 3, read.rules.dice) if box.face else read.box_turn(box)
    return shows(chance, 100 * read.rolled(turn, read.other))


@claim(r"turn spent on it gets it (?:only )?{P}")
def gives_a_whole_turns_chance(read, chance):
    return shows(chance, 100 * read.box_turn(read.scored(read.best)[0]).hold((), read.rules.rolls))


@claim(
    r"(?:played for {BOX}, this averages) {N}(?:, misses included)?(?:, against {N} (now)?)?",
    r"{BOX} adds up [^:]*: this averages {N} there(?:, misses included)?, against {N} (now)?",
)
def gives_this_turns_means(read, box, mine, theirs, now):
    box = read.boxes[box]
    turn = points_turn(box, read.rules.dice)
    return shows(mine, read.rolled(turn, read.best)) and (
        not theirs or shows(theirs, box.points(read.position.dice) if now else read.rolled(turn, read.other))
    )


@claim(
    r"{BOX}[^§.]*: a turn spent on it averages (?:only )?{N}",
    r"one spent on {BOX} (?:averages )?{N}",
    r"(?<=\d, and ){BOX} {N}",
    r"{BOX} averages only {N}",
)
def gives_a_whole_turns_mean(read, box, mean):
    return shows(mean, read.mean(read.boxes[box]))


@claim(r"so {N} (?:there is|would waste)", r"it would get only {N}")
def gives_the_other_score(read, points):
    return int(points) == read.scored(read.other)[1].points


@claim(r"a (\d) fits more straights than a (\d)")
def counts_the_straights(read, mine, theirs):
    faces = [face for box in read.card.open_boxes for run in box.runs for face in run]
    held = (read.best.dice, read.other.dice) == (_dice(mine), _dice(theirs))
    return held and faces.count(int(mine)) > faces.count(int(theirs))


@claim(r"averages {N} this turn, against a sure {N}")
def weighs_stopping(read, mean, sure):
    return (
        shows(mean, outlook(read.position, read.other).turn_points)
        and int(sure) == read.scored(read.best)[1].total
    )


@claim(r"later turns average {N} points? more")
def gives_what_later_turns_gain(read, gain):
    return shows(gain, read.later(read.best) - read.later(read.other))


@claim(r"win back only {N}")
def gives_what_later_turns_lose(read, loss):
    return shows(loss, read.later(read.other) - read.later(read.best))


@claim(r"(?:the|for) {N} (extra|given up|less)(?: points?)? now")
def gives_the_difference_now(read, points, way):
    mine, theirs = (read.scored(move)[1].total for move in (read.best, read.other))
    return int(points) == (mine - theirs if way == "extra" else theirs - mine)


@claim(r"the {N}-point upper bonus")
def names_the_upper_bonus(read, points):
    return int(points) == read.rules.upper_bonus


@claim(
    r"comes {P} of the time(?:, against {P}| instead of {P})?",
    r"its chance is {P}()()",
    r"chance of the upper bonus from {P} to {P}()",
)
def gives_the_bonus_chances(read, mine, theirs, instead):
    theirs = theirs or instead
    return shows(mine, read.bonus(read.best)) and (not theirs or shows(theirs, read.bonus(read.other)))


@claim(r"leave its chance at {P}")
def gives_the_bonus_chance_without_clinching(read, theirs):
    return read.scored(read.best)[1].upper_bonus and shows(theirs, read.bonus(read.other))


@claim(r"{FACES} (?:(?:is|are) (enough) for|already clinch(?:es)?) the upper bonus")
def counts_the_dice_for_the_bonus(read, count, face, enough):
    least = ceil((read.rules.upper_goal - read.card.upper) / int(face))
    return WORDS[count] == least if enough else least <= WORDS[count] == read.best.dice.count(int(face))


@claim(r"the upper bonus needs {N} more, and {FACES} would bring {N}")
def gives_what_the_bonus_needs(read, need, count, face, points):
    return (int(need), int(points)) == (read.rules.upper_goal - read.card.upper, WORDS[count] * int(face))


@claim(r"{FACES} would ((?:put|keep) you [a-z ]+) pace")
def tells_the_pace_to_come(read, count, face, change):
    now, after = read.pace(), read.pace(int(face), WORDS[count])
    just = 0 <= after < int(face)
    return {
        "put you back on": now < 0 and just,
        "keep you on": now >= 0 and just,
        "keep you ahead of": 0 < now == after,
        "put you ahead of": now <= 0 < after,
        "put you further ahead of": 0 < now < after,
    }[change]


@claim(r"you are {N} behind pace")
def tells_the_pace(read, behind):
    return read.pace() == -int(behind)


@claim(r"{FACES} (?:(?:is|are) (ahead of|right on) pace|do(?:es)? \w+ part[^.]*)")
def tells_a_scores_pace(read, count, face, place):
    gain = read.pace(int(face), WORDS[count]) - read.pace()
    right = {"ahead of": gain > 0, "right on": gain == 0, None: gain >= 0}[place]
    return right and read.scored(read.best)[1].points == WORDS[count] * int(face)


def _further_bonus(card: Card, face):
    return {entry.yahtzee_bonus for entry in card.entries((face,) * card.rules.dice).values()}


@claim(r"{FACES} would earn the {N}-point {BOX} bonus")
def earns_the_further_bonus(read, count, face, points, box):
    all_alike = WORDS[count] == read.rules.dice and read.boxes[box] == read.rules.all_alike
    return all_alike and _further_bonus(read.card, int(face)) == {int(points)}


@claim(r"any further one will earn {N} bonus points")
def promises_the_further_bonus(read, points):
    return _further_bonus(read.card.after(*read.scored(read.best)), 1) == {int(points)}


@claim(r"this (?:is a joker|joker (scores the most)?)")
def calls_a_joker_so(read, most):
    box, entry = read.scored(read.best)
    highest = max(map(box.points, read.rules.cup.hands))
    return read.card.is_joker(read.position.dice) and (not most or entry.points == highest)
