"""Positions and views as JSON, and as text."""

from typing import Any

from mypy_extensions import i64

from spacemaze.rules.cells import CELL_NAMES, RANKS_FROM_TOP, UFO
from spacemaze.rules.dice import spell_feet
from spacemaze.rules.edition import pile_size
from spacemaze.rules.maze import COLOURS
from spacemaze.rules.state import NOBODY, PHASES, State, seat_or_none


def write_position(state: State, whole_edition: bool) -> dict[str, Any]:
    edition = state.edition
    data = _write(state, [edition.spell_pile(hand) for hand in state.hands], edition.spell_pile(state.deck))
    if whole_edition:
        data["edition"] = edition.to_dict()
    return data


def write_view(state: State, seat: int | None) -> dict[str, Any]:
    hands: list[object] = [
        state.edition.spell_pile(hand) if other == seat else pile_size(hand) for other, hand in enumerate(state.hands)
    ]
    data = _write(state, hands, pile_size(state.deck))
    data["seat"] = seat
    return data


def lay_out(data: dict[str, Any]) -> str:
    """A position's or a view's JSON, laid out for the eye."""
    lines = [f"round {data['round']}; first {data['first']}; turn {data['turn']}; {data['phase']} {data['steps']}"]
    lines += data["tiles"]
    for seat, player in enumerate(data["players"]):
        aliens = ", ".join([f"{colour} {place}" for colour, place in player["aliens"].items()])
        hand = " ".join(player["hand"]) if isinstance(player["hand"], list) else f"{player['hand']} cards"
        lines.append(
            f"seat {seat}: dock {player['dock']}; {aliens}; tokens {player['tokens']}; "
            f"panel [{', '.join(player['panel'])}]; hand [{hand}]"
        )
    deck = len(data["deck"]) if isinstance(data["deck"], list) else data["deck"]
    lines.append(f"carrier {data['carrier'] or 'none'}; pool [{' '.join(data['pool'])}]")
    lines.append(f"deck {deck}; discard [{' '.join(data['discard'])}]")
    return "\n".join([line.rstrip() for line in lines])


def spell_alien(alien: i64) -> str:
    return f"{alien // 3}{COLOURS[alien % 3]}"


def spell_place(state: State, alien: i64) -> str:
    if state.place(alien) == UFO:
        return "ufo"
    return CELL_NAMES[state.place(alien)] + (":display" if state.on_display(alien) else "")


def _write(state: State, hands: list[object], deck: object) -> dict[str, Any]:
    edition = state.edition
    return {
        "edition": edition.reference(),
        "tiles": [" ".join([state.maze.tile(cell) for cell in rank]) for rank in RANKS_FROM_TOP],
        "players": [_write_player(state, seat, hand) for seat, hand in enumerate(hands)],
        "carrier": None if state.carrier == NOBODY else spell_alien(state.carrier),
        "pool": edition.spell_dice(state.action_dice, state.move_dice),
        "deck": deck,
        "discard": edition.spell_pile(state.discard),
        "round": state.round,
        "first": state.first,
        "turn": state.turn,
        "phase": PHASES[state.phase],
        "steps": spell_feet(state.feet),
        "winner": seat_or_none(state.winner()),
    }


def _write_player(state: State, seat: i64, hand: object) -> dict[str, Any]:
    names = state.edition.die_names
    return {
        "dock": CELL_NAMES[state.dock(seat)],
        "aliens": {letter: spell_place(state, 3 * seat + colour) for colour, letter in enumerate(COLOURS)},
        "hand": hand,
        "panel": [names[die] if card is None else f"{names[die]} {card.id}" for die, card in state.panel(seat)],
        "tokens": state.tokens_of(seat),
    }
