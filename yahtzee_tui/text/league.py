"""The league: its table, head to head, form and records."""

from collections.abc import Iterator, Mapping
from itertools import combinations
from statistics import fmean

from rich.text import Text, TextType

from advisor.advice.words import counted, percent
from advisor.rules.rule_sets import Rules
from advisor.rules.spelling import listed
from advisor.rules.stored import name_in

from ..store.league import League, LeagueGame, Member, Placing
from .lines import columns, heading, left, muted, width_of, wrap
from .names import shown
from .rule_lines import titles_apart

_FORM, _BLOCKS = 10, "▁▂▃▄▅▆▇█"
_MET, _PAIRS = 12, 8
"""Head to head is sought among so many people, and shown for so many pairs."""
_GAP = 4


def wins_text(wins: float) -> str:
    return f"{wins:,.2f}".rstrip("0").removesuffix(".")


def rules_titles(rule_sets: Mapping[str, Rules | None]) -> dict[str, str]:
    """Return a title for each id. House rules that were changed between games are told apart."""
    known = {key: rules for key, rules in rule_sets.items() if rules}
    titles = dict(zip(known, titles_apart(list(known.values())), strict=True))
    return {key: shown(titles.get(key) or name_in(key)) for key in rule_sets}


def _name(name: str, width: int = 16) -> Text:
    return left(shown(name), width, pad=False)


def league_report(league: League, titles: Mapping[str, str], width: int) -> list[Text]:
    """Return the league's page. Scores are compared only under the rules that were played most."""
    if not league.results:
        return wrap(muted("No two people have finished a game together in this time."), width)
    (rules, count), *others = league.rules.most_common()
    notes = [f"Form is the last {_FORM} scores, with wins in colour and the latest on the right."]
    if others:
        of = f"{count:,} of {len(league.results):,} games"
        notes.insert(0, f"Averages, form and records are for {titles[rules]} ({of}); wins are for all.")
    if any(place.handicap for result in league.results for place in result.places):
        notes.append("Head starts count for wins, and not for scores.")
    results = [result for result in league.results if result.rules == rules]
    duels, records = _head_to_head(league), _records(league, results)
    fits = width_of(duels) + _GAP + width_of(records) <= width
    below = columns((), [(duels, records)], "<<", gap=_GAP) if fits else [*duels, Text(), *records]
    return [
        *_standings_table(league, results, width),
        Text(),
        *below,
        Text(),
        *wrap(muted(" ".join(notes)), width),
    ]


def _standings_table(league: League, results: list[LeagueGame], width: int) -> list[Text]:
    latest: dict[str, dict[int, Placing]] = {player: {} for player in league.members}
    for result in results:
        for place in result.places:
            latest[place.player].setdefault(
                place.game, place
            )  # A card that is in a challenge too is one score.
    cards = {player: list(places.values()) for player, places in latest.items()}
    recent = [place.score for places in cards.values() for place in places[-_FORM:]]
    rows: list[tuple[TextType, ...]] = []
    rank, above = 0, None
    for number, (player, member) in enumerate(league.members.items(), 1):
        standing = member.wins if league.ranking == "wins" else member.share
        if standing != above:
            rank, above = number, standing
        scores = [each.score for each in cards[player]]
        figures = (f"{fmean(scores):.1f}", str(max(scores))) if scores else ("–", "–")
        name = _name(member.name, min(24, width - 54))
        if rank == 1:
            name.stylize("bold")
        won = f"{member.games:,}", wins_text(member.wins), percent(member.share, 0)
        rows.append(
            (muted(str(rank)), name, *won, *figures, _form(cards[player][-_FORM:], min(recent), max(recent)))
        )
    wins, share = ("wins", "▾won") if league.ranking == "share" else ("▾wins", "won")
    return columns(("", "", "games", wins, share, "average", "best", "form"), rows, "><>>>>><")


def _form(places: list[Placing], low: int, high: int) -> Text:
    levels = ((place, (place.score - low) * (len(_BLOCKS) - 1) / max(high - low, 1)) for place in places)
    return Text.assemble(
        *((_BLOCKS[round(level)], "good" if place.won else "faint") for place, level in levels)
    )


