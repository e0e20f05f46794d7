"""The one way out for what a seat may know, and the way back to a whole position."""

from random import Random

from mypy_extensions import i64

from spacemaze.rules.chance import deal
from spacemaze.rules.edition import pile_size
from spacemaze.rules.state import NOBODY, State


def known_to(state: State, seat: i64) -> State:
    """What is public, this seat's hand, and only the sizes of the other hands and the deck."""
    hands: list[int] = [hand if other == seat else int(pile_size(hand)) for other, hand in enumerate(state.hands)]
    return state.with_cards(hands, pile_size(state.deck))


def unseen_cards(known: State, seat: i64) -> int:
    """The pile of the cards that are in the deck or in another seat's hand."""
    own = 0 if seat == NOBODY else known.hands[seat]
    return known.edition.all_cards - known.discard - known.played - own


def with_cards_dealt(known: State, seat: i64, rng: Random) -> State:
    unseen = unseen_cards(known, seat)
    hands = known.hands.copy()
    for other in range(known.players):
        if other != seat:
            hands[other] = deal(known.edition, unseen, known.hand_size(other), rng)
            unseen -= hands[other]
    return known.with_cards(hands, unseen)
