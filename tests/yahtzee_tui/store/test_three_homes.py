"""Three homes do everything at random and merge. Each league must be that of the games really played."""

from collections import Counter, defaultdict
from contextlib import closing
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from itertools import count
from random import Random
from unittest.mock import patch
from uuid import UUID

import pytest

from advisor.game.challenge import read_challenge
from tests.support import homes
from tests.support.games import SHORT, new, played_at_random
from tests.support.tables import lobby, seat_guest
from yahtzee_tui.remote.host import HostSession
from yahtzee_tui.session import challenges
from yahtzee_tui.store import Store, backup, edits, games, league, people, players
from yahtzee_tui.store.settings import Settings

OWNERS, PEOPLE = ("Ana", "Ben", "Cai"), ("Ana", "Ben", "Cai", "Dee")
"""A renaming adds a number, so the first three letters always tell who is meant."""


@dataclass
class Played:
    """A game that really took place."""

    scores: dict[str, int]
    seed: str
    dice_of: dict[str, int]
    """Which of the seed's seats each person's dice are from."""
    in_league: bool = True
    is_deleted: bool = False
    day: date | None = None
    """The date, if someone has set one."""
    was_sent: bool = False
    """Whether it has gone to a friend as a file, after which its dice are no secret."""
    challengers: set[str] = field(default_factory=set)


class Family:
    def __init__(self, folder, rng):
        self.rng, self.numbers = rng, count(1)
        self.stores = {owner: Store(folder / owner / "yahtzee.db") for owner in OWNERS}
        self.played: dict[str, Played] = {}
        """By each game's id."""
        self.names = {owner: set(PEOPLE) for owner in OWNERS}
        """Every name that each home has ever had."""
        self.sheets = []
        self.replies = []

    def name(self, owner, person):
        """What a person is called in one home."""
        with self.stores[owner].reading() as db:
            self.names[owner] |= {each.new for each in players.renamings(db)}
        self.names[owner] |= set(people.names(self.stores[owner]))
        names = [name for name in self.names[owner] if name.startswith(person)]
        return max(names, key=lambda name: int(name[3:] or 0))

    def stored(self, owner, condition="1"):
        """A finished game of this home, at random."""
        with self.stores[owner].reading() as db:
            query = f"SELECT id FROM games WHERE finished AND NOT is_card AND {condition} ORDER BY id"
            ids = [game_id for [game_id] in db.execute(query)]
        return games.load(self.stores[owner], self.rng.choice(ids)) if ids else None

    def note(self, game):
        seats = {seat.name[:3]: at for at, seat in enumerate(game.seats)}
        self.played[game.setup.uuid] = Played(
            {person: game.cards[at].score for person, at in seats.items()},
            game.setup.seed,
            {person: game.setup.dice_of + at for person, at in seats.items()},
        )
        return self.played[game.setup.uuid]

    def play(self, owner):
        others = self.rng.sample([each for each in PEOPLE if each != owner], self.rng.randrange(3))
        names = ",".join(self.name(owner, person) for person in (owner, *others))
        game = played_at_random(new(names, SHORT, f"{self.rng.getrandbits(128):032x}"), self.rng)
        self.note(homes.keep(self.stores[owner], game).game)

    def host(self, owner):
        """The guest may drop out before the end, and is then left with half a game."""
        friend = self.rng.choice([each for each in OWNERS if each != owner])
        table = lobby(self.name(owner, owner), rules=SHORT)
        table = replace(table, game=table.game.with_setup(seed=f"{self.rng.getrandbits(128):032x}"))
        with closing(HostSession(self.stores[owner], table, Settings())) as host:
            turns = self.rng.choice((3, 6))
            with closing(
                seat_guest(host, self.stores[friend].path.parent, self.name(friend, friend))
            ) as guest:
                homes.play_turns(host, guest, turns)
            if turns < 6:
                with closing(seat_guest(host, self.stores[friend].path.parent, friend)) as guest:
                    homes.play_turns(host, guest, 3)
            self.note(host.saved.game)

    def challenge(self, owner):
        friend = self.rng.choice([each for each in OWNERS if each != owner])
        saved = self.stored(owner, "mode = 'ordinary'")
        original = saved and self.played[saved.game.setup.uuid]
        if not original or original.is_deleted or original.was_sent:
            return
        if owner not in original.scores or friend in original.scores:
            return
        if any(each.seed == original.seed and friend in each.scores for each in self.played.values()):
            return
        code = homes.code_of(saved.game, list(original.scores).index(owner))
        reply = homes.answer(self.stores[friend], code, self.name(friend, friend), self.rng).game
        original.challengers.add(owner)
        self.note(reply).challengers.add(friend)
        self.replies.append((owner, saved.id, original, reply))

    def reply(self, _):
        if self.replies:
            owner, game_id, original, reply = self.rng.choice(self.replies)
            if not (original.is_deleted or self.played[reply.setup.uuid].is_deleted):
                code = homes.code_of(reply, is_reply=True)
                seat = games.load(self.stores[owner], game_id).game.seats[original.dice_of[owner]]
                duel = challenges.accept(self.stores[owner], code, seat.name)
                assert duel.theirs.cards == read_challenge(code).cards

    def import_sheet(self, owner):
        people = self.rng.sample(PEOPLE, self.rng.choice((2, 3)))
        number = next(self.numbers)
        totals = [str(100 + 4 * number + at) for at in self.rng.sample(range(4), len(people))]
        day = date(2020, 1, 1) + timedelta(number)
        sheet = f"Date,{','.join(self.name(owner, each) for each in people)}\n{day},{','.join(totals)}"
        [game] = homes.take(self.stores[owner], sheet).plan.games
        self.note(game)
        self.sheets.append((sheet, game.setup.uuid))

    def import_the_same_sheet(self, owner):
        if self.sheets:
            sheet, uuid = self.rng.choice(self.sheets)
            if not self.played[uuid].is_deleted:
                homes.take(self.stores[owner], sheet)

    def correct(self, owner):
        if saved := self.stored(owner, "mode = 'paper'"):
            totals = [card.score for card in saved.game.cards]
            at = self.rng.randrange(len(totals))
            totals[at] = 500 + next(self.numbers)
            edits.edit(self.stores[owner], saved.id, totals=totals)
            self.played[saved.game.setup.uuid].scores[saved.game.seats[at].name[:3]] = totals[at]

    def redate(self, owner):
        if saved := self.stored(owner):
            day = date(2010, 1, 1) + timedelta(next(self.numbers))
            edits.edit(self.stores[owner], saved.id, day)
            self.played[saved.game.setup.uuid].day = day

    def leave_out(self, owner):
        if saved := self.stored(owner, "in_league"):
            edits.edit(self.stores[owner], saved.id, in_league=False)
            self.played[saved.game.setup.uuid].in_league = False

    def rename(self, owner):
        if names := people.names(self.stores[owner]):
            person, number = self.rng.choice(sorted(names))[:3], next(self.numbers)
            for old in names:  # A guest may have come under a name that had been changed here.
                if old.startswith(person):
                    players.rename(self.stores[owner], old, f"{person}{number}")

    def delete(self, owner):
        if saved := self.stored(owner):
            edits.delete(self.stores[owner], [saved.id])
            self.played[saved.game.setup.uuid].is_deleted = True

    def merge(self, owner):
        homes.merge(self.stores[owner], self.stores[self.rng.choice(OWNERS)])

    def send_export(self, owner):
        if saved := self.stored(owner):
            homes.take(self.stores[self.rng.choice(OWNERS)], homes.export_of(self.stores[owner], saved.id))
            self.played[saved.game.setup.uuid].was_sent = True

    def send_their_games(self, owner):
        friend = self.rng.choice(OWNERS)
        if (name := self.name(owner, friend)) in people.names(self.stores[owner]):
            homes.take(self.stores[friend], "".join(backup.lines_for_player(self.stores[owner], name)))
            for game in self.played.values():
                game.was_sent |= friend in game.scores

    def plain_league(self):
        """Each person's games, wins and scores, counted from the list of what was played."""
        counted = [each for each in self.played.values() if each.in_league and not each.is_deleted]
        results = [{person: (game, score) for person, score in game.scores.items()} for game in counted]
        on_the_same_dice = defaultdict(dict)
        for game in counted:
            for person in game.challengers:
                on_the_same_dice[game.seed, game.dice_of[person]][person] = game, game.scores[person]
        played, wins, cards = Counter(), Counter(), defaultdict(dict)
        for result in (each for each in (*results, *on_the_same_dice.values()) if len(each) > 1):
            scores = [score for _, score in result.values()]
            for person, (game, score) in result.items():
                played[person] += 1
                wins[person] += 1 / scores.count(score) if score == max(scores) else 0
                cards[person][id(game)] = score
        return {each: (played[each], round(wins[each], 6), sorted(cards[each].values())) for each in played}


