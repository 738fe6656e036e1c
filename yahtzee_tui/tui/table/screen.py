"""What every screen with the table on it shares: its layout, the cursor, holds and closer looks."""

from textual import events, on
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widget import Widget

from advisor import Hold, IllegalError, Score
from advisor.rules.position import Move

from ...view.details import Details
from ...view.model import RulesInfo, View
from ..jobs import is_open
from ..page import Page, Result
from ..sizes import REGULAR, Layout, layout_for
from ..widgets.die import DieSize
from .footer import StillFooter
from .widgets.advice import AdvicePanel
from .widgets.card import ScoreCard, card_columns
from .widgets.chances_panel import ChancesPanel
from .widgets.dice import Tray
from .widgets.panel import USUAL_CONTROLS, BoxPanel, Controls, Panel
from .widgets.players import PlayersPanel, TurnLog
from .widgets.sheet import ScoreSheet
from .widgets.turn_bar import Keypad, TurnBar

_FEW_BOXES = 10
_DICE_IN_A_TRAY, _ROWS_UNDER_MEDIUM_DICE, _BOXES_UNDER_LARGE_DICE = 5, 9, 15


def _die_size(layout: Layout, rules: RulesInfo) -> DieSize:
    """Return the size of the dice, which is smaller where a sixth die or a long card needs the room."""
    many_dice = rules.dice > _DICE_IN_A_TRAY
    if layout == "narrow":
        return "tight" if many_dice else "small"
    if layout == "regular":
        return "small" if many_dice or card_columns(rules).height > _ROWS_UNDER_MEDIUM_DICE else "medium"
    return "medium" if many_dice or len(rules.boxes) > _BOXES_UNDER_LARGE_DICE else "large"


class BlankHorizontal(Horizontal):
    BLANK = True  # Textual then spends next to nothing on it in each repaint.


class BlankVertical(Vertical):
    BLANK = True


