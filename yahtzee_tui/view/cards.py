"""The view's seats: each card, its upper bonus and its chance of winning; and what is at stake."""

from functools import lru_cache

from advisor import Card
from advisor.advice.words import counted, percent, signed
from advisor.game.game import Game
from advisor.rules.card import good_count
from advisor.rules.sheet import alike_name

from ..text.names import shown
from ..text.seats import Player
from ..text.winning import assumed_of_people, chance_text, margin_text
from .model import Paragraph, SeatView, Span, Stake, UpperBonus, Wordings
from .scene import Scene


def seat_views(scene: Scene) -> tuple[SeatView, ...]:
    game, chance, win_chances = scene.game, scene.bonus_chance, _win_chances(scene)
    movers_chance = "" if chance is None else percent(chance, 0)
    return tuple(
        SeatView(
            player=Player.of(game, index),
            person=shown(game.setup.seats[index].name),
            is_bot=bool(seat.bot),
            is_playing=index in game.playing,
            has_left=index in game.left,
            level=seat.advice,
            is_assisted=seat.assisted,
            points=tuple(sheet.points.get(box.name) for box in game.rules.boxes),
            is_total_only=sheet.is_total_only,
            bonus=_upper_bonus(sheet.card, movers_chance if index == game.to_move else ""),
            yahtzee_bonus=sheet.yahtzee_bonus,
            card_total=sheet.card.score,
            head_start=seat.handicap,
            win_chance=win_chances.get(index, Span("left", "muted")),
        )
        for index, (seat, sheet) in enumerate(zip(game.seats, game.sheets, strict=True))
    )


def _win_chances(scene: Scene) -> dict[int, Span]:
    """Return the chance of each seat that is still playing."""
    playing, win = scene.game.playing, scene.win
    if not (win and win.chances):
        return dict.fromkeys(playing, Span(""))
    return {
        seat: Span(chance_text(chance, win.error), "muted" if win.is_stale else "")
        for seat, chance in zip(playing, win.chances, strict=True)
    }


def win_caption(scene: Scene) -> Wordings:
    if (win := scene.win) is None:
        return ()
    # Between two turns the chances are old for a moment only, and a word that came and went would distract.
    if win.is_stale and (scene.game.dice or not win.chances):
        doing = "updating" if win.chances else "solving"
        return f"Chance to win: {doing}", f"To win: {doing}", doing.capitalize()
    endings = margin_text(win.error) + assumed_of_people(win), margin_text(win.error)
    return tuple(start + ending for ending in endings for start in ("Chance to win", "To win"))


@lru_cache(maxsize=64)
def _upper_bonus(card: Card, chance: str) -> UpperBonus:
    return UpperBonus(
        subtotal=card.upper,
        earned=card.upper_bonus,
        is_in_play=card.bonus_in_play,
        pace=card.pace,
        chance=chance,
        note=_chance_note(card, chance) if chance else ((Span(_pace_note(card), "muted"),),),
        cell=_bonus_cell(card, chance),
    )


def _pace_so_far(card: Card) -> int | None:
    """Return the pace, once an upper box has been filled."""
    return card.pace if any(box.face for box in card.filled_boxes) else None


def _pace_text(pace: int) -> str:
    return f"{abs(pace)} {'ahead' if pace > 0 else 'behind'}" if pace else "on pace"


def _chance_note(card: Card, chance: str) -> tuple[Paragraph, ...]:
    if (pace := _pace_so_far(card)) is None:
        endings = [f" chance of +{card.rules.upper_bonus}", " chance"]
    else:
        endings = [f" chance, {_pace_text(pace)}", f" ({_pace_text(pace)})", " chance"]
    return tuple((Span(chance), Span(ending, "muted")) for ending in endings)


def _pace_note(card: Card) -> str:
    if not card.bonus_in_play:
        return f"{card.upper} of {card.rules.upper_goal} made"
    if (pace := _pace_so_far(card)) is None:
        return f"{card.rules.upper_goal} here earns {card.rules.upper_bonus}"
    if pace == 0:
        return "right on pace"
    return f"{abs(pace)} {'ahead of' if pace > 0 else 'behind the'} pace"


def _bonus_cell(card: Card, chance: str) -> tuple[Span, ...]:
    if chance:
        return Span(f"{chance} chance"), Span(chance)
    if not card.bonus_in_play:
        return (Span(str(card.upper_bonus), "bold good" if card.upper_bonus else "bold"),)
    if card.pace is None:
        return (Span("·", "faint"),)
    return Span(_pace_text(card.pace), "muted"), Span(f"({signed(card.pace, 0)})", "muted")


def at_stake(game: Game) -> tuple[Stake, ...]:
    """Say what is at stake on the mover's card. Anyone could add this up, so it gives no advice away."""
    card, rules, stakes = game.card, game.rules, []
    if game.rivals:
        stakes.append(Stake(Span(_lead(game))))
    if card.bonus_in_play:
        stakes.append(_bonus_at_stake(card))
    elif rules.upper_bonus:
        stakes.append(Stake(Span(f"The upper bonus is {'won' if card.upper_bonus else 'out of reach'}.")))
    if card.yahtzee_scored and rules.yahtzee_bonus:
        stakes.append(Stake(Span(f"Another {alike_name(rules)} earns {rules.yahtzee_bonus} more.")))
    if len(card.open) == 1:
        return *stakes, Stake(Span(f"{card.open_boxes[0].label} is the last box.", "muted"))
    return *stakes, Stake(Span(f"{len(card.open)} boxes are left.", "muted"))


def _lead(game: Game) -> str:
    standings = game.standings()
    rival = next(each for each in standings if each.seat != game.to_move)
    mover = next(each for each in standings if each.seat == game.to_move)
    lead = mover.score - rival.score
    name = shown(game.seats[rival.seat].name)
    if not lead:
        return f"Level with {name}."
    return f"{counted(abs(lead), 'point')} {'ahead of' if lead > 0 else 'behind'} {name}."


@lru_cache(maxsize=16)
def _bonus_at_stake(card: Card) -> Stake:
    rules, rows = card.rules, []
    for box in card.open_boxes:
        if box.face and (count := card.count_for_bonus(box)):
            rows.append((box.label, Span(f"{count * box.face} wins it")))
        elif box.face and card.pace is not None:
            rows.append((box.label, Span(f"{good_count(rules) * box.face} keeps pace", "muted")))
    needed = f"{rules.upper_goal - card.upper} more" if card.upper else rules.upper_goal
    return Stake(Span(f"{needed} in the upper boxes wins the {rules.upper_bonus}-point bonus."), tuple(rows))
