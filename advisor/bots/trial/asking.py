"""Asking someone's function for a move. Whatever goes wrong is told with its line and the position."""

import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from types import FrameType
from typing import Any

from ...advice.words import counted
from ...errors import AdvisorError, MalformedError, quoted
from ...rules.dice import spaced
from ...rules.position import Move, Position

Chooser = Callable[[Position], Move]

_LONGEST_COMPLAINT = 150
_RETRIES = 10


def ask_for_move(choose: Chooser, position: Position) -> Move:
    """Ask a function for its move, and return that as `Position.moves` spells it."""
    try:
        move = choose(position)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        own_frames = traceback.extract_tb(error.__traceback__)[1:]
        where = line_in(own_frames[0].filename, error) if own_frames else _definition(choose)
        raise AdvisorError(f"{where}: {complaint(error)}. {_described(position)}") from error
    try:
        return _legal(position, move)
    except AdvisorError as refusal:
        where, refusal = _traced(choose, position, refusal)
        raise type(refusal)(f"{where}: {refusal}. {_described(position)}") from None


def line_in(file: str, error: BaseException) -> str:
    """Return the last line of this file that the error passed through."""
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == file]
    if isinstance(error, SyntaxError) and error.filename == file:
        lines.append(error.lineno)
    return f"{Path(file).name}, line {lines[-1]}" if lines else Path(file).name


def complaint(error: BaseException) -> str:
    if isinstance(error, SystemExit):
        return "the bot tried to exit the program"
    told = (error.msg if isinstance(error, SyntaxError) else str(error)).rstrip(".")
    told = told if len(told) <= _LONGEST_COMPLAINT else f"{told[:_LONGEST_COMPLAINT]}…"
    return f"{type(error).__name__}: {told}" if told else type(error).__name__


def _legal(position: Position, move: Move) -> Move:
    if not isinstance(move, Move):
        raise MalformedError(f"it returned {quoted(move)}, which is neither a Hold nor a Score")
    try:
        return position.legal(move)
    except TypeError:
        examples = "Hold((6, 6)) or Score('sixes')"
        raise MalformedError(f"it returned {quoted(move)}, but a move is written like {examples}") from None
    except AdvisorError as refusal:
        raise type(refusal)(f"it returned {quoted(move)}, but {refusal}") from None


def _traced(choose: Chooser, position: Position, refusal: AdvisorError) -> tuple[str, AdvisorError]:
    """Find where a refused move came from, by asking again, as tracing every call would be slow.

    One that plays at random gets several tries; if it does not err again, its first line stands in.
    """
    for _ in range(_RETRIES):
        try:
            move, frame = _with_frame(choose, position)
        except KeyboardInterrupt:
            raise
        except BaseException:
            break
        try:
            _legal(position, move)
        except AdvisorError as again:
            if frame:
                return f"{Path(frame.f_code.co_filename).name}, line {frame.f_lineno}", again
    return _definition(choose), refusal


def _definition(choose: Chooser) -> str:
    code = getattr(choose, "__code__", None)
    return (
        f"{Path(code.co_filename).name}, in the function at line {code.co_firstlineno}" if code else "the bot"
    )


def _with_frame(choose: Chooser, position: Position) -> tuple[Move, FrameType | None]:
    """Return the move, and the finished call that returned it."""
    calls: list[FrameType] = []

    def note(frame: FrameType, event: str, argument: Any) -> None:
        calls[:] = calls or [frame]

    debugger = sys.gettrace()
    sys.settrace(note)
    try:
        move = choose(position)
    finally:
        sys.settrace(debugger)
    return move, calls[0] if calls else None


def _described(position: Position) -> str:
    card = position.card
    rolls = counted(position.rolls_left, "roll") if position.rolls_left else "no rolls"
    dice = f"The dice were {spaced(position.dice)}, with {rolls} left"
    if not card.filled_boxes:
        return f"{dice} and an empty card"
    kind, boxes = min(("open", card.open_boxes), ("filled", card.filled_boxes), key=lambda pair: len(pair[1]))
    names = ", ".join(box.name for box in boxes)
    return (
        f"{dice}, a score of {card.score} ({card.upper} in the upper section) and these boxes {kind}: {names}"
    )
