"""What the top of the sidebar says while a game is played."""

from advisor.advice.phrases import move_as_subject
from advisor.bots.players import stand_in
from advisor.game.events import Joined, Left, Returned, Rolled, Scored, Skipped, Written
from advisor.game.game import Game
from advisor.rules.dice import spaced

from ..text.names import LEVELS, goal_text, points_text, sentence, shown, turn_text
from ..view.model import KEY, Paragraph, Presence, Prompt, Span, key_offer
from ..view.scene import Scene
from .turn import StoppedMove
from .viewpoint import Viewpoint

PRESS_SPACE = Span("Press ", "", "roll"), Span("space", KEY, "roll"), Span(" to roll.", "", "roll")

_LEVEL_NOTES = {"odds": "The move is yours.", "coach": "The coach is watching.", "off": "Advice is off."}


def _plain(text: str) -> Paragraph:
    return (Span(text),)


def _muted(text: str) -> Paragraph:
    return (Span(text, "muted"),)


def prompt(now: Viewpoint, scene: Scene) -> Prompt:
    """Return the advice's heading or, where there is no advice to give, what to say in its place."""
    game, name = now.game, shown(now.game.seat.name)
    if scene.advised is not None:
        return _advice_heading(scene)
    if game.over:
        return Prompt("Game over", (key_offer("enter", "shows the result.", "result"),))
    if now.presence and now.presence.trouble:
        return _not_connected(now.presence)
    if now.is_elsewhere:
        return Prompt(f"{name} is playing", _prompt_for_watcher(now))
    if game.seat.bot:
        return Prompt(f"{name} is playing", _bots_turn(now, game.seat.bot))
    if now.stopped and now.is_stopped:
        return _stopped(now.stopped, game)
    if now.presence:
        is_alone_here = sum(not game.seats[seat].bot for seat in now.here) == 1
    else:
        is_alone_here = not game.rivals
    verdict = [(Span(now.verdict, "info"),)] if now.verdict else []
    how_to_play = _after_a_roll(now, scene) if game.dice else _before_a_roll(now)
    return Prompt(
        "Your turn" if is_alone_here else f"{name}'s turn", (*verdict, *how_to_play, *_reminders(now))
    )


def _advice_heading(scene: Scene) -> Prompt:
    if scene.method:
        return Prompt(scene.method.phrase, tone="good", short_heading=scene.method.brief)
    if scene.ranked_by is not None:
        return Prompt(f"Advice {goal_text(scene.ranked_by)}", tone="good")
    return Prompt(tone="good")


def _not_connected(presence: Presence) -> Prompt:
    why = shown(sentence(presence.trouble))
    if presence.is_shut_out:
        return Prompt("Not connected", (_plain(why),), "bad")
    return Prompt("Not connected", (_plain("Your seat is waiting. Trying again…"), _muted(why)), "bad")


def _stopped(stopped: StoppedMove, game: Game) -> Prompt:
    cost = f"{move_as_subject(stopped.move, game.position)} gives up {points_text(stopped.cost)}."
    offers = (
        *key_offer("t", "Think again", "think_again"),
        Span("\n"),
        *key_offer("s", "Show me", "show_me"),
        Span("\n"),
        *key_offer("p", "Play it anyway", "play_anyway"),
    )
    return Prompt("Wait!", (_plain(cost), offers), "bad")


def _prompt_for_watcher(now: Viewpoint) -> tuple[Paragraph, ...]:
    game, presence = now.game, now.presence
    if presence and not presence.started:
        return (_plain("Waiting to start."),)
    if presence and game.to_move in presence.away and not game.seat.bot:
        away = _plain(f"{shown(game.seat.name)} is away, and the seat waits.")
        if presence.invitation:
            return away, key_offer("p", "skips them, or gives the seat to a bot.", "people")
        return (away,)
    if presence and not presence.invitation and presence.here and presence.here <= game.left.keys():
        return _last_roll(game), _muted("You are watching. The host can give you your card again.")
    if game.seat.bot:
        return (_last_roll(game),)
    if game.setup.has_real_dice and not game.dice:
        whose = "anyone's card" if presence and presence.invitation else "your own card"
        return _plain(f"You can write on {whose} at any time."), *_last_turn_or_tip(now)
    return _last_roll(game), _muted(f"{LEVELS[game.seat.advice]}.")


