"""Setting up a game, as it was set up last time."""

from math import ceil, sqrt

from advisor import Card
from advisor.advice.moves import expected_score
from advisor.bots.players import STYLES, needs_table, simulate
from advisor.game.seats import BOTS, MAX_NAME, MAX_SEATS, Seat, person, seated
from advisor.rules.rule_sets import RULES, Rules
from advisor.solver.points import points_table
from advisor.solver.work import Progress

from ..play import starting
from ..text.lines import Line, columns, indented, line, muted, width_of
from ..text.names import seat_mark
from ..widgets.form import Row
from .form_page import FormPage
from .page import Host

RULE_TITLES = {name: rules.title for name, rules in RULES.items()}
LEVELS = {"full": "full advice", "odds": "odds only", "coach": "a coach", "off": "no advice"}
_KINDS = LEVELS | {bot: f"{bot} bot" for bot in BOTS}
_MEASURED_GAMES = 8000


def _strengths(rules: Rules, progress: Progress) -> dict[str, str]:
    strengths = {}
    for bot in BOTS:
        if needs_table(bot):
            points_table(rules, progress)
            strengths[bot] = f"{expected_score(Card.of(rules)):.1f}"
        else:
            scores = simulate(bot, rules, _MEASURED_GAMES, 0, progress).scores
            strengths[bot] = f"≈{scores.mean():.0f} ±{ceil(2 * scores.std() / sqrt(len(scores)))}"
    return strengths


class NewGamePage(FormPage):
    title = "New game"
    submit = "Start"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        last = host.settings
        self._rules = Row("Rules", choices=RULE_TITLES, choice=super().rules.name)
        dice = {"app": "Rolled here", "real": "Real dice, typed in"}
        self._dice = Row("Dice", choices=dice, choice="real" if last.real_dice else "app")
        counts = {str(count): str(count) for count in range(1, MAX_SEATS + 1)}
        self._count = Row("Players", choices=counts, choice=str(len(last.players)))
        players = [
            *last.players,
            *([f"Player {at + 1}", "full"] for at in range(len(last.players), MAX_SEATS)),
        ]
        self._names = [name or f"Player {at + 1}" for at, (name, _) in enumerate(players)]
        self._seats = [
            Row(line(seat_mark(at), f" {at + 1}"), choices=_KINDS, choice=kind, limit=MAX_NAME, gap=not at)
            for at, (_, kind) in enumerate(players)
        ]
        self._strengths: dict[str, str] = {}
        self.changed(self._rules)

    @property
    def rules(self) -> Rules:
        return RULES[self._rules.choice]

    def changed(self, row: Row) -> None:
        for at, seat in enumerate(self._seats):
            if seat.text is not None:
                self._names[at] = seat.text
            seat.instead_of_text = seat.choice.capitalize()
            seat.text = None if seat.choice in BOTS else self._names[at]
        seats = self._seats[: int(self._count.choice)]
        self.rows = [self._count, self._rules, self._dice, *seats, Row("Start", action="submit", gap=True)]
        if row is self._rules:
            self._strengths, rules = {}, self.rules
            self.jobs.start("strengths", lambda progress: _strengths(rules, progress), self._strengths.update)

    def below(self, width: int) -> list[Line]:
        rows = [(bot, self._strengths.get(bot, "…"), muted(STYLES[bot])) for bot in BOTS]
        table = columns(("Bot", "solo average", ""), rows, "<><")
        if max(map(width_of, table)) > width - 2:
            table = columns(("Bot", "solo average"), [row[:2] for row in rows], "<>")
        return indented([line(muted("On a seat, type a name; ←→ picks its advice, or a bot.")), *table], 2)

    def action_submit(self) -> None:
        rows = self._seats[: int(self._count.choice)]
        seats = seated(
            Seat("", row.choice) if row.text is None else person(row.text, row.choice) for row in rows
        )
        real_dice = self._dice.choice == "real"
        players = [["" if seat.bot else seat.name, seat.bot or seat.advice] for seat in seats]
        self.host.change_settings(rules=self.rules.name, real_dice=real_dice, players=players)
        self.host.play(starting.new_game(self.rules, seats, real_dice=real_dice))
