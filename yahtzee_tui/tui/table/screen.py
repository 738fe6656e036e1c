"""What every screen with the table on it shares: its layout, the cursor, holds and closer looks."""

from rich.text import Text
from textual import events, on
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widget import Widget

from advisor import Hold, IllegalError, Score
from advisor.game.game import Game
from advisor.rules.boxes import Box
from advisor.rules.dice import places
from advisor.rules.position import Move
from advisor.rules.rule_sets import Rules

from ...text.sharing import advise_line
from ..jobs import is_open
from ..page import Page, Result
from ..sizes import REGULAR, Layout, layout_for
from ..widgets.die import DieSize
from .footer import StillFooter
from .widgets.advice import AdvicePanel
from .widgets.card import ScoreCard, card_columns
from .widgets.chances import ChancesPanel
from .widgets.dice import Tray
from .widgets.panel import BoxPanel, Panel
from .widgets.players import PlayersPanel, TurnLog
from .widgets.sheet import ScoreSheet
from .widgets.turn_bar import Keypad, TurnBar
from .widgets.view import TableView

_PLAYERS_WITH_A_ROW_EACH, _FEW_BOXES = 3, 10
_DICE_IN_A_TRAY, _ROWS_UNDER_MEDIUM_DICE, _BOXES_UNDER_LARGE_DICE = 5, 9, 15


def _die_size(layout: Layout, rules: Rules) -> DieSize:
    """The size of the dice, which is smaller where a sixth die or a long card needs the room."""
    sizes: dict[Layout, tuple[DieSize, DieSize, bool]] = {
        "narrow": ("small", "tight", False),
        "regular": ("medium", "small", card_columns(rules).height > _ROWS_UNDER_MEDIUM_DICE),
        "wide": ("large", "medium", len(rules.boxes) > _BOXES_UNDER_LARGE_DICE),
    }
    usual, smaller, long_card = sizes[layout]
    return smaller if long_card or rules.dice > _DICE_IN_A_TRAY else usual


class Across(Horizontal):
    BLANK = True  # Textual then spends next to nothing on it in each repaint.


class Down(Vertical):
    BLANK = True