class TableScreen(Page[Result]):
    """The table. A subclass gives the `view` to lay out, and calls `show` when that has changed."""

    CSS_PATH = None  # Its styles are the app's own.
    AUTO_FOCUS = ""
    BLANK = True

    def __init__(self) -> None:
        super().__init__()
        self.moved_cursor: str | None = None
        """The box that the player has moved the cursor to. A subclass clears this with each new position."""
        self.layout_name: Layout = "regular"
        self._has_other_players = False

    @property
    def view(self) -> View:
        raise NotImplementedError

    def details(self) -> Details:
        raise NotImplementedError

    @property
    def controls(self) -> Controls:
        return USUAL_CONTROLS

    def hold(self, held: frozenset[int]) -> None:
        """Hold the dice in these places. A screen that only shows a game ignores this."""

    def attempt(self, move: Move) -> None:
        """Make a move. A screen that only shows a game ignores this."""

    @property
    def holds_by_face(self) -> bool:
        return self.app.settings.hold_by_face

    def compose_body(self) -> ComposeResult:
        view = self.view
        self.layout_name = layout = layout_for(self.app.size)
        self._has_other_players = len(view.seats) > 1
        die_size = _die_size(layout, view.rules)
        dice: list[Widget] = [TurnBar(view), Tray(view, die_size)]
        if view.has_real_dice:
            dice.append(Keypad(view))
        others = PlayersPanel(view) if self._has_other_players else TurnLog(view)
        if view.is_scoreboard and layout != "wide":
            yield BlankVertical(
                TurnBar(view), Tray(view, "small"), ScoreSheet(view), id="table", classes="scoreboard"
            )
        elif layout == "narrow":
            with BlankVertical(id="table", classes=f"narrow -{die_size}"):
                with BlankHorizontal(id="top"):
                    yield BlankVertical(*dice, others, id="main")
                    yield AdvicePanel(view, is_narrow=True)
                yield ScoreCard(view, with_figures=True)
        elif layout == "regular":
            with BlankHorizontal(id="table", classes="regular"):
                yield BlankVertical(*dice, ScoreCard(view), others, id="main")
                yield BlankVertical(AdvicePanel(view), ChancesPanel(view, self._has_other_players), id="side")
        else:
            with BlankHorizontal(id="table", classes="wide"):
                yield BlankVertical(*dice, ScoreSheet(view), id="main")
                yield BlankVertical(AdvicePanel(view), ChancesPanel(view), TurnLog(view), id="side")

    def footer(self) -> StillFooter:
        roomy = self.app.size.width >= REGULAR.width
        return StillFooter(compact=not roomy, show_command_palette=roomy)

    def on_mount(self) -> None:
        self.show()

    @on(events.Resize)
    async def fit(self) -> None:
        """Lay the table out afresh if the terminal, or a latecomer, calls for that."""
        has_other_players = len(self.view.seats) > 1
        if layout_for(self.app.size) != self.layout_name or has_other_players != self._has_other_players:
            await self.recompose()
            self.changed()
            self.refresh_bindings()

    def changed(self) -> None:
        """Show the view, after something that may also have changed the keys on offer."""
        self.show()
        self.refresh_bindings()

    def shown_part(self) -> Widget:
        """Return the widget that holds the panels in sight."""
        return self.query_one("#table")

    def show(self) -> None:
        if not is_open(self):
            return
        view, controls = self.view, self.controls
        for panel in self.shown_part().walk_children(Panel):
            if isinstance(panel, Tray):
                panel.display = not controls.box_keys  # The scorepad has no dice, and can use the room.
            elif isinstance(panel, ChancesPanel):
                panel.styles.height = self._height_of_the_chances(view)
            panel.show(view, controls)

    def _height_of_the_chances(self, view: View) -> int:
        """Keep a row for every box, as a change of height lays the whole screen out anew.

        Only a regular table is short of room. There the chances give some to the advice, once in a game.
        """
        boxes = len(view.rows)
        if self.layout_name == "wide":
            return boxes + 3
        most_open = max(seat.points.count(None) for seat in view.seats if seat.is_playing)
        return 2 + (boxes if most_open > _FEW_BOXES else min(boxes, _FEW_BOXES))

    def move_cursor(self, box_name: str) -> None:
        self.moved_cursor = box_name
        self.show()

    def _move_cursor_if_open(self, box_name: str) -> None:
        if any(box.name == box_name for box in self.view.open_boxes):
            self.move_cursor(box_name)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return {"by_place": not self.holds_by_face, "by_face": self.holds_by_face}.get(action, True)

    async def on_tray_clicked(self, message: Tray.Clicked) -> None:
        await self.run_action(f"die({message.place})" if self.view.has_dice else "roll")

    @on(BoxPanel.Clicked)
    async def _box_clicked(self, message: BoxPanel.Clicked) -> None:
        if isinstance(message.panel, ChancesPanel):
            await self.run_action(f"working({message.box.name!r})")
        else:
            await self.run_action(f"box({message.box.name!r}, {message.seat})")

    async def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        await self.run_action("wheel(1)")

    async def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        await self.run_action("wheel(-1)")

    def action_wheel(self, step: int) -> None:
        self.action_cursor(step)

    def action_by_place(self, number: int) -> None:
        if number <= len(self.view.dice):
            self.action_die(number - 1)

    def action_by_face(self, face: int) -> None:
        """Hold one more die of this face, or release them if all are held."""
        view = self.view
        showing = frozenset(place for place, die in enumerate(view.dice) if die.face == face)
        if view.has_dice and view.rolls_left and not showing:
            raise IllegalError(f"no die shows a {face}")
        free = showing - view.held
        self.hold(view.held | {min(free)} if free else view.held - showing)

    def action_die(self, place: int) -> None:
        self.hold(self.view.held ^ {place})

    def action_release(self) -> None:
        self.hold(frozenset())

    def action_roll(self) -> None:
        self.attempt(Hold(self.view.held_faces))

    def action_roll_unlisted(self) -> None:
        self.action_roll()

    def action_cursor(self, step: int) -> None:
        view = self.view
        if names := [box.name for box in view.open_boxes]:
            index = names.index(view.cursor) + step if view.cursor in names else min(step, 0)
            self.move_cursor(names[index % len(names)])

    def action_section(self, left: bool) -> None:
        """Move to the nearest row of the card's left or right column."""
        view = self.view
        columns = card_columns(view.rules)
        row = columns.row_of(view.cursor or view.rows[0].box.name)
        if names := [box.name for box in view.open_boxes if box in (columns.left if left else columns.right)]:
            self.move_cursor(min(names, key=lambda name: abs(columns.row_of(name) - row)))

    def action_score(self) -> None:
        self.attempt(Score(self.view.cursor or self.view.rows[0].box.name))

    def action_box(self, name: str, seat: int | None = None) -> None:
        if seat in (None, self.view.mover):
            self._move_cursor_if_open(name)
            self.attempt(Score(name))

    def action_lay_out(self) -> None:
        """Lay the advised move out, ready to be played."""
        view = self.view
        if view.advice and view.advice.box:
            self.move_cursor(view.advice.box)
        elif view.advice:
            self.hold(frozenset(place for place, die in enumerate(view.dice) if die.is_advised))

    def action_why(self) -> None:
        self.action_detail()

    def action_detail(self, first: str = "") -> None:
        from .detail import DetailDialog

        if not self.view.shows_odds:
            raise IllegalError("the detail is part of the advice, which is not showing")
        self.app.push_screen(DetailDialog(self.view, self.details(), first))

    def action_working(self, name: str) -> None:
        self._move_cursor_if_open(name)
        if self.view.shows_odds and self.view.rolls_left:
            self.action_detail("Working")

    def action_cards(self) -> None:
        from .cards import CardsDialog

        self.app.push_screen(CardsDialog(self.details()))

    def action_spread(self) -> None:
        from .detail import SpreadDialog

        self.app.push_screen(SpreadDialog(self.view, self.details()))

    def action_copy(self) -> None:
        command = self.details().command_line()
        self.say(f"Copied: {command}" if self.app.copy(command) else f"To copy: {command}")
