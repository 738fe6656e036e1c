"""A review: who won, who played best, and each player's luck and mistakes."""

from rich.text import Text, TextType

from advisor.advice.moves import CLOSE_CALL, for_points
from advisor.advice.phrases import move_with_points
from advisor.advice.words import counted, loss, signed
from advisor.bots.winning import Moment
from advisor.game.game import Game
from advisor.learn.review import Decision, Ledger, Review, Roll
from advisor.learn.rules_of_thumb import quoted_rule
from advisor.rules.dice import ordered, spaced, without
from advisor.rules.spelling import listed

from .advice import reason_wordings, rule_line
from .course import blunder_legend, course_chart
from .lines import columns, heading, indented, muted, wrap
from .names import names_of, shown
from .skills import review_opening
from .winning import course_title, win_chart

_GRADE_STYLES = {"slip": "accent", "mistake": "bad", "blunder": "bad bold"}


def outcome(game: Game) -> str:
    if not game.finished:
        return "The game was ended early" if game.ended_early else "The game is not finished"
    best = game.racing_cards[game.winners[0]].score
    if not game.rivals:
        return f"{shown(game.seat.name)} scored {best}"
    return (
        f"{names_of(game, game.winners)} {'wins' if len(game.winners) == 1 else 'share the win'} with {best}"
    )


def headline(game: Game, review: Review | None) -> str:
    sentences = [outcome(game)]
    if game.left:
        sentences.append(f"{listed(shown(game.setup.seats[at].name) for at in game.left)} left")
    if review and game.rivals and review.played_best:
        least = review.players[review.played_best[0]].lost
        sentences.append(f"{names_of(game, review.played_best)} played best, losing {least:.1f} points")
    return f"{'. '.join(sentences)}."


def is_all_luck(ledger: Ledger) -> bool:
    """Whether the ledger's luck is free of play that was not recorded."""
    return ledger.whole and abs(ledger.unrecorded) < 0.05


def rounded_parts(ledger: Ledger) -> tuple[float, float, float]:
    """Return par, luck and mistakes to one decimal.

    Luck takes the rounding, so that they add up as printed.
    """
    par, mistakes = round(ledger.par, 1), round(ledger.mistakes, 1)
    return par, round(ledger.expected, 1) - par + mistakes, mistakes


def equation(ledger: Ledger, finished: bool) -> Text:
    par, luck, mistakes = rounded_parts(ledger)
    finished = finished and ledger.finished
    cause = "luck and unrecorded play" if not is_all_luck(ledger) else "luck" if luck >= 0 else "bad luck"
    return Text.assemble(
        (f"Score {ledger.score}" if finished else f"On course for {ledger.expected:.1f}", "bold"),
        muted(" = best play "),
        f"{par:.1f}",
        muted(f" {'+' if luck >= 0 else '−'} {cause} "),
        (f"{abs(luck):.1f}", "good" if luck >= 0 else "bad"),
        muted(" − mistakes "),
        (f"{mistakes:.1f}", "bad" if mistakes else "good"),
    )


def luck_label(ledger: Ledger) -> str:
    return "Luck of the dice" if is_all_luck(ledger) else "Luck and unrecorded play"


def account(ledger: Ledger) -> list[Text]:
    """Return par, luck and mistakes as a column."""
    par, luck, mistakes = rounded_parts(ledger)
    rows: list[tuple[TextType, TextType]] = [
        (muted("Best play averages"), f"{par:.1f}"),
        (
            muted(luck_label(ledger)),
            Text.styled(signed(luck), "good" if luck >= 0 else "bad"),
        ),
        (muted("Mistakes"), Text.styled(signed(-mistakes), "bad" if mistakes else "good")),
    ]
    return columns((), rows, "<>")


def grading_reasons(ledger: Ledger) -> list[str]:
    """Return the reasons, if any, why the points that count as lost differ from the ledger's mistakes."""
    if abs(ledger.lost - ledger.mistakes) < 0.05:
        return []
    reasons = {
        "first tries are what is graded": any(d.tried != d.move for d in ledger.decisions),
        "a move that was best for the win or a target is excused": any(
            d.served is not None for d in ledger.decisions
        ),
    }
    return [why for why, applies in reasons.items() if applies]


def grading_note(ledger: Ledger) -> str:
    if not (reasons := grading_reasons(ledger)):
        return ""
    if ledger.lost < 0.05:
        return f"None of the {ledger.mistakes:.1f} counts as lost, as {listed(reasons)}."
    return f"{ledger.lost:.1f} points count as lost, as {listed(reasons)}."


def grade(decision: Decision) -> Text:
    return Text.styled(decision.grade, _GRADE_STYLES.get(decision.grade, "good"))


def is_mistake(decision: Decision) -> bool:
    return decision.lost >= CLOSE_CALL


