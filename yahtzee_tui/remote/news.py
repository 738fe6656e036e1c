"""Who comes and goes at a table between machines."""

from ..session.view import View
from ..text.names import sentence, shown


def changes(before: View, now: View) -> list[str]:
    was, company, game = before.company, now.company, now.game
    if not (was and company) or game.over:
        return []
    if company.trouble:
        return [f"The connection has dropped: {shown(company.trouble)}. Trying again."] * (
            not was.trouble and not company.is_shut_out
        )
    told = ["Connected again."] * bool(was.trouble)
    if before.game.setup.uuid != game.setup.uuid or len(game.seats) < len(before.game.seats):
        return told
    for at in sorted(company.guests if company.invitation else company.guests - company.here):
        name, is_known = shown(game.setup.seats[at].name), at in was.guests - was.vacant
        if at not in company.vacant and not is_known:
            told.append(f"{name} has joined.")
        elif at in was.away - company.away and (at in game.left or game.cards[at].filled_boxes):
            told.append(f"{name} is back.")
        elif at in company.away - was.away - company.vacant:
            told.append(f"{name} is away. The seat waits.")
    for at in game.left.keys() - before.game.left.keys():
        told.append(
            sentence(
                f"{shown(game.setup.seats[at].name)} has left"
                + ", and a bot plays the card on" * bool(game.left[at])
            )
        )
    return told
