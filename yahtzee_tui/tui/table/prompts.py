"""What the top of the sidebar says while a game is played and there is no advice to give."""

from rich.text import Text

from advisor import IllegalError
from advisor.advice.phrases import move_as_subject
from advisor.bots.players import stand_in
from advisor.game.game import Game, Joined, Left, Rolled
from advisor.rules.dice import spaced
from advisor.solver.points import points_table

from ...session.session import Session
from ...text.lines import muted
from ...text.names import goal_text, points_text, shown, turn_text
from ...text.sharing import mode_title
from ..widgets.content import KEY, key_link, link
from .widgets.view import TableView

_LEVELS = {"odds": "The move is yours.", "coach": "The coach is watching.", "off": "Advice is off."}


def badge(session: Session) -> Text | None:
    if session.saver.failure:
        return Text.styled("Not saved!", "bold bad")
    return muted(mode_title(session.game).lower()) if session.game.setup.mode in ("daily", "study") else None


def fill_prompt(view: TableView, session: Session, hidden: bool, bot_is_ready: bool) -> None:
    game = session.game
    if game.over:
        view.heading, view.prompt = "Game over", [key_link("enter", "shows the result.", "result")]
    elif game.seat.bot:
        view.heading = f"{shown(game.seat.name)} is playing"
        view.prompt = _bot_turn(session) if bot_is_ready else [_bot_waiting(session)]
    elif (move := session.coach.stopped) and session.level != "full":
        cost = f"{move_as_subject(move, game.position)} gives up {points_text(session.coach.cost(move))}."
        offers = ("t", "Think again", "again"), ("s", "Show me", "show_me"), ("p", "Play it anyway", "anyway")
        view.heading, view.tone = "Wait!", "bad"
        view.prompt = [Text(cost), Text("\n").join(key_link(*offer) for offer in offers)]
    else:
        view.heading = f"{shown(game.seat.name)}'s turn" if game.rivals else "Your turn"
        verdict = [Text.styled(session.coach.verdict, "info")] if session.coach.verdict else []
        rest = _after_roll(view, session, hidden) if game.dice else _before_roll(session)
        view.prompt = [*verdict, *rest, *_reminders(session)]


def _bot_turn(session: Session) -> list[Text]:
    bot = session.game.seat.bot or ""
    deputy = stand_in(bot, session.game.rules)
    note = [muted(f"Under these rules it plays as {deputy} does.")] if deputy != bot else []
    return [_bot_doing(session), key_link("s", "skips to the next person.", "skip"), *note]


def _bot_waiting(session: Session) -> Text:
    if points_table.ready(session.game.rules):
        return Text("Working out its best chance to win.")
    return Text("It needs the best moves for these rules, which are being solved. This happens only once.")


def _bot_doing(session: Session) -> Text:
    game = session.game
    last = game.events[-1] if game.dice else None
    if not isinstance(last, Rolled):
        return Text("About to roll.")
    return Text(f"Held {spaced(last.kept)} and rolled the rest." if last.kept else "Rolled all the dice.")


def _before_roll(session: Session) -> list[Text]:
    game = session.game
    roll = link(Text.assemble("Press ", ("space", KEY), " to roll."), "roll")
    if game.setup.mode == "scorepad":
        roll = Text("Roll, then press a box's key and type its points.")
    elif session.types_dice:
        roll = Text("Roll your dice, and type what they show.")
    if latest := _latest_deed(game):
        return [roll, Text.assemble(muted(f"{latest}. "), key_link("u", "Undo", "undo"))]
    return [
        roll,
        *([] if game.card.filled_boxes else [muted("Fill one box each turn. The highest total wins.")]),
    ]


def _latest_deed(game: Game) -> str:
    """What an undo would take back."""
    try:
        before = game.undone()
    except IllegalError:
        return ""
    event = game.events[len(before.events)]
    if isinstance(event, Joined):
        return f"{shown(game.seats[-1].name)} joined"
    if isinstance(event, Left):
        return f"{shown(game.setup.seats[event.seat].name)} left"
    turn = game.turns[len(before.turns)]
    who = shown(game.setup.seats[turn.seat].name) if game.rivals else "You"
    return f"{who} took {turn_text(turn, game.rules)}"


def _after_roll(view: TableView, session: Session, hidden: bool) -> list[Text]:
    choose = Text.assemble("a box with ", ("↑↓", KEY), " and ", ("enter", KEY), ".")
    if not session.game.rolls_left or view.is_all_alike:
        how = Text("Choose ") + choose
    elif session.types_dice or session.game.rules.dice == 1:
        how = Text("Roll again, or choose ") + choose
    else:
        digits = f"1-{session.game.rules.dice}" if view.numbered else "their digits"
        how = Text.assemble("Hold dice with ", (digits, KEY), " and roll again, or choose ", choose)
    if hidden:
        return [how, key_link("h", "shows the advice again.", "unhide")]
    return [how, *([muted(_LEVELS[session.level])] if session.level in _LEVELS else [])]


def _reminders(session: Session) -> list[Text]:
    goal, told = session.goals.goal, []
    if session.game.setup.mode == "daily":
        repeated = session.game.to_move in session.saved.practice
        told.append(
            "This is practice: only a first attempt counts." if repeated else "Everyone has these dice today."
        )
    if goal is not None:
        told.append(f"Playing {goal_text(goal)}.")
    return [muted(text) for text in told]
