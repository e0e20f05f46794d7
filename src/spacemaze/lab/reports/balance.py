"""The balance report on one edition, from three matches: the main one, one on fixed layouts, and one of skill."""

import math
from typing import Any

from spacemaze.estimates import RISK
from spacemaze.lab.match import GAMES_A_LAYOUT
from spacemaze.lab.reports import charts, summary, wording
from spacemaze.lab.reports.html import Cell, Page, Section
from spacemaze.lab.reports.wording import NUMBER, PERCENT, ROUNDS, card_name, in_full
from spacemaze.lab.stats.inference import FEWEST_DEALS, agreement, average, estimate, layout_share
from spacemaze.lab.stats.tally import Measure, Tally

_MOST_COLUMNS = 24
_DEAD = 0.1  # a card is called dead if it is surely played less often than this
_DRAGGING = 0.01  # and games are said to drag if more than this are surely unfinished
_HEADINGS = ("Figure", "Value")


def balance_page(main: Tally, layout: Tally, skill: Tally) -> Page:
    match = main.match
    findings = [
        _on_length(main),
        _on_seats(main),
        *_on_cards(main),
        f"Robberies a game: {in_full(average(main.ratio('robberies')), NUMBER)}.",
        f"Wins from behind: {in_full(main.ratio('comebacks').share(), PERCENT)}.",
        _on_layouts(layout),
        f"Wins by {_gap_in_skill(skill)}: {in_full(skill.ratio('bot', 0).share(), PERCENT)}, "
        f"where luck alone would give {1 / match.seats:.0%}.",
    ]
    sections = [
        _length(main),
        _seats(main),
        _bots(main),
        _cards(main),
        _robberies(main),
        _layout(layout),
        _skill(skill),
    ]
    title = f"Balance of {match.title}, {match.seats} players"
    setting = wording.setting(match, main.ratio("rounds").games)
    return Page(title, setting, findings, [section for section in sections if section], [match])


def balance_json(main: Tally, layout: Tally, skill: Tally) -> dict[str, Any]:
    """The report's figures beyond those of a plain run."""
    return {
        "mean_rounds": summary.estimate_json(average(main.ratio("rounds"))),
        "robberies": summary.estimate_json(average(main.ratio("robberies"))),
        "layout_share": summary.estimate_json(layout_share(layout)),
        "skill": {"bots": skill.match.names, "win_rate": summary.estimate_json(skill.ratio("bot", 0).share())},
    }


def _on_length(main: Tally) -> str:
    unfinished = main.ratio("unfinished").share()
    length = f"Median rounds: {summary.median_rounds(main)}."
    if unfinished and unfinished.low > _DRAGGING:
        return (
            f"{length} Games drag: {in_full(unfinished, PERCENT)} were unfinished after round {main.match.max_rounds}."
        )
    return length


def _on_seats(main: Tally) -> str:
    seats = main.match.seats
    verdicts = []
    for seat in range(seats):
        # Each seat is a chance to be fooled, but of two seats one mirrors the other.
        wide = main.ratio("seat", seat).share(RISK if seats == 2 else RISK / seats)
        if wide is None:
            return "No game was finished, so nothing is known of the seats."
        if not wide.low <= 1 / seats <= wide.high:
            share = in_full(main.ratio("seat", seat).share(), PERCENT)
            verdicts.append(f"Seat {seat} wins {'more' if wide.value > 1 / seats else 'less'} than its share: {share}.")
    if not verdicts and main.ratio("seat", 0).deals < FEWEST_DEALS:
        return "Too few games were finished to say whether a seat is favoured."
    return " ".join(verdicts) or "No seat is clearly favoured."


def _on_layouts(layout: Tally) -> str:
    share = layout_share(layout)
    if share is None or math.isinf(share.high):
        return "Too few layouts were played to say how much they decide."
    return f"The layout's part in who wins: {in_full(share, PERCENT)}."


def _on_cards(main: Tally) -> list[str]:
    shares = {card: share for card in _by_use(main) if (share := main.ratio("played", card).share())}
    if not shares:
        return []
    names = [f"{card_name(main.match, card)}, {in_full(share, PERCENT)}" for card, share in shares.items()]
    dead = [card_name(main.match, card) for card, share in shares.items() if share.high < _DEAD]
    return [
        f"The card most often played once drawn is {names[0]}, and the least is {names[-1]}.",
        *([f"Dead cards, played under {_DEAD:.0%} of the times they are drawn: {', '.join(dead)}."] if dead else []),
    ]


def _by_use(main: Tally) -> list[str]:
    """The cards that are in the game, the most played first."""
    ratios = {card.id: main.ratio("played", card.id) for card in main.match.edition.cards if card.count}
    return sorted(ratios, key=lambda card: -ratios[card].value if ratios[card].deals else 1)


