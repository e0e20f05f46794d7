"""Setting a game up."""

from random import Random

from spacemaze.rules.cells import HUB
from spacemaze.rules.chance import deal
from spacemaze.rules.editions.keys import MOST_TOKENS
from spacemaze.rules.editions.loading import check_deal, load_edition
from spacemaze.rules.errors.invalid_messages import invalid_position
from spacemaze.rules.errors.validation import POSITION as check
from spacemaze.rules.maze import HUB_TILE, lay, rotations
from spacemaze.rules.state import State


def set_up(players: object, reference: object, rng: Random, docks: object, head_start: object) -> State:
    seats = check.number(players, "players", 2, 4)
    edition = load_edition(reference)
    check_deal(edition, seats)
    if docks is None:
        docks = edition.docks[str(seats)]
    if not isinstance(docks, list | tuple) or len(docks) != seats:
        raise invalid_position("docks", "fault_dock_count", players=seats)

    tiles = [rng.choice(rotations(tile)) for tile in edition.tiles]
    rng.shuffle(tiles)
    tiles.insert(HUB, HUB_TILE)
    state = State(edition, seats, lay(tiles, edition.open_hub), [0] * seats, [0] * seats)
    for seat, dock in enumerate(check.docks(docks, "docks[{}]")):
        state.park(seat, dock)
    state.deck = edition.all_cards
    for seat in range(seats):
        hand = deal(edition, state.deck, edition.starting_hand if edition.all_cards else 0, rng)
        state.add_to_hand(seat, hand)
        state.deck -= hand
    for seat, tokens in enumerate([] if head_start is None else _checked_head_start(head_start, state)):
        state.add_tokens(seat, tokens)
    return state


def _checked_head_start(value: object, state: State) -> list[int]:
    if not isinstance(value, list | tuple) or len(value) != state.players:
        raise invalid_position("head_start", "fault_head_start_count", players=state.players)
    tokens = [check.number(each, f"head_start[{seat}]", 0, MOST_TOKENS) for seat, each in enumerate(value)]
    if max(tokens) >= state.edition.winning_tokens:
        key = f"head_start[{tokens.index(max(tokens))}]"
        raise invalid_position(key, "fault_head_start_wins", value=max(tokens), least=state.edition.winning_tokens)
    return tokens
