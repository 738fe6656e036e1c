"""The advice in full: every move, the reason with its figures, and the exact odds."""

from collections.abc import Sequence
from itertools import compress, starmap

from rich.text import Text, TextType

from advisor import Advice, BoxOdds, Card, Position, RankedMove, Reason
from advisor.advice.moves import for_points
from advisor.advice.outlook import Outlook, bonus_chance, outlook
from advisor.advice.phrases import move_with_points
from advisor.advice.reasons import explain
from advisor.advice.words import counted, fine_percent, loss, percent, signed
from advisor.game.events import Goal
from advisor.odds.box_chances import box_odds, chances_with, face_odds, holds_by_preference, mean_points
from advisor.rules.boxes import Box
from advisor.rules.dice import Dice, in_words, spaced
from advisor.rules.position import Move
from advisor.solver.points import bonus_table

from .lines import columns, first_fitting, heading, muted, wrap
from .names import goal_text


def is_tied(advice: Advice) -> bool:
    """Whether a goal's chance cannot choose between the two best moves."""
    return len(advice.moves) > 1 and not advice.moves[1].cost


def tie_text(advice: Advice, goal: Goal) -> str:
    noun = "Win" if goal == "win" else "Target"
    state = {1.0: f"{noun} safe", 0.0: "Out of reach"}.get(advice.value, "Chances tie")
    return f"{state}: ranked by points"


def goal_trade_off(advice: Advice, goal: Goal) -> tuple[RankedMove, str] | None:
    """Return the best move for points, if the goal wants another, and what the goal gains and costs."""
    if goal is None or not advice.moves:
        return None
    best = advice.moves[0]
    points = advice.of(for_points(advice.position).moves[0].move)
    if best.expected == points.expected:
        return None
    gain = percent(points.cost, 1 if points.cost >= 0.001 else 3)
    sign = "" if gain[0] == "<" else "+"
    return points, f"{sign}{gain} {goal_text(goal)}, {loss(points.expected - best.expected)} points"


def odds_label(card: Card, box: Box) -> str:
    """Return what a box's chance is the chance of."""
    count = card.count_wanted(box)
    if not box.face:
        return box.label
    return f"{count} or more {box.label}" if count < card.rules.dice else f"{count} {box.label}"


def assumption_lines(assumed: Sequence[str], width: int) -> list[Text]:
    """Return the lines that open an answer about a card that was not given in full."""
    return (
        [*wrap(Text.styled(f"Assuming {' and '.join(assumed)}.", "info"), width), Text()] if assumed else []
    )


def bonus_line(chance: float) -> str:
    return f"Chance of ending with the upper bonus: {percent(chance)}."


def _hold_text(odds: BoxOdds, position: Position) -> str:
    return "all" if odds.hold and odds.hold == position.dice else spaced(odds.hold) or "none"


def reason_wordings(advice: Advice, yours: Move | None) -> tuple[str, ...]:
    """Return the ways to say why the advice is best, the fullest first."""
    reason = explain(advice, _legal(advice, yours))
    return reason.wordings if reason else ("There is only one legal move.",)


def rule_line(rule: str) -> str:
    return f"The rule: {rule[0].lower()}{rule[1:]}"


def _legal(advice: Advice, yours: Move | None) -> Move | None:
    """Return the player's move, if it is one: all five dice held is no move yet."""
    return yours if any(ranked.move == yours for ranked in advice.moves) else None


def headline(advice: Advice, against: Move | None, width: int) -> list[Text]:
    """Return the best move, and the one that its reason sets it against."""
    best = Text.styled(f"Best: {move_with_points(advice.moves[0].move, advice.position)}", "good bold")
    if against is None:
        return [best]
    other = muted(f"compared with {move_with_points(against, advice.position)}")
    return first_fitting(width, ([best + muted(", ") + other], [best, other]))


def trade_sentence(advice: Advice, goal: Goal) -> str | None:
    if traded := goal_trade_off(advice, goal):
        return (
            f"Against {move_with_points(traded[0].move, advice.position)}, the best for points: {traded[1]}."
        )
    return None


def every_move(
    advice: Advice, goal: Goal, width: int, yours: Move | None = None, most: int | None = None
) -> list[Text]:
    aim = f"Best chance {goal_text(goal)}: {fine_percent(advice.value)}"
    lines = [] if goal is None else [Text.styled(aim, "bold")]
    if advice.exact is not None:
        lines += wrap(muted(f"exactly {advice.exact}"), width)
    if not advice.moves:
        return [*lines, Text(f"Expected final score: {advice.expected:.2f}")]
    if goal is not None and is_tied(advice):
        lines += wrap(f"{tie_text(advice, goal)}.", width)
    if traded := trade_sentence(advice, goal):
        lines += wrap(traded, width)
    rows: list[Sequence[TextType]] = []
    for ranked in advice.moves[:most]:
        best = ranked is advice.moves[0]
        name = Text.styled(
            ("► " if best else "  ") + move_with_points(ranked.move, advice.position),
            "good bold" if best else "",
        )
        figures = [
            f"{ranked.expected:.2f}",
            "" if best else f"−{ranked.cost:.2f}" if ranked.cost >= 0.01 else loss(ranked.cost),
        ]
        if goal is not None:
            figures = [percent(ranked.value, 4), figures[0]]
        rows.append((Text.assemble(name, muted(" (yours)" if ranked.move == yours else "")), *figures))
    titles = [("expected score", "cost"), ("expected", "cost")]
    if goal is not None:
        titles = [(f"chance {goal_text(goal)}", "expected score"), ("chance", "score")]
    table = first_fitting(width, (columns(("  Move", *each), rows, "<>>") for each in titles))
    return [*lines, *([Text()] if lines else []), *table]