def _decisions_table(decisions: list[Decision], width: int) -> list[Text]:
    rows: list[tuple[TextType, ...]] = []
    for decision in decisions:
        position = decision.position
        notes = ["hint"] if decision.hint else []
        if decision.tried != decision.move:
            then = f"{move_with_points(decision.move, position, short=True)} ({loss(decision.cost)})"
            notes.append(f"then {then}")
        if decision.lost:
            notes.append(f"best: {move_with_points(decision.best, position, short=True)}")
        dice = spaced(position.dice) if width >= 70 else "".join(map(str, position.dice))
        played = move_with_points(decision.tried, position, short=True)
        cost = loss(decision.tried_cost) if decision.tried_cost else ""
        rows.append(
            (
                str(decision.turn),
                dice,
                str(position.rolls_left),
                played,
                cost,
                grade(decision),
                muted(", ".join(notes)),
            )
        )
    return columns(
        ("Turn", "dice", "left", "played", "cost", "grade", ""),
        rows,
        "><><><<",
        gap=2 if width >= 70 else 1,
    )


def _mistakes(decisions: list[Decision], width: int) -> list[Text]:
    """Return a table of mistakes, each with its reason below it, and then its rule if one fits."""
    header, *rows = _decisions_table(decisions, width)
    lines = [header] if decisions else []
    for decision, row in zip(decisions, rows, strict=True):
        why = reason_wordings(for_points(decision.position), decision.tried)[0]
        if rule := quoted_rule(decision.position, decision.tried):
            why += f" {rule_line(rule)}"
        lines += [row, *indented(wrap(muted(why), width - 6), 6)]
    return lines


def extreme_rolls(ledger: Ledger) -> list[Roll]:
    """Return the two luckiest rolls and the two worst."""
    ranked = sorted(ledger.rolls, key=lambda roll: -roll.luck)
    return [roll for roll in ranked[:2] if roll.luck > 0] + [roll for roll in ranked[-2:] if roll.luck < 0]


def roll_text(roll: Roll) -> str:
    if not roll.kept:
        return f"Rolled {spaced(ordered(roll.dice))}"
    return f"Held {spaced(roll.kept)}, rolled {spaced(without(roll.dice, roll.kept))}"


def luck_of(roll: Roll) -> Text:
    return Text.styled(signed(roll.luck), "good" if roll.luck > 0 else "bad")


def summary(review: Review, at: int, step: int | None, width: int) -> list[Text]:
    """Return the skill that a player most needs, and their score as par, luck and mistakes."""
    ledger = review.players[at]
    lines = review_opening(ledger, review.game.rules, step, width)
    if left := len(review.game.cards[at].open):
        lines += wrap(f"{counted(ledger.score, 'point')}, with {counted(left, 'turn')} unplayed.", width)
    lines += wrap(equation(ledger, review.game.over), width)
    return lines + (wrap(muted(regraded), width) if (regraded := grading_note(ledger)) else [])


def mistakes_heading(ledger: Ledger) -> str:
    if ledger.costliest():
        return "Mistakes, the costliest first"
    return "No mistakes" if ledger.whole else "No mistakes among the dice that were recorded"


def player_review(review: Review, at: int, step: int | None, width: int, plot: int) -> list[Text]:
    """Return one player's review, with a chart that is `plot` rows high."""
    ledger, lines = review.players[at], summary(review, at, step, width)
    if plot and len(ledger.course) > 2:
        lines += [
            Text.assemble(muted("Expected final score  "), blunder_legend(review, [at])),
            *course_chart(review, [at], width, plot),
        ]
    lines += [Text(), heading(mistakes_heading(ledger)), *_mistakes(ledger.costliest(), width)]
    if ledger.decisions:
        rolls = [(f"{roll.turn:4}", roll_text(roll), luck_of(roll)) for roll in extreme_rolls(ledger)]
        lines += [Text(), heading("Luckiest and worst rolls"), *columns((), rolls, "><>")]
        lines += [Text(), heading("Every decision"), *_decisions_table(ledger.decisions, width)]
    return lines


def review_report(review: Review, course: list[Moment], steps: list[int | None], width: int) -> list[Text]:
    """Return the whole review, with each player's in turn."""
    lines = [*wrap(headline(review.game, review), width), *_win_charts(review, course, width)]
    for at, seat in enumerate(review.game.seats):
        lines += [Text(), heading(shown(seat.name)), *player_review(review, at, steps[at], width, plot=10)]
    return lines


def _win_charts(review: Review, course: list[Moment], width: int) -> list[Text]:
    """Return each player's chance to win.

    Of two players, the second's chart would be the first's upside down.
    """
    if not course:
        return []
    game, lines = review.game, list[Text]()
    person = next((at for at, seat in enumerate(game.seats) if not seat.bot), 0)
    seats = [person] if len(game.seats) == 2 else range(len(game.seats))
    for at in seats:
        title = Text.assemble(muted(f"{course_title(game, course, at)}  "), blunder_legend(review, [at]))
        lines += [Text(), title, *win_chart(review, course, at, width, 7)]
    return lines
