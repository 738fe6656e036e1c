"""Turning a visitor's view into HTML. The templates escape everything that they are given."""

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from advisor.rules.dice import FACES

from ...session import choices
from ...session.starting import tally_after
from ...store.saved import Saved
from ...text.names import LEVEL_MEANINGS, LEVELS
from ...text.palette import SEAT_MARKS
from ...text.rules import rule_sections, turn_sentence
from ...view.outcome import SeatReview, outcome_of
from . import layout
from .visitor import Visitor

_templates = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.filters["upper_first"] = lambda text: text[:1].upper() + text[1:]
_templates.globals |= {
    "layout": layout,
    "FACES": FACES,
    "LEVELS": LEVELS,
    "LEVEL_MEANINGS": LEVEL_MEANINGS,
    "SEAT_MARKS": SEAT_MARKS,
}


def compile_templates() -> None:
    """Have every template ready, so that no move waits for one."""
    for name in _templates.list_templates():
        _templates.get_template(name)


def _render(template: str, visitor: Visitor, **values: Any) -> str:
    return _templates.get_template(template).render(visitor=visitor, view=visitor.view, **values)


def draw_result(
    visitor: Visitor, saved: Saved, seat: int | None, review: SeatReview | None, is_pending: bool
) -> str:
    """Draw a finished game whole, so that the page needs nothing more from the host."""
    outcome = outcome_of(saved.game, tally_after(saved))
    return _render("result.html", visitor, outcome=outcome, me=seat, review=review, is_pending=is_pending)


def draw_table(visitor: Visitor) -> str:
    table, view, seat = visitor.table, visitor.view, visitor.seat
    if visitor.is_at_the_door:
        return _render("door.html", visitor, has_room=table.has_room, usual_level=table.hosting.advice)
    if not table.hosting.started:
        return _render("lobby.html", visitor, me=seat)
    misplaced = choices.misplaced_entry(table, visitor.viewer)
    shown = view.mover if seat is None else seat
    return _render(
        "table.html",
        visitor,
        me=seat,
        shown=shown,
        cells=layout.cells(view, shown, seat is not None, misplaced[1] if misplaced else None),
        can_move=misplaced is not None,
        **_for_the_panel(visitor),
    )


def _for_the_panel(visitor: Visitor) -> dict[str, Any]:
    """Work out what the open panel shows."""
    table, box = visitor.table, visitor.choosing.box
    match visitor.panel:
        case "rules":
            return {"turn": turn_sentence(table.rules), "sections": rule_sections(table.rules)}
        case "why":
            return {"comparison": table.details(visitor.viewer, box).comparison()}
        case "goal":
            return {"goals": choices.goals(table, visitor.viewer)}
        case "points":
            return {"offer": visitor.points_on_offer()}
        case "move":
            places = choices.destinations(table, visitor.viewer, box or "")
            return {"destinations": [place for place in places if place.seat == visitor.seat]}
    return {}
