"""Makes the manual's pictures from the real app: `python docs/development/screenshot.py [FOLDER]`."""

import asyncio
import os
import re
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from textual.screen import Screen

from advisor.bots.players import play_bot
from advisor.game.events import Written
from advisor.game.game import Game
from advisor.game.seats import read_players
from advisor.paper.plan import ImportOptions
from advisor.rules.rule_sets import YAHTZEE
from advisor.solver.points import points_table
from yahtzee_tui.session import starting
from yahtzee_tui.store import Store, importing
from yahtzee_tui.store.saved import Saved
from yahtzee_tui.tui.app import YahtzeeApp
from yahtzee_tui.tui.learn.review import ReviewScreen
from yahtzee_tui.tui.records.league import LeagueScreen
from yahtzee_tui.tui.table.own_dice import OwnDiceScreen
from yahtzee_tui.tui.table.play import PlayScreen

# Where each block character puts its ink: left, top, width and height, as shares of its cell.
_BLOCKS = {
    "▄": (0, 0.5, 1, 0.5),
    "▀": (0, 0, 1, 0.5),
    "▌": (0, 0, 0.5, 1),
    "▐": (0.5, 0, 0.5, 1),
    "▖": (0, 0.5, 0.5, 0.5),
    "▗": (0.5, 0.5, 0.5, 0.5),
    "▘": (0, 0, 0.5, 0.5),
    "▝": (0.5, 0, 0.5, 0.5),
}
_CELL_WIDTH, _CELL_HEIGHT, _BASELINE = 12.2, 24.4, 18.5


def played(players: str, seed: int, bot: str, turns: int) -> Game:
    game = starting.new_game(YAHTZEE, read_players(players, "full"), seed).game
    while len(game.turns) < turns:
        game = play_bot(game, game.seat.bot or bot)
    return game


def scorepad() -> OwnDiceScreen:
    game = starting.new_game(YAHTZEE, read_players("Ana,Ben,Cy", "full"), scorepad=True).game
    for box, points in (("fives", 15), ("full-house", 25), ("sixes", 24), ("chance", 22), ("twos", 6)):
        game = game.play(Written(box, points))
    return OwnDiceScreen(Saved(game))


def league() -> Screen[None]:
    sheet = "date,Ana,Ben,Cy\n"
    for month in range(1, 9):
        ana, ben, cy = (card.score for card in played("Ana,Ben,Cy", month, "club", 39).cards)
        sheet += f"2026-{month:02}-01,{ana},{ben},{cy}\n"
    store = Store()
    importing.carry_out(store, importing.plan_import(store, "cards.csv", sheet.encode(), ImportOptions()))
    return LeagueScreen()


def solid(svg: str) -> str:
    """A terminal fills a block character's cell; a browser's font leaves seams in the dice."""

    def as_rectangles(text: re.Match[str]) -> str:
        style, x, y, characters = text[1], float(text[2]), float(text[3]) - _BASELINE, text[4]
        return "".join(
            f'<rect class="{style}" x="{x + (at + left) * _CELL_WIDTH - 0.3:.1f}"'
            f' y="{y + top * _CELL_HEIGHT - 0.3:.1f}" width="{width * _CELL_WIDTH + 0.6:.1f}"'
            f' height="{height * _CELL_HEIGHT + 0.6:.1f}"/>'
            for at, (left, top, width, height) in enumerate(map(_BLOCKS.__getitem__, characters))
        )

    blocks = rf'<text class="([^"]*)" x="([\d.]+)" y="([\d.]+)"[^>]*>([{"".join(_BLOCKS)}]+)</text>'
    return re.sub(blocks, as_rectangles, svg)


async def picture(first: Callable[[], Screen[None]] | None, *keys: str) -> str:
    """Return the screen after some keys, which are pressed on `first`, or otherwise on the menu."""
    app = YahtzeeApp(Store(), (lambda _: first()) if first else None)
    app.settings.animation = False
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.press(*keys)
        await app.caught_up()
        while app.screen.jobs or (isinstance(app.screen, PlayScreen) and app.screen.session.solves):
            await pilot.pause(0.05)
        await pilot.pause(0.3)
        # A picture in a README may not fetch fonts.
        return solid(
            re.sub(r"@font-face \{.*?\}", "", app.export_screenshot(title="yahtzee"), flags=re.DOTALL)
        )


async def pictures() -> dict[str, str]:
    points_table(YAHTZEE)
    begun, finished = played("Ana,bot:club", 12, "perfect", 8), played("Ana", 5, "casual", 13)
    coached = starting.new_game(YAHTZEE, read_players("Ana", "coach"), 1).game
    to_add_a_box = ["down"] * 11 + ["right"] * 2
    return {
        "table": await picture(lambda: PlayScreen(Saved(begun)), "space", "3", "4"),
        "review": await picture(lambda: ReviewScreen(finished)),
        "scorepad": await picture(scorepad),
        "house-rules": await picture(None, "n", "h"),
        "box": await picture(None, "n", "h", *to_add_a_box, "enter", "down", "right", "down", *"matching"),
        "coach": await picture(lambda: PlayScreen(Saved(coached)), "space", "1", "space"),
        "league": await picture(league),
    }


if __name__ == "__main__":
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parents[1] / "pictures"
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"YAHTZEE_HOME": home, "NO_COLOR": "", "TERM": "xterm-256color"}
        for name, svg in asyncio.run(pictures()).items():
            (folder / f"{name}.svg").write_text(svg, encoding="utf-8")
