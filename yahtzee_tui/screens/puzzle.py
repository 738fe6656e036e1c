"""One position, answered on the table and then explained."""

from collections.abc import Callable
from dataclasses import replace

from advisor import Advice, Hold
from advisor.advice.words import fine_percent, loss
from advisor.game.game import Game
from advisor.learn.drills import Puzzle
from advisor.rules.position import Move

from ..text.lines import Part, Span, line, muted, restyled
from ..widgets.view import TableView
from .page import BACK, Host, Key
from .table import TablePage


class PuzzlePage(TablePage):
    def __init__(
        self,
        host: Host,
        puzzle: Puzzle,
        name: str,
        title: str,
        answered: Callable[[bool], None],
        following: Callable[[], None] | None = None,
    ) -> None:
        super().__init__(host)
        self.puzzle, self._game, self._title = puzzle, puzzle.game(name), title
        self._answered, self._following = answered, following
        self._held: frozenset[int] = frozenset()
        self.tally = ""
        self._gave_up = False
        self._answer: tuple[Move, Advice, bool] | None = None

    @property
    def game(self) -> Game:
        return self._game

    @property
    def held(self) -> frozenset[int]:
        return self._held

    def own_keys(self) -> list[Key]:
        if self._answer is None:
            return [*self.playing_keys(), Key("h a", "reveal", "Give up", "Give up and see the answer"), BACK]
        following = [Key("n", "following", "Next", "The next drill")] if self._following else []
        return [*following, *self.looking_keys(), *self.box_keys()[1:], BACK]

    def hold(self, held: frozenset[int]) -> None:
        if self._answer is None:
            self._game.check_hold()
            self._held = held

    def attempt(self, move: Move) -> None:
        if self._answer is None:
            if isinstance(move, Hold):
                self._game.check_roll(move.dice)
            else:
                self._game.check_score(move.box)
            self._settle(move, self.puzzle.is_solved_by(move))

    def _settle(self, move: Move, right: bool) -> None:
        self._answer = move, self.puzzle.advice(), right
        self._answered(right)

    def view(self) -> TableView:
        target = self.puzzle.target
        view = TableView(self._game, self._held, self.cursor, title=self._title, status=muted(self.tally))
        if self._answer and self._following:
            onward = line(Span("n", "accent bold"), " Next drill  ")
            view.status = line(restyled(onward, action="following"), view.status)
        if self._answer is None:
            aim = (
                "the most points"
                if target is None
                else f"{target} or more: {target - self._game.card.score} to go"
            )
            view.panel = [Span(self._title, "accent"), f"Find the best move for {aim}."]
            how = (
                "Hold dice and press space, or score a box."
                if self._game.rolls_left
                else "Choose the box to score."
            )
            view.message = [muted(how)]
            return view
        move, advice, right = self._answer
        ranked = advice.of(move)
        view.odds, view.advice, view.goal = True, advice, target
        view.chosen = None if self._gave_up else move
        gap = loss(ranked.cost) if target is None else f"yours: {fine_percent(ranked.value)}"
        word: Part = Span("Right! ", "good bold") if right else Span(f"Not the best ({gap}). ", "bad bold")
        against = replace(view, chosen=move if ranked.cost else self.puzzle.tempting, cursor=None)
        view.message = [line("" if self._gave_up else word, why) for why in self.explanation(against)]
        return view

    def action_reveal(self) -> None:
        self._gave_up = True
        self._settle(self.puzzle.tempting, False)

    def action_following(self) -> None:
        if self._following:
            self._following()
