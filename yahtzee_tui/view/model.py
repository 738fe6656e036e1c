"""The view: all that one seat sees and may do, as frozen data that survives a trip through JSON.

An interface lays a view out and sends commands. It works nothing out, and words no event.
Names and labels in a view are already safe to print.
"""

from typing import Literal

from msgspec import Struct

from ..text.seats import Player

Action = Literal[
    # The mover's
    "roll",
    "hold",
    "score",
    "type_dice",
    "write",
    "best_move",
    "hint",
    "why",
    "hide",
    "unhide",
    "set_goal",
    "stop_solving",
    "set_level",
    "skip_turn",
    # The mover's, while the coach holds a move back
    "think_again",
    "play_anyway",
    # At other times too
    "hurry_bots",
    "undo",
    "write_out_of_turn",
    "correct",
    "move_entry",
    "add_player",
    "end",
    # Once the game is over
    "result",
    "review",
    "rematch",
]
Tone = Literal["plain", "good", "bad"]
Wordings = tuple[str, ...]
"""Ways to say one thing, the fullest first. An interface takes the first that fits."""

KEY = "bold accent"
"""The style of a key's name."""


class Data(Struct, frozen=True, cache_hash=True):
    """The base of every part of a view. Parts can be hashed, so that interfaces can cache what they draw."""


class Span(Data, frozen=True):
    """A run of text in one style."""

    text: str
    style: str = ""
    """Roles and effects, such as "bold accent"."""
    action: str = ""
    """What a click on the text does."""


Paragraph = tuple[Span, ...]


def key_offer(key: str, does: str, action: str) -> Paragraph:
    """Name a key and say what it does. A click on the words does the same."""
    return Span(key, KEY, action), Span(f"\N{NO-BREAK SPACE}{does}", "", action)


class BoxInfo(Data, frozen=True):
    """A box as the rules define it."""

    name: str
    label: str
    short: str
    face: int
    """The face that an upper box adds up, or 0 for a lower box."""
    rule: Wordings
    """What the box takes and pays."""
    brief_rule: str
    sentence: str


class RulesInfo(Data, frozen=True):
    title: str
    dice: int
    rolls: int
    upper: tuple[BoxInfo, ...]
    lower: tuple[BoxInfo, ...]
    upper_goal: int
    upper_bonus: int
    bonus_tip: str
    alike_name: str
    """What these rules call dice that all show one face, such as "Yahtzee"."""
    yahtzee_bonus: int

    @property
    def boxes(self) -> tuple[BoxInfo, ...]:
        return self.upper + self.lower


class BoxFigure(Data, frozen=True):
    """The figure beside a box: a chance to draw as a bar, or else words such as its cost."""

    short: str
    words: Span | None = None
    chance: float = 0.0
    best_chance: float = 0.0
    """The chance with the box's own best hold."""
    label: str = ""
    """What the chance is of, such as "3 or more Fours", if the box's label does not say it."""


class BoxRow(Data, frozen=True):
    """A box on the mover's card."""

    box: BoxInfo
    is_open: bool
    is_in_turn: bool
    """Whether this turn can end in the box. Some rules fill the card in order."""
    would_score: int | None
    """The points for the dice on the table, with any bonus. None if they may not go here."""
    would_earn: int
    """The part of `would_score` that is a bonus."""
    is_advised: bool
    figure: BoxFigure | None


class UpperBonus(Data, frozen=True):
    """How far a card is from the upper bonus."""

    subtotal: int
    earned: int
    is_in_play: bool
    pace: int | None
    chance: str
    """The chance of the bonus. It is empty for all but the mover, and without advice."""
    note: tuple[Paragraph, ...]
    """Ways to give the chance or the pace in a line, the fullest first."""
    cell: tuple[Span, ...]
    """Ways to fill the bonus's cell on a sheet, the fullest first."""


class SeatView(Data, frozen=True):
    """A player and their card."""

    player: Player
    person: str
    """The name of whoever sat down here, even if a bot has since taken over."""
    is_bot: bool
    is_playing: bool
    has_left: bool
    level: str
    is_assisted: bool
    points: tuple[int | None, ...]
    """The points in each box, in the order of the rules. An open box has None."""
    is_total_only: bool
    bonus: UpperBonus
    yahtzee_bonus: int
    card_total: int
    head_start: int
    win_chance: Span

    @property
    def name(self) -> str:
        return self.player.name

    @property
    def total(self) -> int:
        return self.card_total + self.head_start


class Die(Data, frozen=True):
    face: int
    """0 stands for a die that has not been rolled."""
    is_held: bool = False
    is_advised: bool = False
    number: int | None = None
    """The digit that holds the die, if it can be held by its place."""


class PastTurn(Data, frozen=True):
    seat: int
    box: str
    summary: Wordings
    """What was scored: with any bonus, without it, and with the box's short name."""
    dice: str


class AdviceView(Data, frozen=True):
    """The best move, why, and how the player's own choice compares."""

    move: Wordings
    box: str | None
    """The box to score. If this is None, the move is to hold the dice that are marked as advised."""
    reason: Wordings
    yours: Wordings
    yours_is_best: bool
    goal_note: str


class Prompt(Data, frozen=True):
    """The top of the sidebar. Its paragraphs, if it has any, take the place of the advice."""

    heading: str = "Advice"
    paragraphs: tuple[Paragraph, ...] = ()
    tone: Tone = "plain"
    short_heading: str = ""
    """The heading for a narrow screen, if it differs."""


class Crib(Data, frozen=True):
    """A title, and paragraphs under it."""

    title: str
    paragraphs: tuple[str, ...]


