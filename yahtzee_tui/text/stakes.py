"""What is at stake on a card. It is only what anyone could add up, so it gives no advice away."""

from rich.text import Text

from advisor import Card
from advisor.advice.words import counted
from advisor.game.game import Game
from advisor.rules.card import good_count
from advisor.rules.sheet import alike_name

from .lines import apart, muted, wrap
from .names import shown


def at_stake(game: Game, width: int) -> list[Text]:
    card, rules = game.card, game.rules
    paragraphs = [wrap(_lead(game), width)] if game.rivals else []
    if card.bonus_in_play:
        need = f"{rules.upper_goal - card.upper}{' more' * bool(card.upper)} in the upper boxes"
        wins = wrap(f"{need} wins the {rules.upper_bonus}-point bonus.", width)
        paragraphs.append([*wins, *_upper_rows(card, width)])
    elif rules.upper_bonus:
        paragraphs.append(wrap(f"The upper bonus is {'won' if card.upper_bonus else 'out of reach'}.", width))
    if card.yahtzee_scored and rules.yahtzee_bonus:
        paragraphs.append(wrap(f"Another {alike_name(rules)} earns {rules.yahtzee_bonus} more.", width))
    last = f"{card.open_boxes[0].label} is the last box." if len(card.open) == 1 else ""
    paragraphs.append(wrap(muted(last or f"{len(card.open)} boxes are left."), width))
    return [row for paragraph in paragraphs for row in (Text(), *paragraph)][1:]


def _lead(game: Game) -> str:
    rival = next(each for each in game.standings() if each.seat != game.to_move)
    mine = next(each for each in game.standings() if each.seat == game.to_move)
    lead, name = mine.score - rival.score, shown(game.seats[rival.seat].name)
    if not lead:
        return f"Level with {name}."
    return f"{counted(abs(lead), 'point')} {'ahead of' if lead > 0 else 'behind'} {name}."


def _upper_rows(card: Card, width: int) -> list[Text]:
    rows = []
    for box in filter(lambda box: box.face, card.open_boxes):
        if count := card.count_for_bonus(box):
            rows.append(apart(muted(box.label), Text(f"{count * box.face} wins it"), width))
        elif card.pace is not None:
            rows.append(
                apart(muted(box.label), muted(f"{good_count(card.rules) * box.face} keeps pace"), width)
            )
    return rows
