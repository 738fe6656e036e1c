"""The view's rows: each box's rule, what the dice would score there, and its chance or its cost."""

from collections.abc import Mapping
from functools import lru_cache

from advisor import Advice, Position, Score
from advisor.advice.words import fine_percent, loss, percent
from advisor.odds.box_chances import box_odds, chances_with, mean_points
from advisor.rules.boxes import Box
from advisor.rules.card import par_dice
from advisor.rules.dice import Dice, in_words, spaced
from advisor.rules.rule_sets import Rules
from advisor.rules.sheet import alike_name

from ..text.advice import odds_label
from ..text.boxes import box_in_brief, box_needs, box_pays, box_sentence
from ..text.names import goal_text, shown
from .model import BoxFigure, BoxInfo, BoxRow, RulesInfo, Span, Wordings
from .scene import Scene

_best_odds = lru_cache(maxsize=8)(box_odds)


@lru_cache(maxsize=8)
def rules_info(rules: Rules) -> RulesInfo:
    return RulesInfo(
        title=shown(rules.title),
        dice=rules.dice,
        rolls=rules.rolls,
        upper=tuple(map(_box_info, rules.upper)),
        lower=tuple(map(_box_info, rules.lower)),
        upper_goal=rules.upper_goal,
        upper_bonus=rules.upper_bonus,
        bonus_tip=_bonus_tip(rules),
        alike_name=alike_name(rules),
        yahtzee_bonus=rules.yahtzee_bonus,
    )


def _box_info(box: Box) -> BoxInfo:
    return BoxInfo(box.name, box.label, box.short, box.face, _rule(box), box_in_brief(box), box_sentence(box))


def _rule(box: Box) -> Wordings:
    return f"{box_needs(box)}: {box_pays(box)}", box_needs(box)


def _bonus_tip(rules: Rules) -> str:
    tip = f"{rules.upper_goal} points in the boxes above earn a bonus of {rules.upper_bonus}."
    if par := par_dice(rules):
        tip += f" {in_words(par).capitalize()} of each face is just enough: that is the pace."
    return f"{tip} Its chance is for the best play after your hold, or after the box under the cursor."


def box_rows(scene: Scene) -> tuple[BoxRow, ...]:
    card, figures = scene.game.card, _figures(scene)
    in_turn = {box.name for box in card.boxes_in_turn}
    advised = scene.advised.box if isinstance(scene.advised, Score) else None
    return tuple(
        BoxRow(
            box=box,
            is_open=box.name in card.open,
            is_in_turn=box.name in in_turn,
            would_score=entry.total if (entry := scene.entries.get(box.name)) else None,
            would_earn=entry.total - entry.points if entry else 0,
            is_advised=box.name == advised,
            figure=figures.get(box.name),
        )
        for box in rules_info(card.rules).boxes
    )


def _figures(scene: Scene) -> Mapping[str, BoxFigure]:
    """Return the figure of each box that the turn can end in, or nothing if the player is to get none."""
    game = scene.game
    if scene.pars:
        return {name: BoxFigure(str(par), Span(f"par {par}")) for name, par in scene.pars.items()}
    if game.over or not scene.shows_odds or scene.teaches_boxes:
        return {}
    if game.rolls_left:
        return _chance_figures(game.position, scene.hold)
    return _cost_figures(scene, scene.advice) if scene.advice else {}


@lru_cache(maxsize=32)
def _chance_figures(position: Position, hold: Dice | None) -> Mapping[str, BoxFigure]:
    best = {name: odds.chance for name, odds in _best_odds(position).items()}
    chances = best if hold is None else chances_with(position, hold)
    figures = {}
    for box in position.card.boxes_in_turn:
        if box.takes_any:
            average = Span(f"averages {mean_points(position, box, hold):.1f}", "muted")
            figures[box.name] = BoxFigure("", average)
        else:
            figures[box.name] = BoxFigure(
                short=percent(chances[box.name], 0),
                chance=float(chances[box.name]),
                best_chance=float(best[box.name]),
                label=odds_label(position.card, box) if box.face else "",
            )
    return figures


def _cost_figures(scene: Scene, advice: Advice) -> Mapping[str, BoxFigure]:
    not_allowed = BoxFigure("", Span("not allowed", "muted"))
    figures = {box.name: not_allowed for box in scene.game.card.boxes_in_turn}
    for ranked in advice.moves:
        if not isinstance(ranked.move, Score):
            continue
        if advice.is_best(ranked.move):
            figure = BoxFigure("best", Span("▲ best", "bold good"))
        elif scene.ranked_by is None:
            figure = BoxFigure(loss(ranked.cost), Span(f"costs {loss(ranked.cost).removeprefix('−')}"))
        else:
            figure = BoxFigure(percent(ranked.value, 0), Span(fine_percent(ranked.value)))
        figures[ranked.move.box] = figure
    return figures


def figure_titles(scene: Scene) -> tuple[str, str]:
    """Return the title and the footnote that say what the boxes' figures are."""
    if scene.pars:
        return "The pars", ""
    if not scene.game.rolls_left and scene.ranked_by is None:
        return "Which box?", "points off the final score"
    if not scene.game.rolls_left:
        return "Which box?", f"your chance {goal_text(scene.ranked_by)}"
    if scene.hold:
        return f"Chances, holding {spaced(scene.hold)}", "╌╌ with its own best hold"
    return "Chances this turn", "if you go for that box"


def cursor_note(scene: Scene) -> tuple[Span, ...]:
    """Say what the box under the cursor takes, and which dice to hold for it."""
    game, box = scene.game, scene.cursor
    if box is None or game.over or box.name not in game.card.open:
        return ()
    if game.dice and box.name not in scene.entries and box in game.card.boxes_in_turn:
        legal = game.card.legal_boxes(game.dice)[0]
        return (Span(f"this joker must go in {legal.label if legal.face else 'a lower box'}", "bad"),)
    return tuple(map(Span, _box_note(scene, box)))


def _box_note(scene: Scene, box: Box) -> Wordings:
    game = scene.game
    rule, needs = _rule(box)
    if not game.dice:
        return (rule,)
    if (entry := scene.entries.get(box.name)) is None:
        return f"{rule} · {game.card.legal_boxes(game.dice)[0].label} comes first", rule
    if bonus := entry.total - entry.points:
        return (f"{entry.points} points and a bonus of {bonus}",)
    if not (scene.shows_odds and game.rolls_left) or box.takes_any:
        return (rule,)
    odds = _best_odds(game.position, scene.preferred_holds)[box.name]
    if odds.chance in (0, 1) or odds.hold == game.position.dice:
        return (rule,)
    hold = f"hold {spaced(odds.hold)}" if odds.hold else "reroll all"
    return f"{rule} · {hold} for {percent(odds.chance, 0)}", f"{rule} · {hold}", f"{needs} · {hold}", hold
