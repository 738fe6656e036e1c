"""The five dice."""

from typing import NamedTuple

from advisor import Hold
from advisor.rules.dice import DICE, places

from ..text.lines import Line, Span, beside, fit, line, padded, restyled
from ..text.names import colour, player
from .view import TableView

_PIPS = ("", "4", "08", "048", "0268", "02468", "023568")
"""By face: the cells of a 3×3 grid that have a pip."""


class DieSize(NamedTuple):
    width: int
    height: int


SMALL, MEDIUM, LARGE = DieSize(7, 5), DieSize(9, 5), DieSize(13, 7)


def die(
    face: int, size: DieSize, label: str = "", top: str = "", held: bool = False, colour: str = ""
) -> list[Line]:
    corners, across, down = ("┏┓┗┛", "━", "┃") if held else ("╭╮╰╯", "─", "│")
    edge, inner = colour or ("accent" if held else "die"), size.width - 2
    dot, between = ("▐█▌", "") if size == LARGE else ("●", " " * (size == MEDIUM))

    def rim(left: str, text: str, right: str, style: str) -> Line:
        before = (inner - len(text)) // 2
        after = inner - len(text) - before
        return [Span(left + across * before, edge), Span(text, style), Span(across * after + right, edge)]

    grid = [dot if str(cell) in _PIPS[face] else " " * len(dot) for cell in range(9)]
    rows = [between.join(grid[row : row + 3]) for row in (0, 3, 6)]
    if size == LARGE:
        rows = [rows[0], "", rows[1], "", rows[2]]
    pip = f"pip {colour or ('accent' if held else '')}"
    return [
        rim(corners[0], top, corners[1], "good bold"),
        *([Span(down, edge), Span(row.center(inner), pip), Span(down, edge)] for row in rows),
        rim(corners[2], label, corners[3], f"{edge} bold" if held else "muted"),
    ]


def row_of(dice: list[list[Line]], size: DieSize) -> list[Line]:
    return beside(*((lines, size.width) for lines in dice), gap="")


def tray(view: TableView, size: DieSize, numbered: bool = True) -> list[Line]:
    game = view.game
    faces = view.faces or game.dice
    if not faces:
        return _hand_over(view, size)
    advised: frozenset[int] = frozenset()
    if isinstance(move := view.advised, Hold) and not view.faces:
        # Of two equal dice, mark the one that is already held.
        order = sorted(range(DICE), key=lambda at: at not in view.held)
        advised = frozenset(order[at] for at in places(tuple(faces[at] for at in order), move.dice))
    dice = []
    for at, face in enumerate(faces):
        held = at in view.held
        key = f"{at + 1} " if numbered else ""
        label = f" {key}held " if held and size == LARGE else f"{key}held" if held else key.strip()
        top = "" if at not in advised else "▼keep" if size == SMALL else "▼ keep"
        colour = "faint" if not face else ""
        if view.joy is not None:
            colour = f"seat{(view.joy - at) % 8}" if view.joy else "accent"
        drawn = die(face, size, label.replace(" ", "") if size == SMALL else label, top, held, colour)
        dice.append([restyled(row, action=f"die {at}") for row in drawn])
    return row_of(dice, size)


def _hand_over(view: TableView, size: DieSize) -> list[Line]:
    """Before a turn's first roll, the tray says whose turn it is."""
    game, inner = view.game, size.width * DICE - 2
    edge = "accent" if game.over else colour(game, game.to_move)
    if game.over:
        words = [line(Span("The game is over", "bold"))]
    elif game.seat.bot:
        words = [line(player(game, game.to_move, inner - 12, "bold"), " is playing")]
    else:
        words = [
            line(player(game, game.to_move, inner - 12, "bold"), ", your turn"),
            [],
            line("Press ", Span("space", "accent bold"), " to roll"),
        ]
    body = padded([*padded([], (size.height - 2 - len(words)) // 2), *words], size.height - 2)
    lines = [
        line(Span(f"╭{'─' * inner}╮", edge)),
        *(line(Span("│", edge), fit(row, inner, "^"), Span("│", edge)) for row in body),
        line(Span(f"╰{'─' * inner}╯", edge)),
    ]
    return [restyled(row, action="roll") for row in lines]