class Stake(Data, frozen=True):
    """Something that is at stake on the mover's card, with a row for each box that bears on it."""

    sentence: Span
    rows: tuple[tuple[str, Span], ...] = ()


class GoalView(Data, frozen=True):
    """What the mover plays for."""

    aim: int | Literal["win"] | None = None
    sentence: str = "Playing for points."
    note: str = ""
    """How far the advice for this goal sees, or why there is none yet."""
    is_too_early: bool = False


class Happening(Data, frozen=True):
    """Something that has happened at the table, in a sentence."""

    kind: Literal["opening", "roll", "score", "change", "people", "notice", "warning"]
    """A `change` is a correction, an undo or the like. Only the game's keeper gets notices and warnings."""
    text: str
    seat: int | None = None
    """Who rolled or scored."""


class Presence(Data, frozen=True):
    """Who is where, at a table between machines."""

    here: frozenset[int]
    """The seats that the viewer plays, bots included."""
    guests: frozenset[int]
    away: frozenset[int]
    """The guests who are not connected."""
    vacant: frozenset[int]
    started: bool
    invitation: str = ""
    """The link to the table. Only the host has it."""
    trouble: str = ""
    """Why a guest is not connected."""
    is_shut_out: bool = False
    """Whether the guest cannot connect again."""
    watchers: int = 0


class View(Data, frozen=True, kw_only=True):
    """A game as one seat sees it."""

    # The cards and the dice
    rules: RulesInfo
    seats: tuple[SeatView, ...]
    mover: int
    turn_number: int
    rolls_left: int
    dice: tuple[Die, ...]
    is_yahtzee: bool
    """Whether the dice are all alike, under rules that prize that."""
    rows: tuple[BoxRow, ...]
    past_turns: tuple[PastTurn, ...]
    is_over: bool
    has_ended_early: bool
    card_title: str
    badge: Span | None = None
    """What kind of game this is, or that it could not be saved."""

    # The cursor
    cursor: str | None
    cursor_note: tuple[Span, ...]
    """Ways to say what the box under the cursor takes, the fullest first."""

    # The chances
    shows_odds: bool
    figures_title: str
    figures_footnote: str
    stakes: tuple[Stake, ...]
    """These take the place of the boxes' figures when the seat gets none."""
    crib: Crib | None = None
    """The teacher's words: what a move risks, or a rule. They take the place of the chances or the stakes."""
    win_caption: Wordings
    """What the seats' chances of winning are. It is empty if none are shown."""

    # The advice
    advice: AdviceView | None
    outlook: Wordings
    """The expected final score, or the chance of the goal."""
    prompt: Prompt = Prompt()
    status: Wordings = ()
    """A few words under the advice, such as a solve's progress."""
    level: str = "off"
    """How much advice the seat gets now."""
    goal: GoalView = GoalView()
    verdict: str = ""
    """The coach's word on the move just made."""
    objection: tuple[str, ...] = ()
    """The coach's sentences about a move that is being held back."""

    # Real dice
    has_real_dice: bool
    is_scorepad: bool
    faces_wanted: int = 0
    """How many faces make up the next roll, when the seat may type one."""
    faces_prompt: Wordings = ()
    is_hold_stated: bool = False
    """Whether the player has said which dice they keep, even if that is none."""

    # The session
    actions: frozenset[Action] = frozenset()
    happened: tuple[Happening, ...] = ()
    """All that has happened since the session began. An interface remembers how many it has shown."""
    moment: int = 0
    """A number that changes whenever a move is made, taken back or corrected."""
    is_bots_turn: bool = False
    """Whether a bot is to move, and this session moves it."""
    is_elsewhere: bool = False
    """Whether the next move is to come from another machine, or the table is waiting to start."""
    presence: Presence | None = None
    unsaved: str | None = None
    """Why the game is not in the database as it stands."""

    @property
    def seat(self) -> SeatView:
        """The seat of the player to move."""
        return self.seats[self.mover]

    @property
    def has_dice(self) -> bool:
        return self.rolls_left < self.rules.rolls

    @property
    def held(self) -> frozenset[int]:
        """The places of the dice that are held."""
        return frozenset(place for place, die in enumerate(self.dice) if die.is_held)

    @property
    def held_faces(self) -> tuple[int, ...]:
        return tuple(sorted(die.face for die in self.dice if die.is_held))

    @property
    def open_boxes(self) -> tuple[BoxInfo, ...]:
        return tuple(row.box for row in self.rows if row.is_open)

    @property
    def has_figures(self) -> bool:
        return any(row.figure for row in self.rows)

    @property
    def has_rivals(self) -> bool:
        return sum(seat.is_playing for seat in self.seats) > 1

    @property
    def is_own_turn(self) -> bool:
        """Whether a person for whom the viewer speaks is to move."""
        return not (self.is_over or self.is_elsewhere or self.seat.is_bot)

    @property
    def is_host(self) -> bool:
        """Whether the viewer runs a table between machines."""
        return bool(self.presence and self.presence.invitation)

    @property
    def is_scoreboard(self) -> bool:
        """Whether the viewer only follows a shared table, with no person of their own at it."""
        return bool(self.presence) and all(self.seats[at].is_bot for at in self.own_seats)

    @property
    def own_seats(self) -> frozenset[int]:
        return self.presence.here if self.presence else frozenset(range(len(self.seats)))

    def since(self, earlier: "View") -> tuple[Happening, ...]:
        """Return what has happened since an earlier view of the same seat."""
        return self.happened[len(earlier.happened) :]

    def points(self, seat: int, box: str) -> int | None:
        """Return the points in one cell, or None if it is open."""
        names = [row.box.name for row in self.rows]
        return self.seats[seat].points[names.index(box)]