def rivalries(league: League) -> list[tuple[Member, Member, int, int]]:
    """Return pairs of people, with how often each finished ahead of the other, the longest rivalry first."""
    regulars = sorted(league.members, key=lambda player: -league.members[player].games)[:_MET]
    pairs = []
    for first, second in combinations(regulars, 2):
        one, other = league.members[first], league.members[second]
        ahead, behind = one.beat[second], other.beat[first]
        if ahead or behind:
            pairs.append((one, other, ahead, behind) if ahead >= behind else (other, one, behind, ahead))
    return sorted(pairs, key=lambda pair: -pair[2] - pair[3])


def _head_to_head(league: League) -> list[Text]:
    rows = [
        (
            _name(one.name, 10),
            Text.styled(f"{ahead:,}", "bold"),
            muted("–"),
            f"{behind:,}",
            _name(other.name, 10),
        )
        for one, other, ahead, behind in rivalries(league)[:_PAIRS]
    ]
    return [
        heading("Head to head"),
        *(columns((), rows, "<><<<", gap=1) if rows else [muted("Nobody is ahead.")]),
    ]


def records(
    league: League, results: list[LeagueGame]
) -> Iterator[tuple[str, int, list[str], LeagueGame | None]]:
    """Yield each record's title, figure, holders and game. The first to set one keeps it."""
    places = [(place, result) for result in results for place in result.places]
    place, result = max(places, key=lambda pair: pair[0].score)
    yield "Highest", place.score, [place.name], result
    place, result = min(places, key=lambda pair: pair[0].score)
    yield "Lowest", place.score, [place.name], result
    if contested := [result for result in results if len(result.places) > 1]:
        result = min(contested, key=_margin)
        yield "Closest", _margin(result), [place.name for place in _top_two(result)], result
    place, result = max(places, key=lambda pair: pair[0].yahtzees or 0)
    if place.yahtzees:
        yield "Most Yahtzees", place.yahtzees, [place.name], result
    member = max(league.members.values(), key=lambda member: member.longest_run)
    if member.longest_run:
        yield "Wins in a row", member.longest_run, [member.name], None


def _top_two(result: LeagueGame) -> list[Placing]:
    return sorted(result.places, key=lambda place: place.place)[:2]


def _margin(result: LeagueGame) -> int:
    first, second = _top_two(result)
    return first.score + first.handicap - second.score - second.handicap


def _records(league: League, results: list[LeagueGame]) -> list[Text]:
    rows = [
        (
            title,
            Text.styled(f"by {figure:,}" if title == "Closest" else f"{figure:,}", "bold"),
            _name(", ".join(names), 14),
            muted(str(result.day) if result else ""),
        )
        for title, figure, names, result in records(league, results)
    ]
    return [heading("Records"), *columns((), rows, "<><<", gap=1)]


def league_news(before: League, after: League) -> str:
    """Return what one game did to the table, in a line."""

    def leaders(league: League) -> list[str]:
        most = max((member.wins for member in league.members.values()), default=0)
        return [player for player, member in league.members.items() if member.wins == most]

    top, was = leaders(after), leaders(before)
    names = listed(shown(after.members[player].name) for player in top[:3])
    wins = after.members[top[0]].wins
    table = f"the {after.results[-1].day.year} league"
    if sum(each.wins for each in after.members.values()) == sum(
        each.wins for each in before.members.values()
    ):
        return f"A bot won, so nobody gains a win in {table}."
    if len(top) > 1:
        who = names if len(top) <= 3 else counted(len(top), "player")
        return f"{who} are {'still' if set(top) == set(was) else 'now'} level in {table}, on {_wins(wins)}."
    second = list(after.members.values())[1]
    lead = "still leads" if top == was else "takes the lead in"
    return f"{names} {lead} {table}: {_wins(wins)} to {shown(second.name)}'s {wins_text(second.wins)}."


def _wins(wins: float) -> str:
    return f"{wins_text(wins)} {'win' if wins == 1 else 'wins'}"
