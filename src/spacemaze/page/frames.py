"""A replay, a piece at a time, so that no answer grows with the length of the game."""

from collections.abc import Sequence

from spacemaze.page.shapes import Frame
from spacemaze.records.record import Record
from spacemaze.scene.boards import board
from spacemaze.scene.entries import entries
from spacemaze.scene.shapes import Entry
from spacemaze.table.state import hand_of

MOMENTS_A_PIECE = 200


def frames(record: Record, at: int, shown: Sequence[int]) -> tuple[int, list[Frame]]:
    """The first moment of the piece that holds moment `at`, and its frames, with the hands of the seats `shown`."""
    start = min(at, len(record.actions)) // MOMENTS_A_PIECE * MOMENTS_A_PIECE
    before = max(start - 1, 0)
    position = record.position_at(before)

    def frame(entry: Entry | None) -> Frame:
        hands = {seat: hand_of(position, seat) for seat in shown}
        return {"entry": entry, "board": board(position.view(None)), "hands": hands}

    opening = [] if start else [frame(None)]
    told = entries(position, record.actions[before : start + MOMENTS_A_PIECE - 1])
    return start, opening + [frame(entry) for entry in told]
