"""What the top of the sidebar says while a game is played and there is no advice to give."""

from rich.text import Text

from advisor import IllegalError
from advisor.advice.phrases import move_as_subject
from advisor.bots.players import stand_in
from advisor.game.events import Joined, Left, Returned, Rolled, Scored, Skipped, Written
from advisor.game.game import Game
from advisor.rules.dice import spaced

from ...session.solves import Solve
from ...session.view import Company, View
from ...text.lines import muted
from ...text.names import LEVELS, goal_text, points_text, sentence, shown, turn_text
from ...text.sharing import mode_title
from ..widgets.content import KEY, key_link, link
from .widgets.view import TableView

_LEVELS = {"odds": "The move is yours.", "coach": "The coach is watching.", "off": "Advice is off."}


def badge(now: View) -> Text | None:
    if now.company and now.company.trouble and not now.game.over:
        return Text.styled("Not connected", "bold bad")
    if now.unsaved:
        return Text.styled("Not saved!", "bold bad")
    is_special = now.game.setup.mode in ("daily", "study", "challenge")
    return muted(mode_title(now.game).lower()) if is_special else None


def fill_prompt(view: TableView, now: View, hidden: bool, awaited: Solve | None) -> None:
    game = now.game
    if cure := now.cure:
        view.crib = cure.source.capitalize() or cure.title, cure.rule
    if game.over:
        view.heading, view.prompt = "Game over", [key_link("enter", "shows the result.", "result")]
    elif now.company and now.company.trouble:
        view.heading, view.tone = "Not connected", "bad"
        again = [] if now.company.is_shut_out else [Text("Your seat is waiting. Trying again…")]
        view.prompt = [*again, Text.styled(shown(sentence(now.company.trouble)), "muted" * bool(again))]
    elif now.company and now.is_elsewhere:
        view.heading, view.prompt = f"{shown(game.seat.name)} is playing", _elsewhere(now, now.company)
    elif game.seat.bot:
        view.heading = f"{shown(game.seat.name)} is playing"
        view.prompt = [_bot_waiting(awaited)] if awaited and game.dice else _bot_turn(now)
    elif (stop := now.stopped) and now.level != "full":
        cost = f"{move_as_subject(stop.move, game.position)} gives up {points_text(stop.cost)}."
        offers = ("t", "Think again", "again"), ("s", "Show me", "show_me"), ("p", "Play it anyway", "anyway")
        view.heading, view.tone = "Wait!", "bad"
        view.prompt = [Text(cost), Text("\n").join(key_link(*offer) for offer in offers)]
    else:
        here = now.company.here if now.company else game.playing
        is_alone_here = sum(not game.seats[at].bot for at in here) == 1 if now.company else not game.rivals
        view.heading = "Your turn" if is_alone_here else f"{shown(game.seat.name)}'s turn"
        verdict = [Text.styled(now.verdict, "info")] if now.verdict else []
        rest = _after_roll(view, now, hidden) if game.dice else _before_roll(now)
        view.prompt = [*verdict, *rest, *_reminders(now)]


def _elsewhere(now: View, company: Company) -> list[Text]:
    game = now.game
    if not company.started:
        return [Text("Waiting to start.")]
    if game.to_move in company.away and not game.seat.bot:
        options = key_link("p", "skips them, or gives the seat to a bot.", "people")
        return [Text("They are away, and the seat waits."), *[options] * bool(company.invitation)]
    if not company.invitation and company.here <= game.left.keys():
        return [_bot_doing(now), muted("You are watching. The host can give you your card again.")]
    level = [] if game.seat.bot else [muted(f"{LEVELS[game.seat.advice]}.")]
    return [_bot_doing(now), *level]


def _bot_turn(now: View) -> list[Text]:
    bot = now.game.seat.bot or ""
    deputy = stand_in(bot, now.game.rules)
    note = [muted(f"Under these rules it plays as {deputy} does.")] if deputy != bot else []
    return [_bot_doing(now), key_link("s", "skips to the next person.", "skip"), *note]


def _bot_waiting(awaited: Solve) -> Text:
    if awaited.purpose == "plan":
        return Text("Working out its best chance to win.")
    return Text("It needs the best moves for these rules, which are being solved. This happens only once.")


def _bot_doing(now: View) -> Text:
    game = now.game
    last = game.events[-1] if game.dice else None
    if not isinstance(last, Rolled):
        return Text("About to roll.")
    return Text(f"Held {spaced(last.kept)} and rolled the rest." if last.kept else "Rolled all the dice.")


def _before_roll(now: View) -> list[Text]:
    game = now.game
    roll = link(Text.assemble("Press ", ("space", KEY), " to roll."), "roll")
    if game.setup.kind.scorepad:
        roll = Text("Roll, then press a box's key and type its points.")
    elif now.types_dice:
        roll = Text("Roll your dice, and type what they show.")
    if (latest := _latest_deed(game)) and now.company and _last_mover(game) not in now.company.here:
        return [roll, muted(f"{latest}.")]
    if latest:
        return [roll, Text.assemble(muted(f"{latest}. "), key_link("u", "Undo", "undo"))]
    return [
        roll,
        *([] if game.card.filled_boxes else [muted("Fill one box each turn. The highest total wins.")]),
    ]


def _last_mover(game: Game) -> int | None:
    return next((turn.seat for turn in reversed(game.turns) if not game.seats[turn.seat].bot), None)


def _latest_deed(game: Game) -> str:
    """What an undo would take back."""
    try:
        step = game.undo_step()
    except IllegalError:
        return ""
    event = game.events[step]
    if isinstance(event, Joined):
        return f"{shown(game.seats[-1].name)} joined"
    if isinstance(event, Left | Returned):
        return (
            f"{shown(game.setup.seats[event.seat].name)} {'left' if isinstance(event, Left) else 'is back'}"
        )
    if isinstance(event, Skipped):
        return f"{shown(game.seats[game.undone().to_move].name)} was skipped"
    turn = game.turns[sum(isinstance(each, Scored | Written) for each in game.events[:step])]
    who = shown(game.setup.seats[turn.seat].name) if game.rivals else "You"
    return f"{who} took {turn_text(turn, game.rules)}"


def _after_roll(view: TableView, now: View, hidden: bool) -> list[Text]:
    choose = Text.assemble("a box with ", ("↑↓", KEY), " and ", ("enter", KEY), ".")
    if not now.game.rolls_left or view.is_all_alike:
        how = Text("Choose ") + choose
    elif now.types_dice or now.game.rules.dice == 1:
        how = Text("Roll again, or choose ") + choose
    else:
        digits = f"1-{now.game.rules.dice}" if view.numbered else "their digits"
        how = Text.assemble("Hold dice with ", (digits, KEY), " and roll again, or choose ", choose)
    if hidden:
        return [how, key_link("h", "shows the advice again.", "unhide")]
    return [how, *([muted(_LEVELS[now.level])] if now.level in _LEVELS else [])]


def _reminders(now: View) -> list[Text]:
    goal, told = now.goal, []
    if now.game.setup.kind.daily:
        repeated = now.game.to_move in now.practice
        told.append(
            "This is practice: only a first attempt counts." if repeated else "Everyone has these dice today."
        )
    if now.game.setup.mode == "challenge":
        told.append("Your friend had these dice too.")
    starts = [f"{shown(seat.name)} +{seat.handicap}" for seat in now.game.seats if seat.handicap]
    if starts and not now.game.card.filled_boxes:
        told.append(f"Head start: {', '.join(starts)}.")
    if goal is not None:
        told.append(f"Playing {goal_text(goal)}.")
    return [muted(text) for text in told]
