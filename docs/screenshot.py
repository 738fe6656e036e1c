"""Makes the README's picture from the real app: `python docs/screenshot.py [FILE]`."""

import asyncio
import os
import re
import sys
import tempfile
from pathlib import Path

from advisor.bots.players import play_bot
from advisor.game.seats import read_players
from advisor.rules.rule_sets import YAHTZEE
from advisor.solver.points import points_table
from yahtzee_tui.play import starting
from yahtzee_tui.screens.play import PlayPage
from yahtzee_tui.store import Store
from yahtzee_tui.tui.app import YahtzeeApp


async def picture() -> str:
    points_table(YAHTZEE)
    saved = starting.new_game(YAHTZEE, read_players("Ana,bot:club", "full"), seed=12)
    while saved.game.turn_number < 5:
        saved.game = play_bot(saved.game, saved.game.seat.bot or "perfect")
    app = YahtzeeApp(Store(), lambda host: PlayPage(host, saved))
    app.settings.animation = False
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.press("space", "3", "4")
        while app.page.jobs.running:
            await pilot.pause(0.05)
        await pilot.pause()
        # A picture in a README may not fetch fonts.
        return re.sub(r"@font-face \{.*?\}", "", app.export_screenshot(title="yahtzee"), flags=re.DOTALL)


if __name__ == "__main__":
    file = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).with_suffix(".svg")
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"YAHTZEE_HOME": home, "NO_COLOR": "", "TERM": "xterm-256color"}
        file.write_text(asyncio.run(picture()), encoding="utf-8")