def _bots_turn(now: Viewpoint, bot: str) -> tuple[Paragraph, ...]:
    awaited = now.solves.for_the_move if now.game.dice else None
    if awaited and awaited.purpose == "plan":
        return (_plain("Working out its best chance to win."),)
    if awaited:
        why = "It needs the best moves for these rules, which are being solved. This happens only once."
        return (_plain(why),)
    paragraphs = _last_roll(now.game), key_offer("s", "skips to the next person.", "hurry_bots")
    if (other := stand_in(bot, now.game.rules)) != bot:
        return *paragraphs, _muted(f"Under these rules it plays as {other} does.")
    return paragraphs


def _last_roll(game: Game) -> Paragraph:
    last = game.events[-1] if game.dice else None
    if not isinstance(last, Rolled):
        return _plain("About to roll.")
    return _plain(f"Held {spaced(last.kept)} and rolled the rest." if last.kept else "Rolled all the dice.")


def _before_a_roll(now: Viewpoint) -> list[Paragraph]:
    game = now.game
    roll: Paragraph = PRESS_SPACE
    if game.setup.kind.scorepad:
        roll = (
            Span("Roll, press a box's key and type its points. "),
            *key_offer("/", "Type dice", "ask_for_dice"),
        )
    elif now.types_dice:
        roll = (
            Span("Roll your dice, and type what they show. "),
            *key_offer("/", "Scores only", "ask_for_dice"),
        )
    if sum(not game.seats[seat].bot for seat in game.playing) < 2 or now.presence:
        return [roll, *_last_turn_or_tip(now)]
    skip = Span("Not here? ", "muted"), *key_offer("p", "Skip", "people")
    return [roll, *(_last_turn_or_tip(now) if game.can_undo else []), skip]


def _last_turn_or_tip(now: Viewpoint) -> list[Paragraph]:
    game = now.game
    if now.taps_boxes or (not game.can_undo and game.card.filled_boxes):
        return []
    if not game.can_undo:
        return [_muted("Fill one box each turn. The highest total wins.")]
    last_person = next((turn.seat for turn in reversed(game.turns) if not game.seats[turn.seat].bot), None)
    if now.presence and last_person not in now.here:
        return [_muted(f"{_undoable(game)}.")]
    return [(Span(f"{_undoable(game)}. ", "muted"), *key_offer("u", "Undo", "undo"))]


def _undoable(game: Game) -> str:
    """Say what an undo would take back."""
    step = game.undo_step()
    match game.events[step]:
        case Joined():
            return f"{shown(game.seats[-1].name)} joined"
        case Left(seat):
            return f"{shown(game.setup.seats[seat].name)} left"
        case Returned(seat):
            return f"{shown(game.setup.seats[seat].name)} is back"
        case Skipped():
            return f"{shown(game.seats[game.undone().to_move].name)} was skipped"
    turn = game.turns[sum(isinstance(event, Scored | Written) for event in game.events[:step])]
    who = shown(game.setup.seats[turn.seat].name) if game.rivals else "You"
    return f"{who} took {turn_text(turn, game.rules)}"


def _after_a_roll(now: Viewpoint, scene: Scene) -> list[Paragraph]:
    dice = now.game.rules.dice
    a_box = Span("a box with "), Span("↑↓", KEY), Span(" and "), Span("enter", KEY), Span(".")
    how: Paragraph
    if not now.game.rolls_left or scene.is_yahtzee:
        how = Span("Choose "), *a_box
    elif now.types_dice or dice == 1:
        how = Span("Roll again, or choose "), *a_box
    else:
        digits = Span(f"1-{dice}" if scene.numbers_dice else "their digits", KEY)
        how = Span("Hold dice with "), digits, Span(" and roll again, or choose "), *a_box
    if now.is_advice_hidden:
        return [how, key_offer("h", "shows the advice again.", "unhide")]
    if now.level in _LEVEL_NOTES and not now.verdict:
        return [how, _muted(_LEVEL_NOTES[now.level])]
    return [how]


def head_starts(game: Game) -> str:
    """List the head starts in a sentence, which is empty if there are none."""
    starts = [f"{shown(seat.name)} +{seat.handicap}" for seat in game.seats if seat.handicap]
    return f"Head start: {', '.join(starts)}." if starts else ""


def _reminders(now: Viewpoint) -> list[Paragraph]:
    game, reminders = now.game, []
    if game.setup.kind.daily and game.to_move in now.practice:
        reminders.append("This is practice: only a first attempt counts.")
    elif game.setup.kind.daily:
        reminders.append("Everyone has these dice today.")
    if now.chasing:
        reminders.append(f"You are chasing {now.chasing}, with the same dice.")
    if head_starts(game) and not game.card.filled_boxes:
        reminders.append(head_starts(game))
    if now.goal is not None:
        reminders.append(f"Playing {goal_text(now.goal)}.")
    return [_muted(text) for text in reminders]
