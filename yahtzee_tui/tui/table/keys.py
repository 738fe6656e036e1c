"""The table's key bindings, in groups for its screens to combine.

Of two bindings on one key, the first that the screen's `check_action` allows is in force. One that is shown
in the footer only some of the time has a twin that is never shown.
"""

from textual.binding import Binding

from advisor.rules.dice import FACES

from ...view.model import RulesInfo

HOLD_BY_PLACE, PICK_A_BOX = "hold-by-place", "pick-a-box"
"""The ids of bindings that stand for a range of keys, which depends on the rules."""

BOX_LETTERS = "abcdefghijklmnostwxz"
"""The letters that are left out are keys of the scorepad itself."""


def box_keys(rules: RulesInfo) -> dict[str, str]:
    """Return the name of the box that each key picks on the scorepad: faces above, and letters below."""
    lower = {letter: box.name for letter, box in zip(BOX_LETTERS, rules.lower, strict=False)}
    return {str(box.face): box.name for box in rules.upper} | lower


def key_range(binding_id: str, rules: RulesInfo) -> str:
    """Name the keys that a binding stands for, such as "1-6 a-g"."""
    if binding_id == HOLD_BY_PLACE:
        return f"1-{rules.dice}"
    kinds = ([key for key in box_keys(rules) if key.isdigit() == digits] for digits in (True, False))
    return " ".join(f"{keys[0]}-{keys[-1]}" if keys[1:] else keys[0] for keys in kinds if keys)


ROLL = Binding("space,r", "roll", "Roll", tooltip="Roll the dice that are not held")
ROLL_UNLISTED = Binding("space,r", "roll_unlisted", show=False)
HOLD_KEYS = [
    Binding("1", "by_place(1)", "Hold", id=HOLD_BY_PLACE, tooltip="Hold or release a die, by its place"),
    Binding(
        "1", "by_face(1)", "Hold", key_display=f"1-{FACES[-1]}", tooltip="Hold or release a die, by its face"
    ),
    *(Binding(str(place), f"by_place({place})", show=False) for place in FACES[1:]),
    *(Binding(str(face), f"by_face({face})", show=False) for face in FACES[1:]),
    Binding("0,backspace", "release", show=False, tooltip="Release all dice"),
]
SCORE = Binding("enter", "score", "Score", key_display="⏎", tooltip="Score the box under the cursor")
RESULT = Binding("enter", "result", "Result", key_display="⏎", tooltip="See the result")
CURSOR_KEYS = [
    Binding(
        "down,j", "cursor(1)", show=False, key_display="↑↓", tooltip="Move the cursor over the open boxes"
    ),
    Binding("up,k", "cursor(-1)", show=False),
]
SECTION_KEYS = [
    Binding("left", "section(True)", show=False),
    Binding("right", "section(False)", show=False),
]
LOOKING_KEYS = [
    Binding("d", "why", "Why", tooltip="Why: the reason, every move, exact chances"),
    Binding("d", "detail", show=False, tooltip="Exact chances, and their working"),
    Binding("tab", "cards", show=False, tooltip="See every card"),
    Binding("g", "spread", show=False, tooltip="Plot the spread of your final score"),
    Binding("c", "copy", show=False, tooltip="Copy the position as a command"),
]

INTERRUPTING_KEYS = [
    Binding("t,escape", "think_again", "Think again", tooltip="Think again"),
    Binding("s", "show_me", "Show me", tooltip="Show the best move (a hint)"),
    Binding("p", "play_anyway", "Play it anyway", tooltip="Play the move anyway"),
    Binding("s", "hurry_bots", show=False, tooltip="Skip the bots' turns"),
]
"""The keys for when the coach has stopped a move, or a bot is playing."""
GAME_KEYS = [
    *CURSOR_KEYS,
    *SECTION_KEYS,
    ROLL_UNLISTED,
    Binding("a", "best_move", "Best move", tooltip="Make the best move"),
    Binding("a", "best_move_as_hint", show=False, tooltip="Make the best move (a hint)"),
    Binding("h", "hint", "Hint", tooltip="Show the advice (a hint)"),
    Binding("h", "hide", show=False, tooltip="Hide the advice"),
    Binding("h", "unhide", "Advice", tooltip="Show the advice again"),
    Binding("u", "undo", show=False, tooltip="Undo the last box"),
    *LOOKING_KEYS,
    Binding("t", "goal", show=False, tooltip="Play for a target score, or for the win"),
    Binding("w", "win", show=False, tooltip="Play to win, or for points again"),
    Binding("x", "stop_solving", show=False, tooltip="Stop solving for the goal"),
    Binding("l", "level", show=False, tooltip="Change your advice level"),
    Binding("p", "people_listed", "Players", tooltip="Players: skip, rename, leave, join, or end early"),
    Binding("p", "people", show=False, tooltip="Players: skip, rename, leave, join, or end early"),
    Binding("e", "study", show=False, tooltip="Set up a position, starting from this one"),
]
