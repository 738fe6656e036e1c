"""What every page with the table on it shares: the cursor, holding dice, and the closer looks."""

from advisor import Hold, IllegalError, Score
from advisor.game.game import Game
from advisor.rules.dice import DICE, FACES, places
from advisor.rules.position import Move
from advisor.rules.rule_sets import Box, Rules

from ..text.advice import verdict
from ..text.lines import Line, Part, Span
from ..text.names import sentence
from ..text.sharing import advise_line
from ..widgets.board import board
from ..widgets.view import TableView
from .detail import CardsPage, DetailPage, SpreadPage
from .page import Host, Key, Page


class TablePage(Page):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._moved_cursor: tuple[Game, Box] | None = None

    @property
    def game(self) -> Game:
        raise NotImplementedError

    @property
    def held(self) -> frozenset[int]:
        raise NotImplementedError

    def view(self) -> TableView:
        raise NotImplementedError

    def hold(self, held: frozenset[int]) -> None:
        """A page that only shows a game ignores this, and `attempt`."""

    def attempt(self, move: Move) -> None:
        pass

    @property
    def rules(self) -> Rules:
        return self.game.rules

    @property
    def by_face(self) -> bool:
        return self.host.settings.hold_by_face

    @property
    def moved_cursor(self) -> Box | None:
        """Where the player put the cursor, if that was in this very position."""
        if self._moved_cursor and self._moved_cursor[0].events == self.game.events:
            return self._moved_cursor[1]
        return None

    @property
    def cursor(self) -> Box | None:
        """It starts on the legal box with the most points now, which gives no advice away."""
        game = self.game
        if self.moved_cursor or not game.dice:
            return self.moved_cursor
        entries = game.card.entries(game.dice)
        return game.rules.box(max(entries, key=lambda name: entries[name].points))

    def playing_keys(self) -> list[Key]:
        game, digits = self.game, FACES if self.by_face else range(1, DICE + 1)
        holding = bool(game.dice and game.rolls_left)
        caption = f"1-{digits[-1]}"
        return [
            *(Key(str(digit), f"digit {digit}") for digit in digits),
            Key("space r", "roll", "Roll" if game.rolls_left else "", "Roll the dice that are not held"),
            Key(
                "1",
                "",
                "Hold" if holding else "",
                f"Hold or release a die, by its {'face' if self.by_face else 'place'}",
                caption,
            ),
            Key("0 backspace", "release", help="Release all dice"),
            *self.box_keys(),
        ]

    def box_keys(self) -> list[Key]:
        return [
            Key(
                "enter",
                "score",
                "Score" if self.game.dice else "",
                "Score the box under the cursor",
                "↑↓ enter",
            ),
            Key("down j", "cursor 1"),
            Key("up k", "cursor -1"),
        ]

    def looking_keys(self) -> list[Key]:
        return [
            Key("d", "detail", "Detail", "Detail: reasons, every move, exact odds, working"),
            Key("tab", "cards", "Cards" if self.game.rivals else "", "See every card"),
            Key("g", "spread", "Spread", "Plot the spread of the final score"),
            Key("c", "copy", help="Copy the position as a command"),
        ]

    def draw(self, width: int, height: int) -> list[Line]:
        view = self.view()
        if self.notice:
            view.message = [Span(self.notice, "accent bold")]
        return board(view, width, height, numbered=not self.by_face)

    def explanation(self, view: TableView) -> list[Part]:
        """Why the cursor's box is barred, or else why the advised move is best."""
        game = view.game
        if game.dice and view.cursor and (refusal := game.card.refusal(view.cursor, game.dice)):
            return [Span(sentence(refusal), "bad")]
        if not (view.advice and view.advised):
            return []
        return list(verdict(view.advice, view.goal, view.argued))

    def action_digit(self, digit: str) -> None:
        if not self.by_face:
            self.action_die(str(int(digit) - 1))
            return
        self.game.check_hold()
        showing = frozenset(at for at, face in enumerate(self.game.dice) if face == int(digit))
        if not showing:
            raise IllegalError(f"no die shows a {digit}")
        self.hold(self.held | {min(showing - self.held)} if showing - self.held else self.held - showing)

    def action_die(self, at: str) -> None:
        self.hold(self.held ^ {int(at)})

    def action_release(self) -> None:
        self.hold(frozenset())

    def action_roll(self) -> None:
        self.attempt(Hold(self.game.kept(self.held)))

    def action_cursor(self, step: str) -> None:
        if boxes := self.game.card.open_boxes:
            at = boxes.index(self.cursor) + int(step) if self.cursor in boxes else min(int(step), 0)
            self._moved_cursor = self.game, boxes[at % len(boxes)]

    def action_score(self) -> None:
        self.attempt(Score((self.cursor or self.rules.boxes[0]).name))

    def action_box(self, name: str) -> None:
        if name in self.game.card.open:
            self._moved_cursor = self.game, self.rules.box(name)
        self.attempt(Score(name))

    def action_choose(self, rank: str) -> None:
        """A click on an advised move lays it out, ready to be played."""
        if advice := self.view().advice:
            move = advice.moves[int(rank)].move
            if isinstance(move, Hold):
                self.hold(places(self.game.dice, move.dice))
            else:
                self._moved_cursor = self.game, self.rules.box(move.box)

    def action_detail(self, first: str = "") -> None:
        view = self.view()
        if not view.odds or view.game.over:
            raise IllegalError("the detail is part of the advice, which is not showing")
        self.host.open(DetailPage(self.host, view, first))

    def action_working(self, name: str) -> None:
        self._moved_cursor = self.game, self.rules.box(name)
        self.action_detail("Working")

    def action_cards(self) -> None:
        self.host.open(CardsPage(self.host, self.view()))

    def action_spread(self) -> None:
        self.host.open(SpreadPage(self.host, self.view()))

    def action_copy(self) -> None:
        command = advise_line(self.game.position, self.view().goal)
        self.host.copy(command)
        self.notice = f"Copied: {command}"