def why(advice: Advice, goal: Goal, yours: Move | None, width: int, stacked: bool = False) -> list[Text]:
    """Return the advised move against the player's own, or else another plan, with the figures behind it."""
    position, reason = advice.position, explain(advice, _legal(advice, yours))
    if reason is None:
        return [*headline(advice, None, width), *wrap(reason_wordings(advice, yours)[0], width)]
    moves = advice.moves[0].move, reason.against
    both = [outlook(position, move) for move in moves]
    names = [move_with_points(move, position) for move in moves]
    parts = points_by_part(position, moves)
    tables = (
        columns(("Expected points", *each, "gain"), parts, "<>>>") for each in (names, ("best", "other"))
    )
    first, second = map(_endings, names, both)
    side_by_side = columns((), [(first, second)], "<<", gap=4)
    one_above = [*first, Text(), *second]
    return [
        *headline(advice, reason.against, width),
        *wrap(reason.text, width),
        *([] if goal is None else wrap(muted("The figures below are for playing on for points."), width)),
        Text(),
        *first_fitting(width, tables),
        Text(),
        heading("Where the turn ends"),
        *(one_above if stacked else first_fitting(width, (side_by_side, one_above))),
    ]


def points_by_part(position: Position, moves: tuple[Move, Move]) -> list[Sequence[TextType]]:
    """Return rows that split two moves' points into this turn and later ones.

    The later turns take the rounding, so that the parts add up as printed.
    """
    card = position.card
    both = [outlook(position, move) for move in moves]
    best, other = both
    now = [round(each.turn_points, 2) for each in both]
    total = [round(best.worth, 2), round(best.worth, 2) - round(best.worth - other.worth, 2)]
    later = [whole - part for whole, part in zip(total, now, strict=True)]

    def split(label: TextType, pair: list[float]) -> tuple[TextType, ...]:
        return label, f"{pair[0]:.2f}", f"{abs(pair[1]):.2f}", signed(pair[0] - pair[1], 2)

    rows: list[Sequence[TextType]] = [
        split("This turn", now),
        split("+ later turns", later),
        split(Text.styled("= still to come", "bold"), total),
    ]
    if card.rules.upper_bonus and (not card.bonus_in_play or bonus_table.ready(card.rules)):
        bonus = (muted(percent(bonus_chance(position, move))) for move in moves)
        rows.append((muted("Upper bonus chance"), *bonus, ""))
    return rows


def _endings(name: str, ahead: Outlook) -> list[Text]:
    rows = [(end.box.label, percent(end.chance), f"{end.points:.1f}") for end in ahead.endings]
    return columns((name, "chance", "points"), rows, "<>>")


def box_table(
    position: Position, held: Dice | None = None, width: int = 80, preferred: Sequence[Dice] = ()
) -> list[Text]:
    """Return a table of each box's best chance, and its chance from `held`.

    The fractions are left out where there is no room.
    """
    odds, rolling = box_odds(position, preferred), bool(position.holds())
    yours = chances_with(position, held) if held is not None and rolling else {}
    rows = [
        (
            odds_label(position.card, box),
            _hold_text(odds[box.name], position),
            percent(odds[box.name].chance),
            muted(str(odds[box.name].chance)),
            percent(yours.get(box.name, 0)),
            muted(str(yours.get(box.name))),
        )
        for box in position.card.boxes_in_turn
    ]

    def table(exact: bool, yours_exact: bool) -> list[Text]:
        kept = [True, rolling, True, exact, bool(yours), bool(yours) and yours_exact]
        return columns(
            list(compress(("This turn", "hold", "best", "exact", "yours", "exact"), kept)),
            [list(compress(row, kept)) for row in rows],
            "".join(compress("<<><><", kept)),
        )

    return first_fitting(width, starmap(table, ((True, True), (True, False), (False, False))))


def averages(position: Position, box: Box, width: int) -> list[Text]:
    """Return a table of what each hold averages in a box that takes any dice, the best first."""
    means = {hold: mean_points(position, box, hold) for hold in holds_by_preference(position.dice)}
    rows = [
        ("all" if hold and hold == position.dice else spaced(hold) or "none", f"{means[hold]:.2f}")
        for hold in sorted(means, key=lambda hold: -means[hold])
    ]
    about = f"Any dice make {box.label}. This is what each hold averages there, if you go on playing for it."
    return [*wrap(about, width), Text(), *columns(("Hold", "average"), rows, "<>")]


def face_table(position: Position, width: int = 80) -> list[Text]:
    rules, odds = position.card.rules, face_odds(position)
    if not rules.upper:
        return []

    def table(digits: int) -> list[Text]:
        rows = [(box.label, *(percent(chance, digits) for chance in odds[box.face])) for box in rules.upper]
        counts = [in_words(count + 1) for count in range(rules.dice)]
        return columns(("At least", *counts), rows, "<" + ">" * len(counts))

    return [heading("Upper faces, holding for each"), *first_fitting(width, map(table, (1, 0)))]


def advice_report(
    advice: Advice, goal: Goal, yours: Move | None, reason: Reason | None, width: int
) -> list[Text]:
    """Return the best move and its reason, every move, and each box's chance."""
    position, lines = advice.position, []
    if advice.moves:
        lines = [
            heading(f"{spaced(position.dice)}, {counted(position.rolls_left, 'roll')} left"),
            *headline(advice, reason.against if reason else None, width),
            *wrap(reason_wordings(advice, yours)[0], width),
            Text(),
        ]
    lines += every_move(advice, goal, width, yours)
    if position.card.bonus_in_play:
        lines += [Text(), *wrap(bonus_line(bonus_chance(position)), width)]
    return (
        [*lines, Text(), *box_table(position, None, width, advice.preferred)] if position.card.open else lines
    )
