"""Dice that are rolled at a table and typed in."""

from advisor import MalformedError
from advisor.advice.words import counted
from advisor.game.game import Game, Note, Rolled
from advisor.rules.dice import Dice, in_words


def after_typing(game: Game, held: frozenset[int] | None, faces: Dice, note: Note) -> Game:
    """`faces` are all the dice, or those rolled beside the held dice. `held` is None if that was not said."""
    kept = game.kept(held or frozenset())
    game.check_roll(kept)
    if len(faces) == game.rules.dice and game.dice:
        return game.play(Rolled(faces, None if held is None else kept, note))
    if len(faces) == game.rules.dice - len(kept):
        return game.roll(held or frozenset(), note, faces)
    wanted = f"all {in_words(game.rules.dice)}"
    if kept:
        wanted += f", or the {counted(game.rules.dice - len(kept), 'rerolled die', 'rerolled dice')}"
    elif game.dice:
        wanted += ", or first say which dice you hold"
    raise MalformedError(f"that is {counted(len(faces), 'face')}: give {wanted}")
