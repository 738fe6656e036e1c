"""The advice in full: every move, the reason with its figures, and the exact odds."""

from collections.abc import Sequence
from itertools import compress

from advisor import Advice, BoxOdds, Position, RankedMove
from advisor.advice.moves import for_points
from advisor.advice.reasons import Outlook, Reason, explain
from advisor.advice.words import counted, fine_percent, loss, percent, signed
from advisor.game.game import Goal
from advisor.odds.chances import box_odds, chances_with, face_odds
from advisor.rules.dice import DICE, Dice
from advisor.rules.position import Move
from advisor.rules.rule_sets import Box

from .lines import Line, Part, Span, beside, columns, heading, line, muted, wrap
from .names import goal_text, move_text


def is_tied(advice: Advice) -> bool:
    """Under a goal: the chance cannot choose between the two best moves."""
    return len(advice.moves) > 1 and not advice.moves[1].cost


def tie_text(advice: Advice, goal: Goal) -> str:
    noun = "Win" if goal == "win" else "Target"
    state = {1.0: f"{noun} safe", 0.0: "Out of reach"}.get(advice.value, "Chances tie")
    return f"{state}: ranked by points"


def trade(advice: Advice, goal: Goal) -> tuple[RankedMove, str] | None:
    """If the goal wants another move than points do: that move, and what the goal's gains and gives up."""
    if goal is None or not advice.moves:
        return None
    best, points = advice.moves[0], advice.of(for_points(advice.position).moves[0].move)
    if best.expected == points.expected:
        return None
    gain = percent(points.cost, 1 if points.cost >= 0.001 else 3)
    sign = "" if gain[0] == "<" else "+"
    return points, f"{sign}{gain} {goal_text(goal)}, {loss(points.expected - best.expected)} points"


def odds_label(box: Box) -> str:
    return f"3+ {box.face}s" if box.face else box.short


def hold_text(odds: BoxOdds, between: str = "") -> str:
    return "all" if len(odds.hold) == DICE else between.join(map(str, odds.hold)) or "none"


def _rival(advice: Advice, yours: Move | None) -> RankedMove:
    return next((ranked for ranked in advice.moves[1:] if ranked.move == yours), advice.moves[1])


def verdict(advice: Advice, goal: Goal, yours: Move | None) -> tuple[str, ...]:
    """Wordings of the one sentence that goes with the advice."""
    position, best = advice.position, advice.moves[0]
    if len(advice.moves) < 2:
        return ("There is only one legal move.",)
    other = _rival(advice, yours)
    if goal is None or not other.cost:
        return explain(position, best.move, other.move).wordings
    this, that = (move_text(ranked.move, position) for ranked in (best, other))
    chances = f"{fine_percent(best.value)} against {fine_percent(other.value)}"
    fuller = f"{this} has the best chance {goal_text(goal)}: {chances} with {that}"
    card, gain = position.card, best.expected - other.expected
    need = ""
    if isinstance(goal, int):
        need = f"You need {goal - card.score} from {counted(len(card.open), 'box', 'boxes')}. "
    average = (
        f", {'and' if gain > 0 else 'though'} it averages {abs(gain):.1f} {'more' if gain > 0 else 'less'}"
    )
    average *= abs(gain) >= 0.05
    return (
        f"{need}{fuller}{average}.",
        f"{fuller}{average}.",
        f"{fuller}.",
        f"{this} is best {goal_text(goal)}: {chances}.",
    )


def trade_sentence(advice: Advice, goal: Goal) -> str | None:
    if traded := trade(advice, goal):
        return f"Against {move_text(traded[0].move, advice.position)}, the best for points: {traded[1]}."
    return None


