"""What the table says while a game is played."""

from collections.abc import Sequence

from advisor.advice.words import counted
from advisor.game.game import Game, Rolled, Turn
from advisor.rules.dice import DICE, FACES, Dice, spaced

from ..play.session import Session
from ..text.lines import BREAK, Line, Part, Span, joined, line, muted
from ..text.names import goal_text, mark, move_text, player, turn_text
from ..text.sharing import mode_title

_LEVELS = {
    "full": "",
    "odds": "Odds only: the move is yours.",
    "coach": "The coach is watching.",
    "off": "Advice is off.",
}


def key(name: str) -> Span:
    return Span(name, "accent bold")


def instead_of_advice(session: Session, hidden: bool) -> list[Part]:
    game = session.game
    if game.over:
        return []
    if game.seat.bot:
        return ["", line(player(game, game.to_move), " is playing.")]
    if session.coach.stopped:
        return [
            Span("The coach stops you.", "bad bold"),
            line(Span("t", "accent bold", "again"), Span(" Think again", action="again")),
            line(Span("s", "accent bold", "hint"), Span(" Show me", action="hint")),
            line(Span("p", "accent bold", "anyway"), Span(" Play it anyway", action="anyway")),
        ]
    if hidden:
        return ["", line(muted("Advice is hidden; "), key("h"), muted(" shows it."))]
    aim = [] if session.goals.goal is None else [muted(f"Playing {goal_text(session.goals.goal)}.")]
    if game.setup.mode == "daily":
        counts = f"{_LEVELS['off']} A hint would be named in your result."
        attempt = "Practice: only the first attempt counts." if session.saved.repeated else counts
        return [Span(mode_title(game), "accent"), muted(attempt), *aim]
    return ["", muted(_LEVELS[session.level]), *aim]


def since_last_turn(game: Game) -> list[Part]:
    """What was scored since a person last had the dice, at several lengths."""
    turns: list[Turn] = []
    for turn in game.turns[::-1][: len(game.seats)]:
        turns.insert(0, turn)
        if not game.seats[turn.seat].bot:
            break
    if not turns:
        return []
    if not game.rivals:
        return [f"Scored {turn_text(turns[0])}."]
    others = [turn for turn in turns if game.seats[turn.seat].bot] or turns
    return [
        joined((line(player(game, turn.seat), f" scored {turn_text(turn)}.") for turn in turns), "  "),
        joined(
            (line(player(game, turn.seat, 10), f" {turn.box.short} {turn.entry.total}") for turn in others),
            "  ",
        ),
        joined((line(mark(game, turn.seat), f"{turn.box.short} {turn.entry.total}") for turn in others), " "),
    ]


def message(session: Session, typed: Dice, explanation: Sequence[Part]) -> list[Part]:
    game = session.game
    if move := session.coach.stopped:
        return [
            Span(
                f"{move_text(move, game.position)} gives up {session.coach.cost(move):.1f} points.",
                "bad bold",
            )
        ]
    wordings = _message(session, typed, explanation)
    leads: list[Part] = [Span(f"{session.coach.verdict} ", "info")] if session.coach.verdict else []
    if len(set(game.dice)) == 1:
        leads.insert(0, line(Span(f" ★ {' '.join(game.rules.five_alike.label.upper())} ! ★ ", "joy"), " "))
    if not leads:
        return wordings
    return [*(line(*leads, wording) for wording in wordings), line(*leads)]


def _message(session: Session, typed: Dice, explanation: Sequence[Part]) -> list[Part]:
    game = session.game
    if game.seat.bot and game.dice:
        last = game.events[-1]
        kept = last.kept if isinstance(last, Rolled) else ()
        did = f" held {spaced(kept)} and rolled the rest." if kept else " rolled all five."
        return [line(player(game, game.to_move), did)]
    if session.types_dice and game.rolls_left and not game.over:
        return _typing(session, typed, explanation)
    if not game.dice:
        return since_last_turn(game) or [muted("Fill every box on the card; the highest total wins.")]
    if explanation:
        return list(explanation)
    scoring = line(key("↑↓"), " and ", key("enter"), " to score a box.")
    return [
        line("Hold the dice you want and roll again, or ", scoring)
        if game.rolls_left and len(set(game.dice)) > 1
        else line("Use ", scoring)
    ]


def _typing(session: Session, typed: Dice, explanation: Sequence[Part]) -> list[Part]:
    game = session.game
    buttons = joined((Span(f"[{face}]", "accent", f"face {face}") for face in FACES), "")
    if not game.dice:
        asked = line(player(game, game.to_move, 14), ", roll and type the five faces")
    elif session.hold_stated:
        asked = line(f"Type the {counted(DICE - len(session.held), 'rerolled die', 'rerolled dice')}")
    else:
        asked = line("Type the dice you keep and ", key("space"), ", or all five anew")
    prompt: Line = line(buttons, "  ", asked, ": ", Span(spaced(typed), "bold"))
    return [
        *(line(prompt, BREAK, told) for told in (explanation if game.dice else since_last_turn(game))),
        prompt,
    ]