def _gap_in_skill(skill: Tally) -> str:
    stronger, weaker, *_ = skill.match.names
    return f"one {stronger} against {('one', 'two', 'three')[skill.match.seats - 2]} {weaker}"


def _row(tally: Tally, kind: str, of: int | None = None) -> tuple[str, list[Cell]]:
    measure = Measure(kind, of)
    return wording.name_of(measure, tally.match), [Cell(estimate(tally, measure), wording.unit_of(measure))]


def _length(main: Tally) -> Section:
    longest = max(main.lengths.counts)
    width = -(-longest // _MOST_COLUMNS)
    spans = [range(start, start + width) for start in range(1, longest + 1, width)]
    spans = [span for span in spans if any(rounds in span for rounds in main.lengths.counts)]
    chart = charts.columns(spans, [main.lengths.within(span).share() for span in spans], "rounds")
    text = (
        f"The share of games of each length. One that is stopped unfinished counts as {main.match.max_rounds} rounds."
    )
    median = Cell(None if summary.median_was_cut_off(main) else main.lengths.median(), ROUNDS, absence="not known")
    rows = [("Median rounds", [median]), _row(main, "rounds"), _row(main, "unfinished")]
    return Section("Length of games", text, [chart], _HEADINGS, rows)


def _wins(tally: Tally, kind: str, title: str, text: str) -> Section:
    places = range(tally.match.seats)
    shares = [tally.ratio(kind, place).share() for place in places]
    labels = [wording.label_of(Measure(kind, place), tally.match) for place in places]
    chart = charts.dots(labels, {"wins": shares}, PERCENT, fair=1 / len(places))
    rows = [_row(tally, kind, place) for place in places]
    return Section(title, f"{text} The dashed line is an even share.", [chart], _HEADINGS, rows)


def _seats(main: Tally) -> Section:
    docks = main.match.edition.docks[str(main.match.seats)]
    text = f"Seat 0 is the first player of round 1. The docks, from seat 0 on, are {', '.join(docks)}."
    return _wins(main, "seat", "Wins by seat", text)


def _bots(main: Tally) -> Section | None:
    if len(set(main.match.names)) == 1:
        return None
    return _wins(main, "bot", "Wins by bot", "Each bot plays each deal from every seat.")


def _skill(skill: Tally) -> Section:
    text = (
        f"Games of {_gap_in_skill(skill)}. The further the stronger bot is ahead, the more the edition rewards skill."
    )
    return _wins(skill, "bot", "How much skill decides", text)


def _cards(main: Tally) -> Section | None:
    cards = _by_use(main)
    if not cards:
        return None
    names = [card_name(main.match, card) for card in cards]
    uses = {"played": "played", "left in hand": "left"}
    series = {name: [main.ratio(use, card).share() for card in cards] for name, use in uses.items()}
    rows = [
        (name, [Cell(played, PERCENT), Cell(left, PERCENT), Cell(average(main.ratio("plays", card)), NUMBER)])
        for card, name, played, left in zip(cards, names, *series.values(), strict=True)
    ]
    text = "Of the copies dealt or drawn, those played and those in a hand at the end. The rest were discarded."
    chart = charts.dots(names, series, PERCENT)
    return Section("Cards", text, [chart], ("Card", "Played", "Left in hand", "Plays a game"), rows)


def _robberies(main: Tally) -> Section:
    measures = [Measure("robbed"), Measure("comebacks")]
    labels = [wording.label_of(measure, main.match) for measure in measures]
    chart = charts.dots(labels, {"games": [estimate(main, measure) for measure in measures]}, PERCENT)
    text = "A robbery is a grab from a rival. A win is from behind if the winner once had fewer tokens than a rival."
    rows = [_row(main, kind) for kind in ("robberies", "robbed", "comebacks")]
    return Section("Robberies and comebacks", text, [chart], _HEADINGS, rows)


def _layout(layout: Tally) -> Section:
    shares = layout.first_layouts
    label = "seat 0's wins, layout by layout"
    chart = charts.curve(range(1, len(shares) + 1), shares, PERCENT, label, fair=1 / layout.match.seats)
    text = (
        f"Each layout of the maze is played {GAMES_A_LAYOUT} times, with new hands and dice, and with "
        f"{layout.match.names[0]} at every seat. If the layout made no difference, the same seat would win two games "
        f"on it {1 / layout.match.seats:.0%} of the time. Its part is 0% then, and 100% if it settles the game. "
        "An edge that a seat has on every layout counts too."
    )
    rows = [
        ("The layout's part in who wins", [Cell(layout_share(layout), PERCENT)]),
        ("Two games on a layout have the same winner", [Cell(agreement(layout), PERCENT)]),
    ]
    return Section("How much the layout decides", text, [chart], _HEADINGS, rows)