def every_move(
    advice: Advice, goal: Goal, width: int, yours: Move | None = None, most: int | None = None
) -> list[Line]:
    aim = f"Best chance {goal_text(goal)}: {fine_percent(advice.value)}"
    lines = [] if goal is None else [line(Span(aim, "bold"))]
    if advice.exact is not None:
        lines += wrap(muted(f"exactly {advice.exact}"), width)
    if not advice.moves:
        return [*lines, line(f"Expected final score: {advice.expected:.2f}")]
    if goal is not None and is_tied(advice):
        lines.append(line(f"{tie_text(advice, goal)}."))
    if traded := trade_sentence(advice, goal):
        lines += wrap(traded, width)
    rows: list[Sequence[Part]] = []
    for ranked in advice.moves[:most]:
        best = ranked is advice.moves[0]
        name = Span(
            ("► " if best else "  ") + move_text(ranked.move, advice.position), "good bold" if best else ""
        )
        figures = [
            f"{ranked.expected:.2f}",
            "" if best else f"−{ranked.cost:.2f}" if ranked.cost >= 0.01 else loss(ranked.cost),
        ]
        if goal is not None:
            figures = [percent(ranked.value, 4), figures[0]]
        rows.append((line(name, muted(" (yours)" if ranked.move == yours else "")), *figures))
    titles = ("expected score", "cost") if goal is None else (f"chance {goal_text(goal)}", "expected score")
    return [*lines, *([[]] if lines else []), *columns(("  Move", *titles), rows, "<>>")]


def why(advice: Advice, goal: Goal, yours: Move | None, width: int, stacked: bool) -> list[Line]:
    """The advised move against the player's own, or else the runner-up, with the figures behind it."""
    position = advice.position
    sentence = wrap(verdict(advice, goal, yours)[0], width)
    if len(advice.moves) < 2:
        return sentence
    reason = explain(position, advice.moves[0].move, _rival(advice, yours).move)
    names = [move_text(each.move, position, short=True) for each in (reason.better, reason.other)]
    ends = [_endings(name, each) for name, each in zip(names, (reason.better, reason.other), strict=True)]
    return [
        *sentence,
        *([] if goal is None else wrap(muted("The figures below are for playing on for points."), width)),
        [],
        *columns(("Expected points", *names, "gain"), _parts(reason), "<>>>"),
        [],
        heading("Where the turn ends"),
        *([*ends[0], [], *ends[1]] if stacked else beside((ends[0], 36), (ends[1], 34))),
    ]


def _parts(reason: Reason) -> list[Sequence[Part]]:
    """The card's worth is the rounded total less the rounded turn, so the parts add up as printed."""
    both = reason.better, reason.other
    now = [round(each.turn_points, 2) for each in both]
    total = [round(both[0].worth, 2), round(both[0].worth, 2) - round(reason.cost, 2)]
    later = [whole - part for whole, part in zip(total, now, strict=True)]

    def split(label: Part, pair: list[float]) -> tuple[Part, ...]:
        return label, f"{pair[0]:.2f}", f"{abs(pair[1]):.2f}", signed(pair[0] - pair[1], 2)

    bonus = ["solving…" if each.bonus_chance is None else percent(each.bonus_chance) for each in both]
    return [
        split("Points this turn", now),
        split("+ the card left", later),
        split(Span("= still to come", "bold"), total),
        (muted("Upper bonus chance"), *map(muted, bonus), ""),
    ]


def _endings(name: str, outlook: Outlook) -> list[Line]:
    rows = [(end.box.label, percent(end.chance), f"{end.points:.1f}") for end in outlook.endings]
    return columns((name, "chance", "points"), rows, "<>>")


def box_table(position: Position, held: Dice | None = None, width: int = 80) -> list[Line]:
    """With `held`, each box's chance from that hold too."""
    odds = box_odds(position)
    yours = chances_with(position, held) if held is not None and position.holds() else {}
    kept = [True, bool(position.holds()), True, True, bool(yours), bool(yours) and width >= 72]
    rows = [
        (
            odds_label(box) if box.face or yours else box.label,
            hold_text(odds[box.name], " "),
            percent(odds[box.name].chance),
            muted(str(odds[box.name].chance)),
            percent(yours.get(box.name, 0)),
            muted(str(yours.get(box.name))),
        )
        for box in position.card.open_boxes
    ]
    titles = ("This turn", "hold", "best", "exact", "yours", "exact")
    return columns(
        list(compress(titles, kept)),
        [list(compress(row, kept)) for row in rows],
        "".join(compress("<<><><", kept)),
    )


def face_table(position: Position) -> list[Line]:
    rows = [(f"{face}s", *map(percent, chances)) for face, chances in face_odds(position).items()]
    return [
        heading("Upper faces, holding for each"),
        *columns(("At least", "one", "two", "three", "four", "five"), rows, "<>>>>>"),
    ]