class TableScreen(Page[Result]):
    """The table. A subclass says what is on it, and calls `show` when that has changed."""

    AUTO_FOCUS = ""
    BLANK = True

    def __init__(self) -> None:
        super().__init__()
        self._moved_cursor: tuple[Game, Box] | None = None
        self.layout_name: Layout = "regular"
        self._has_company = False

    @property
    def game(self) -> Game:
        raise NotImplementedError

    @property
    def held(self) -> frozenset[int]:
        raise NotImplementedError

    def view(self) -> TableView:
        raise NotImplementedError

    def hold(self, held: frozenset[int]) -> None:
        """A screen that only shows a game ignores this, and `attempt`."""

    def attempt(self, move: Move) -> None:
        pass

    @property
    def rules(self) -> Rules:
        return self.game.rules

    @property
    def by_face(self) -> bool:
        return self.app.settings.hold_by_face

    def compose_body(self) -> ComposeResult:
        view, game = self.view(), self.game
        self.layout_name = layout = layout_for(self.app.size)
        self._has_company = len(game.seats) > 1
        keypad = [Keypad(view)] if game.setup.typed else []
        others = PlayersPanel(view) if self._has_company else TurnLog(view)
        die_size = _die_size(layout, game.rules)
        tray = Tray(view, die_size)
        if layout == "narrow":
            with Down(id="table", classes=f"{layout} -{die_size}"):
                with Across(id="top"):
                    yield Down(TurnBar(view), tray, *keypad, others, id="main")
                    yield AdvicePanel(view)
                yield ScoreCard(view, with_chances=True)
            return
        with Across(id="table", classes=layout):
            with Down(id="main"):
                yield TurnBar(view)
                yield tray
                yield from keypad
                yield from [ScoreSheet(view)] if layout == "wide" else [ScoreCard(view), others]
            with Down(id="side"):
                yield AdvicePanel(view)
                yield ChancesPanel(view)
                if layout == "wide" or self._has_company:
                    yield TurnLog(view)

    def footer(self) -> StillFooter:
        roomy = self.app.size.width >= REGULAR.width
        return StillFooter(compact=not roomy, show_command_palette=roomy)

    def on_mount(self) -> None:
        self.show()

    @on(events.Resize)
    async def fit(self) -> None:
        """Lay the table out afresh if the terminal, or a latecomer, calls for that."""
        if (layout_for(self.app.size), len(self.game.seats) > 1) != (self.layout_name, self._has_company):
            await self.recompose()
            self.changed()
            self.refresh_bindings()

    def changed(self) -> None:
        """Show the view, after something that may also have changed the keys on offer."""
        self.show()
        self.refresh_bindings()

    def shown_part(self) -> Widget:
        """The widget that holds the panels in sight."""
        return self.query_one("#table")

    def show(self) -> None:
        if not is_open(self):
            return
        view = self.view()
        view.pointed = self.pointed
        if view.crib and self.layout_name == "narrow":  # It has no panel for one.
            view.prompt = [*view.prompt[:1], *map(Text, view.crib[1:]), *view.prompt[1:]]
        for panel in self.shown_part().walk_children(Panel):
            if isinstance(panel, Tray):
                panel.display = (
                    not view.box_keys
                )  # The scorepad has no dice, and the players can use the room.
            elif isinstance(panel, ChancesPanel):
                self._share_the_sidebar(panel, view.watched)
            panel.show(view)

    def _share_the_sidebar(self, chances: ChancesPanel, watched: bool) -> None:
        """The chances keep a row for every box, as a change of height lays the whole screen out anew.

        Only a regular table is short of room. There they give some to the advice, once in a game. The last
        turns take their place while others play, and until the next roll if the players' rows omit them.
        """
        game, boxes = self.game, len(self.rules.boxes)
        if self.layout_name == "wide":
            chances.styles.height = boxes + 3
            return
        chances.styles.height = 2 + (boxes if len(game.card.open) > _FEW_BOXES else min(boxes, _FEW_BOXES))
        if self._has_company:
            crowded = len(game.seats) > _PLAYERS_WITH_A_ROW_EACH and any(seat.bot for seat in game.seats)
            recap = watched or bool(game.seat.bot) or game.over or (crowded and not game.dice)
            chances.display, self.query_one(TurnLog).display = not recap, recap

    @property
    def moved_cursor(self) -> Box | None:
        """Where the player put the cursor, if that was in this very position."""
        if self._moved_cursor and self._moved_cursor[0].events == self.game.events:
            return self._moved_cursor[1]
        return None

    @property
    def cursor(self) -> Box | None:
        """The cursor's box. At first it is the one with the most points now, which gives no advice away."""
        game = self.game
        if self.moved_cursor or not game.dice:
            return self.moved_cursor
        entries = game.card.entries(game.dice)
        return game.rules.box(max(entries, key=lambda name: entries[name].points))

    @property
    def chosen(self) -> Move | None:
        """What the player has laid out. Holding nothing and an untouched cursor are no choice yet."""
        game = self.game
        if not game.dice:
            return None
        if game.rolls_left and len(self.held) < len(game.dice):
            return Hold(game.kept(self.held)) if self.held else None
        box = self.cursor if game.rolls_left else self.moved_cursor
        return Score(box.name) if box and box in game.card.legal_boxes(game.dice) else None

    @property
    def pointed(self) -> Move | None:
        """The player's choice or, short of one, the box that Enter would score if they have a box in mind."""
        game, box = self.game, self.moved_cursor if self.game.rolls_left else self.cursor
        at_box = game.dice and box and box in game.card.legal_boxes(game.dice)
        return self.chosen or (Score(box.name) if box and at_box else None)

    def move_cursor(self, box: Box) -> None:
        self._moved_cursor = self.game, box
        self.show()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return {"by_place": not self.by_face, "by_face": self.by_face}.get(action, True)

    async def on_tray_clicked(self, message: Tray.Clicked) -> None:
        await self.run_action(f"die({message.place})" if self.game.dice else "roll")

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

    def action_by_place(self, place: int) -> None:
        if place <= self.rules.dice:
            self.action_die(place - 1)

    def action_by_face(self, face: int) -> None:
        """Hold one more die of this face, or release them if all are held."""
        self.game.check_hold()
        showing = frozenset(at for at, each in enumerate(self.game.dice) if each == face)
        if not showing:
            raise IllegalError(f"no die shows a {face}")
        self.hold(self.held | {min(showing - self.held)} if showing - self.held else self.held - showing)

    def action_die(self, at: int) -> None:
        self.hold(self.held ^ {at})

    def action_release(self) -> None:
        self.hold(frozenset())

    def action_roll(self) -> None:
        self.attempt(Hold(self.game.kept(self.held)))

    def action_cursor(self, step: int) -> None:
        if boxes := self.game.card.open_boxes:
            at = boxes.index(self.cursor) + step if self.cursor in boxes else min(step, 0)
            self.move_cursor(boxes[at % len(boxes)])

    def action_section(self, left: bool) -> None:
        """Move to the nearest row of the card's left or right column."""
        columns = card_columns(self.rules)
        row = columns.row_of(self.cursor or self.rules.boxes[0])
        there = columns.left if left else columns.right
        if boxes := [box for box in self.game.card.open_boxes if box in there]:
            self.move_cursor(min(boxes, key=lambda box: abs(columns.row_of(box) - row)))

    def action_score(self) -> None:
        self.attempt(Score((self.cursor or self.rules.boxes[0]).name))

    def action_box(self, name: str, seat: int | None = None) -> None:
        if seat not in (None, self.game.to_move):
            return
        if name in self.game.card.open:
            self.move_cursor(self.rules.box(name))
        self.attempt(Score(name))

    def action_lay_out(self) -> None:
        """A click on the advised move lays it out, ready to be played."""
        move = self.view().advised
        if isinstance(move, Hold):
            self.hold(places(self.game.dice, move.dice))
        elif move:
            self.move_cursor(self.rules.box(move.box))

    def action_why(self) -> None:
        self.action_detail()

    def action_detail(self, first: str = "") -> None:
        from .detail import DetailDialog

        view = self.view()
        view.pointed = self.pointed
        if not view.odds or view.game.over:
            raise IllegalError("the detail is part of the advice, which is not showing")
        self.app.push_screen(DetailDialog(view, first))

    def action_working(self, name: str) -> None:
        if name in self.game.card.open:
            self.move_cursor(self.rules.box(name))
        if self.view().odds and self.game.rolls_left:
            self.action_detail("Working")

    def action_cards(self) -> None:
        from .cards import CardsDialog

        self.app.push_screen(CardsDialog(self.game, self.view().win))

    def action_spread(self) -> None:
        from .spread import SpreadDialog

        self.app.push_screen(SpreadDialog(self.game))

    def action_copy(self) -> None:
        command = advise_line(self.game.position, self.view().goal)
        self.app.copy(command)
        self.say(f"Copied: {command}")
