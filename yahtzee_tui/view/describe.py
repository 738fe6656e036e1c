"""Working a view out from a scene."""

from functools import lru_cache

from advisor.game.game import Turn
from advisor.rules.dice import ordered, spaced
from advisor.rules.rule_sets import Rules

from ..text.names import shown, turn_text
from .advice import advice_view, outlook
from .boxes import box_rows, cursor_note, figure_titles, rules_info
from .cards import at_stake, seat_views, win_caption
from .model import Crib, Die, PastTurn, Stake, View
from .scene import Scene


def describe(scene: Scene) -> View:
    """Turn a scene into plain data. The caller adds the prompt, the actions and whatever else is its own."""
    game, rows = scene.game, box_rows(scene)
    stakes: tuple[Stake, ...] = ()
    if any(row.figure for row in rows):
        title, footnote = figure_titles(scene)
    elif scene.teaches_boxes or game.over:
        title, footnote = "What the boxes pay", ""
    else:
        title, footnote, stakes = "At stake", "", at_stake(game)
    return View(
        rules=rules_info(game.rules),
        seats=seat_views(scene),
        mover=game.to_move,
        turn_number=game.turn_number,
        rolls_left=game.rolls_left,
        dice=_dice(scene),
        is_yahtzee=scene.is_yahtzee,
        rows=rows,
        past_turns=tuple(_past_turn(turn, game.rules) for turn in game.turns),
        is_over=game.over,
        has_ended_early=game.ended_early,
        card_title=f"{shown(game.seat.name)}'s card" if len(game.seats) > 1 else "Your card",
        cursor=scene.cursor.name if scene.cursor else None,
        cursor_note=cursor_note(scene),
        shows_odds=scene.shows_odds,
        figures_title=title,
        figures_footnote=footnote,
        stakes=stakes,
        win_caption=win_caption(scene),
        advice=advice_view(scene),
        crib=Crib("The rule", (scene.rule,)) if scene.rule and scene.advised else None,
        outlook=outlook(scene),
        has_real_dice=game.setup.has_real_dice,
        is_scorepad=game.setup.kind.scorepad,
    )


def _dice(scene: Scene) -> tuple[Die, ...]:
    game = scene.game
    if not game.dice:
        return (Die(0),) * game.rules.dice
    is_numbered = scene.numbers_dice and game.rolls_left and not game.seat.bot
    return tuple(
        Die(face, place in scene.held, place in scene.advised_places, place + 1 if is_numbered else None)
        for place, face in enumerate(game.dice)
    )


@lru_cache(maxsize=256)
def _past_turn(turn: Turn, rules: Rules) -> PastTurn:
    points, box = turn.entry.points, turn.box
    summary = turn_text(turn, rules), f"{points} in {box.label}", f"{points} in {box.short}"
    return PastTurn(turn.seat, box.name, summary, spaced(ordered(turn.dice)))
