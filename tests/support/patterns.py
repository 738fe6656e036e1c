"""Random patterns, each with a plain test of a hand that shares no code with the language."""

from collections import Counter
from functools import cache
from itertools import combinations, permutations, product


def random_pattern(rng, dice, depth=2):
    """Its text, and whether a hand fits it."""
    kind = rng.choice(["shape", "faces", "count", "run", "sum"] + ["and", "or", "or", "not"] * depth)
    if kind == "shape":
        sizes = Counter(rng.choices("abc", k=rng.randint(1, dice))).values()
        text = "".join(letter * size for letter, size in zip("AbC", sizes, strict=False))
        return text, lambda hand: any(
            all(hand.count(face) >= size for face, size in zip(faces, sizes, strict=True))
            for faces in permutations(range(1, 7), len(sizes))
        )
    if kind == "faces":
        faces = rng.choices(range(1, 7), k=rng.randint(2, max(dice - 1, 2)))
        return "".join(map(str, faces)), lambda hand: not Counter(faces) - Counter(hand)
    if kind == "count":
        count, face = rng.randint(1, dice), rng.randint(1, 6)
        return f"{count}x{face}", lambda hand: hand.count(face) >= count
    if kind == "run":
        length = rng.randint(1, min(dice, 6))
        return (
            f"run{length}",
            lambda hand: "y" * length in "".join("ny"[face in hand] for face in range(1, 7)),
        )
    if kind == "sum":
        signs, total = rng.choice(["=", "<", "<=", ">", ">="]), rng.randint(dice, 6 * dice)
        return f"sum {signs} {total}", lambda hand: "=><"[(sum(hand) > total) - (sum(hand) < total)] in signs
    first, fits_first = random_pattern(rng, dice, depth - 1)
    if kind == "not":
        return f"not ({first})", lambda hand: not fits_first(hand)
    second, fits_second = random_pattern(rng, dice, depth - 1)
    join = all if kind == "and" else any
    return f"({first}) {kind} ({second})", lambda hand: join([fits_first(hand), fits_second(hand)])


@cache
def throws(hold, dice):
    """Each hand that a hold can become, and in how many ways."""
    return Counter(tuple(sorted(hold + roll)) for roll in product(range(1, 7), repeat=dice - len(hold)))


@cache
def holds_of(hand):
    return {hold for size in range(len(hand) + 1) for hold in combinations(hand, size)}


def brute_force(worth, dice):
    """The mean worth from a hold with so many rolls. `worth` gives Fractions."""

    @cache
    def of_hand(hand, rolls):
        return max(of_hold(hold, rolls) for hold in holds_of(hand)) if rolls else worth(hand)

    @cache
    def of_hold(hold, rolls):
        ways = throws(hold, dice)
        return sum(count * of_hand(hand, rolls - 1) for hand, count in ways.items()) / ways.total()

    return of_hold