def contents(store):
    with store.reading() as db:
        query = (
            "SELECT uuid, CAST(started AS INTEGER), in_league, seat, name, score, challenge"
            " FROM games JOIN seats ON game = id ORDER BY uuid, seat"
        )
        return db.execute(query).fetchall()


ACTIONS = {
    Family.play: 4,
    Family.host: 1,
    Family.challenge: 5,
    Family.reply: 3,
    Family.import_sheet: 2,
    Family.import_the_same_sheet: 1,
    Family.correct: 2,
    Family.redate: 2,
    Family.leave_out: 1,
    Family.rename: 2,
    Family.delete: 1,
    Family.merge: 4,
    Family.send_export: 1,
    Family.send_their_games: 1,
}


def check(folder, seed):
    rng = Random(seed)
    family = Family(folder, rng)
    with patch.object(games, "uuid4", lambda: UUID(int=rng.getrandbits(128), version=4)):
        for action in rng.choices(list(ACTIONS), list(ACTIONS.values()), k=40):
            action(family, rng.choice(OWNERS))
    stores = rng.sample(list(family.stores.values()), 3)
    homes.merge_all_ways(*stores)
    assert contents(stores[0]) == contents(stores[1]) == contents(stores[2])
    standing = {uuid: game for uuid, game in family.played.items() if not game.is_deleted}
    assert {row[0] for row in contents(stores[0])} == standing.keys()
    for uuid, started, *_ in contents(stores[0]):
        assert standing[uuid].day in (None, date.fromtimestamp(started))
    for store in stores:
        members = league.league_of(league.results(store)).members.values()
        found = [
            (each.name[:3], (each.games, round(each.wins, 6), sorted(each.every_score))) for each in members
        ]
        assert sorted(found) == sorted(family.plain_league().items())


@pytest.mark.parametrize("seed", range(6))
def test_after_merging_all_ways_each_league_is_that_of_the_games_played(tmp_path, seed):
    check(tmp_path, seed)


@pytest.mark.thorough
@pytest.mark.parametrize("seed", range(6, 300))
def test_and_so_it_is_in_many_more_families(tmp_path, seed):
    check(tmp_path, seed)
