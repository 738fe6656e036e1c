"""The terminal's keys, for a page on a computer. Each stands for a tap."""

from advisor.rules.dice import FACES

from .visitor import Tap, Visitor

_OPENERS = {"d": "why", "l": "level", "t": "goal", "?": "rules", "p": "menu", "v": "points"}
_TAPS = {"a": "advised", "u": "undo", "0": "release_all"}
_ANSWERS_TO_THE_COACH = {"t": "think_again", "Escape": "think_again", "s": "hint", "p": "play_anyway"}
_STEPS = {"ArrowDown": 1, "j": 1, "ArrowUp": -1, "k": -1}


def tap_for(key: str, visitor: Visitor) -> Tap | None:
    """Return the tap that a key stands for as the table now is, since keys may be typed ahead."""
    if meaning := _meaning(key if len(key) > 1 else key.lower(), visitor):
        return Tap(*meaning, moment=visitor.table.moment)
    return None


def _meaning(key: str, visitor: Visitor) -> tuple[str, str] | None:
    view = visitor.view
    if visitor.question:
        return {"y": ("yes", ""), "n": ("no", ""), "Escape": ("no", "")}.get(key)
    if visitor.panel or visitor.last_game:
        return (
            ("close", "") if key == "Escape" and (visitor.panel != "result" or view.has_real_dice) else None
        )
    if "think_again" in view.actions and key in _ANSWERS_TO_THE_COACH:
        return _ANSWERS_TO_THE_COACH[key], ""
    if key in _OPENERS:
        return "open", _OPENERS[key]
    if visitor.seat is None:
        return None
    if visitor.choosing.faces is not None:
        return (
            ("erase", "")
            if key in ("Backspace", "Escape")
            else ("face", key)
            if key in map(str, FACES)
            else None
        )
    return _move(key, visitor)


def _move(key: str, visitor: Visitor) -> tuple[str, str] | None:
    view = visitor.view
    places = [str(place + 1) for place in range(len(view.dice))]
    if key in places:
        place = places.index(key)
        return "release" if place in view.held else "hold", str(place)
    if key in _STEPS and view.is_own_turn and view.has_dice:
        boxes = [box.name for box in view.open_boxes]
        at = boxes.index(view.cursor) + _STEPS[key] if view.cursor in boxes else 0
        box = boxes[at % len(boxes)]
        return None if box == visitor.choosing.box else ("box", box)
    match key:
        case " " | "r":
            return "roll", ""
        case "Enter" if view.cursor:
            # As with a tap, a box is shown as selected before it can be written.
            return "score" if visitor.choosing.box else "box", view.cursor
        case "h":
            return next(((each, "") for each in ("hide", "unhide") if each in view.actions), ("hint", ""))
        case "w":
            return "goal", "points" if view.goal.aim == "win" else "win"
    return (_TAPS[key], "") if key in _TAPS else None
