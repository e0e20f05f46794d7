"""Counts what happens in a game, from how its state changes. It runs after every action, so it is compiled."""

from mypy_extensions import i64

from spacemaze.rules.bits import bit
from spacemaze.rules.state import DISCARD, NOBODY, State


class Counters:
    def __init__(self, state: State) -> None:
        self.grabs: i64 = 0
        self.robberies: i64 = 0
        self.deliveries: i64 = 0
        self.trailed: i64 = 0  # the seats that have had fewer tokens than a rival
        self.drawn: list[int] = [sum([card.copies_in(hand) for hand in state.hands]) for card in state.edition.cards]
        self.played = [0] * len(self.drawn)
        self.discarded = [0] * len(self.drawn)
        self._state = state
        self._hands = state.hands
        self._carrier = state.carrier
        self._phase = state.phase

    def update(self) -> None:
        state = self._state
        if state.hands is not self._hands:
            self._count_cards()
        if state.carrier != self._carrier:
            self._follow_artifact()
        self._phase = state.phase

    def _count_cards(self) -> None:
        for seat in range(self._state.players):
            before, after = self._hands[seat], self._state.hands[seat]
            if before == after:
                continue
            counts = self.drawn if after > before else self.discarded if self._phase == DISCARD else self.played
            moved = after - before if after > before else before - after
            for card in self._state.edition.cards:
                if card.is_in(moved):
                    counts[card.number] += int(card.copies_in(moved))
        self._hands = self._state.hands

    def _follow_artifact(self) -> None:
        state = self._state
        if state.carrier == NOBODY:
            self.deliveries += 1
        elif self._carrier == NOBODY:
            self.grabs += 1
        elif state.carrier // 3 != self._carrier // 3:
            self.robberies += 1
        self._carrier = state.carrier
        most = max([state.tokens_of(seat) for seat in range(state.players)])
        for seat in range(state.players):
            if state.tokens_of(seat) < most:
                self.trailed |= bit(seat)
