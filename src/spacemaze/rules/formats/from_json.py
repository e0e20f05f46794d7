"""Positions and views from JSON. This checks the pieces; `consistency` checks that they fit the moment of the round."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from spacemaze.rules.bits import has_bit
from spacemaze.rules.cells import CELL_BY_NAME, CELLS, HUB, RANKS_FROM_TOP, UFO
from spacemaze.rules.dice import ACTION_DICE_A_ROUND, FIRST_MOVE_DIE, MOST_FEET, read_feet
from spacemaze.rules.edition import Edition
from spacemaze.rules.editions.keys import MOST_CARDS, MOST_TOKENS
from spacemaze.rules.editions.loading import load_edition
from spacemaze.rules.errors import shown
from spacemaze.rules.errors.invalid_messages import invalid_position
from spacemaze.rules.errors.validation import POSITION as check
from spacemaze.rules.formats.consistency import check_timing
from spacemaze.rules.formats.to_json import spell_alien
from spacemaze.rules.maze import COLOURS, HUB_TILE, Maze, lay, rotations
from spacemaze.rules.secrets import known_to
from spacemaze.rules.state import DISCARD, NOBODY, PHASES, ROLL, State

_KEYS = (
    *("edition", "tiles", "players", "carrier", "pool", "deck", "discard"),
    *("round", "first", "turn", "phase", "steps", "winner"),
)


def read_position(value: object) -> State:
    data = check.mapping(value, "position", _KEYS)
    state, players = _read_public(data)
    hands = {f"players[{seat}].hand": player["hand"] for seat, player in enumerate(players)}
    piles = _read_piles(state, {**hands, "deck": data["deck"], "discard": data["discard"]}, unseen=0)
    *state.hands, state.deck, state.discard = piles
    check_timing(state, data["winner"])
    return state


def read_view(value: object) -> tuple[State, int]:
    data = check.mapping(value, "view", (*_KEYS, "seat"))
    state, players = _read_public(data)
    seat = NOBODY if data["seat"] is None else check.number(data["seat"], "seat", 0, state.players - 1)
    sizes = [
        0 if other == seat else check.number(player["hand"], f"players[{other}].hand", 0, MOST_CARDS)
        for other, player in enumerate(players)
    ]
    state.deck = check.number(data["deck"], "deck", 0, MOST_CARDS)
    seen = {f"players[{seat}].hand": [] if seat == NOBODY else players[seat]["hand"], "discard": data["discard"]}
    own, state.discard = _read_piles(state, seen, unseen=sum(sizes) + state.deck)
    state.hands = [own if other == seat else size for other, size in enumerate(sizes)]
    check_timing(state, data["winner"])
    return known_to(state, seat), seat


def _read_public(data: Mapping[str, Any]) -> tuple[State, list[Mapping[str, Any]]]:
    edition = load_edition(data["edition"])
    if not isinstance(data["players"], list | tuple) or not 2 <= len(data["players"]) <= 4:
        raise invalid_position("players", "fault_players")
    players = [
        check.mapping(player, f"players[{seat}]", ("dock", "aliens", "hand", "panel", "tokens"))
        for seat, player in enumerate(data["players"])
    ]
    seats = len(players)
    state = State(edition, seats, _read_maze(edition, data["tiles"]), [0] * seats, [0] * seats)
    state.round = check.number(data["round"], "round", 1, 10**15)
    state.first = check.number(data["first"], "first", 0, seats - 1)
    state.turn = check.number(data["turn"], "turn", 0, seats - 1)
    state.phase = PHASES.index(check.choice(data["phase"], "phase", PHASES))
    state.feet = _read_steps(data["steps"])
    for seat, dock in enumerate(check.docks([player["dock"] for player in players], "players[{}].dock")):
        state.park(seat, dock)
    for seat, player in enumerate(players):
        state.add_tokens(seat, check.number(player["tokens"], f"players[{seat}].tokens", 0, 2 * MOST_TOKENS))
        aliens = check.mapping(player["aliens"], f"players[{seat}].aliens", tuple(COLOURS))
        for colour, letter in enumerate(COLOURS):
            _read_place(state, 3 * seat + colour, aliens[letter], f"players[{seat}].aliens.{letter}")
        _read_panel(state, seat, player["panel"], f"players[{seat}].panel")
    _read_carrier(state, data["carrier"])
    _read_pool(state, data["pool"])
    return state, players


def _read_maze(edition: Edition, value: object) -> Maze:
    ranks = [rank.split(" ") for rank in check.words(value, "tiles")]
    if [len(rank) for rank in ranks] != [5] * 5:
        raise invalid_position("tiles", "fault_ranks")
    tiles = [""] * CELLS
    for cells, rank in zip(RANKS_FROM_TOP, ranks, strict=True):
        for cell, tile in zip(cells, rank, strict=True):
            tiles[cell] = tile
    if tiles[HUB] != HUB_TILE:
        raise invalid_position("tiles", "fault_hub_moved", tile=HUB_TILE)
    unlaid = Counter(min(rotations(tile)) for tile in edition.tiles)
    for tile in tiles[:HUB] + tiles[HUB + 1 :]:
        unlaid[min(rotations(tile))] -= 1
        if unlaid[min(rotations(tile))] < 0:
            raise invalid_position("tiles", "fault_foreign_tile", value=shown(tile))
    return lay(tiles, edition.open_hub)


def _read_steps(value: object) -> int:
    if not isinstance(value, str) or len(value) > MOST_FEET or set(value) - set(COLOURS):
        raise invalid_position("steps", "fault_not_feet", value=shown(value))
    return read_feet(value)


def _read_place(state: State, alien: int, value: object, key: str) -> None:
    name = value.removesuffix(":display") if isinstance(value, str) else ""
    if value == "ufo" and name:
        return
    if name not in CELL_BY_NAME:
        raise invalid_position(key, "fault_not_place", value=shown(value))
    cell = CELL_BY_NAME[name]
    if has_bit(state.full, cell):
        raise invalid_position(key, "fault_crowded", most=state.edition.aliens_per_tile, cell=name)
    state.put(alien, cell)
    if name != value:
        if cell == HUB:
            raise invalid_position(key, "fault_hub_display")
        if has_bit(state.displays_taken, cell):
            raise invalid_position(key, "fault_display_shared", cell=name)
        state.step_onto_display(alien)


def _read_carrier(state: State, value: object) -> None:
    if value is not None:
        aliens = [spell_alien(alien) for alien in range(3 * state.players)]
        state.carrier = aliens.index(check.choice(value, "carrier", aliens))
        if state.place(state.carrier) == UFO:
            raise invalid_position("carrier", "fault_carrier_aboard", value=value)


def _read_panel(state: State, seat: int, value: object, key: str) -> None:
    for slot in check.words(value, key):
        name, space, card_id = slot.partition(" ")
        die, card = state.edition.die_by_name.get(name), state.edition.card_by_id.get(card_id)
        if die is None or (space and card is None):
            raise invalid_position(key, "fault_not_slot", value=shown(slot))
        if card is not None and not has_bit(card.dice, die):
            raise invalid_position(key, "fault_unpaid", die=name, name=card.id)
        if state.has_moved(seat) if die >= FIRST_MOVE_DIE else state.action_dice_taken(seat) == ACTION_DICE_A_ROUND:
            raise invalid_position(key, "fault_panel_full")
        state.add_to_panel(seat, die, card)


def _read_pool(state: State, value: object) -> None:
    pool = check.words(value, "pool")
    taken = [state.edition.die_names[die] for seat in range(state.players) for die, _ in state.panel(seat)]
    if state.phase in (ROLL, DISCARD):
        if pool or taken:
            raise invalid_position("pool", "fault_dice_between_rounds", phase=PHASES[state.phase])
    elif not state.edition.is_full_set(pool + taken, state.players):
        raise invalid_position("pool", "fault_pool")
    state.action_dice, state.move_dice = state.edition.read_dice(pool)


def _read_piles(state: State, piles: Mapping[str, object], unseen: int) -> Sequence[int]:
    """The piles, once it is known that with the panels and `unseen` others they hold each card of the edition."""
    cards = state.edition.card_by_id
    lists = {key: check.words(pile, key) for key, pile in piles.items()}
    found = Counter(card.id for seat in range(state.players) for _, card in state.panel(seat) if card)
    for key, names in lists.items():
        found.update(names)
        for name in names:
            if name not in cards:
                raise invalid_position(key, "fault_foreign_card", value=shown(name))
    everywhere = "deck, discard, hands and panels"
    for name, card in sorted(cards.items(), key=lambda item: found[item[0]] <= item[1].count):
        if found[name] > card.count or (found[name] < card.count and not unseen):
            raise invalid_position(everywhere, "fault_copies", found=found[name], name=name, wanted=card.count)
    total = sum(card.count for card in cards.values())
    if found.total() + unseen != total:
        raise invalid_position(everywhere, "fault_card_total", found=found.total() + unseen, wanted=total)
    return [sum(cards[name].one for name in names) for names in lists.values()]
