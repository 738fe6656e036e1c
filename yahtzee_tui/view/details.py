"""Closer looks at a scene, which are worked out only when someone asks for them."""

from typing import NamedTuple

from rich.text import Text

from advisor import Advice, Distribution, IllegalError, distribution
from advisor.advice.phrases import move_with_points
from advisor.advice.words import counted, fine_percent
from advisor.progress import Progress
from advisor.rules.dice import spaced
from advisor.rules.rule_sets import Rules

from ..text import advice as reports
from ..text.lines import muted, wrap
from ..text.names import goal_text
from ..text.sharing import advise_line
from ..text.winning import win_chance_lines
from .comparison import MoveComparison, compare
from .describe import describe
from .model import View
from .scene import Scene


class Spread(NamedTuple):
    """How the mover's final score may turn out."""

    scores: Distribution
    rules: Rules

    def plot(self, width: int, height: int) -> list[Text]:
        from ..text import spread  # No game opens with this.

        return spread.plot(self.scores, width, height)

    def figures(self, width: int) -> list[Text]:
        from ..text import spread

        return spread.figures(self.scores, self.rules, width)


class Details:
    """Reports on a scene, as sentences or as lines of a given width. They show no more than its view may."""

    def __init__(self, scene: Scene) -> None:
        self._scene, self._game = scene, scene.game

    @property
    def rules(self) -> Rules:
        return self._game.rules

    @property
    def heading(self) -> str:
        if not self._game.dice:
            return "Before the roll"
        return f"{spaced(self._game.position.dice)}, {counted(self._game.rolls_left, 'roll')} left"

    def command_line(self) -> str:
        """Return the `yahtzee advise` command that asks about this position."""
        return advise_line(self._game.position, self._scene.goal)

    def every_card(self, cursor: str | None = None) -> View:
        """Return a view of the cards alone, without advice."""
        win = self._scene.win
        return describe(Scene(self._game, moved_cursor=cursor, win=None if win and win.is_stale else win))

    def spread(self, progress: Progress) -> Spread:
        return Spread(distribution(self._game.card, progress), self.rules)

    # The advice

    @property
    def _advice(self) -> Advice:
        if self._scene.advice is None:
            raise IllegalError("the advice is not showing")
        return self._scene.advice

    def why(self, width: int, stacked: bool = False) -> list[Text]:
        scene = self._scene
        if not self._advice.moves:
            raise IllegalError("roll first: there is nothing to decide yet")
        lines = reports.why(self._advice, scene.ranked_by, scene.argued_against, width, stacked)
        if scene.rule:
            lines += [Text(), *wrap(reports.rule_line(scene.rule), width)]
        if scene.method:
            lines += [Text(), *wrap(muted(scene.method.sentence), width)]
        return lines

    def comparison(self) -> MoveComparison:
        """Set the best move beside another, as plain data."""
        if not self._advice.moves:
            raise IllegalError("roll first: there is nothing to decide yet")
        return compare(self._advice, self._scene.ranked_by, self._scene.argued_against)

    def every_move(self, width: int) -> list[Text]:
        return reports.every_move(self._advice, self._scene.ranked_by, width, self._scene.yours)

    def advice_sentences(self) -> list[str]:
        """Give the advice as whole sentences, for an interface that has no panels."""
        advice, goal = self._advice, self._scene.ranked_by
        if goal is None:
            worth = f"Expected final score {advice.value:.1f}"
        else:
            worth = f"Chance {goal_text(goal)} {fine_percent(advice.value)}"
        sentences = [f"Advice: {move_with_points(advice.moves[0].move, advice.position)}. {worth}."]
        if self._scene.method:
            sentences.append(f"{self._scene.method.phrase}.")
        sentences.append(reports.reason_wordings(advice, self._scene.argued_against)[0])
        if self._scene.rule:
            sentences.append(reports.rule_line(self._scene.rule))
        if traded := reports.trade_sentence(advice, goal):
            sentences.append(traded)
        elif goal is not None and reports.is_tied(advice):
            sentences.append(f"{reports.tie_text(advice, goal)}.")
        return sentences

    # The chances

    def box_chances(self, width: int) -> list[Text]:
        scene = self._scene
        return reports.box_table(self._game.position, scene.hold, width, scene.preferred_holds)

    def bonus_sentence(self) -> str | None:
        chance = self._scene.bonus_chance
        return None if chance is None else reports.bonus_line(chance)

    def all_chances(self, width: int) -> list[Text]:
        lines = [*self.box_chances(width), Text()]
        if bonus := self.bonus_sentence():
            lines += [*wrap(bonus, width), Text()]
        return lines + reports.face_table(self._game.position, width)

    def working(self, box_name: str, width: int) -> list[Text]:
        """Show how one box's chance is worked out."""
        from advisor.odds.question import OddsQuestion  # No game opens with these.

        from ..text.questions import answer
        from ..text.working import working

        position, box = self._game.position, self.rules.box(box_name)
        if not position.rolls_left:
            return wrap("No rolls are left, so there is no chance to work out.", width)
        if box.takes_any:
            return reports.averages(position, box, width)
        question = OddsQuestion.about_box(position, box, self._scene.preferred_holds)
        return [*answer(question, width), *working(question, width)]

    def win_sentences(self) -> list[str]:
        if self._scene.win is None:
            raise IllegalError("these rules are too large to work out the chances of winning")
        return win_chance_lines(self._game, self._scene.win)
