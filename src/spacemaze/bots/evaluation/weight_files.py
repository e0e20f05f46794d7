"""The trained networks: which one serves an edition, and how its file is read.

A file is gzipped. Its first byte is the step, of which every weight is a multiple. Then come the low bytes and the high
bytes of 16-bit numbers, `UNITS` to a row. Each is `BIAS` plus a weight's difference, in steps, from the one in the row
before. That packs a third smaller than the weights themselves, and a phone has to download it.
"""

import gzip
import struct
from importlib import resources
from importlib.resources.abc import Traversable
from typing import Final

from mypy_extensions import i64

from spacemaze.bots.evaluation.network import Row, pack
from spacemaze.rules.edition import Edition

BIAS: Final = 128  # so that a small difference of either sign has a high byte of 0
WEIGHTS: Final[Traversable] = resources.files("spacemaze.bots.evaluation") / "weights"

_TRAINED: Final[dict[str, list[Row]]] = {}


def trained_on(edition: Edition) -> str:
    """Whose networks serve an edition. Those of `standard` wait with the artifact, which raid's switches punish."""
    return "raid" if edition.delivery_clears_maze or not edition.carrying_team_draws else "standard"


def trained_rows(edition: Edition, players: i64) -> list[Row]:
    name = f"{trained_on(edition)}-{players}"
    if name not in _TRAINED:
        _TRAINED[name] = read_rows((WEIGHTS / f"{name}.gz").read_bytes())
    return _TRAINED[name]


def read_rows(file: bytes) -> list[Row]:
    data = gzip.decompress(file)
    step, middle = data[0], 1 + len(data) // 2
    numbers = bytearray(len(data) - 1)
    numbers[0::2], numbers[1::2] = data[1:middle], data[middle:]
    bias = pack(BIAS, BIAS, BIAS, BIAS)
    w: list[int] = [(pack(a, b, c, d) - bias) * step for a, b, c, d in struct.iter_unpack("<4h", numbers)]
    for n in range(16, len(w)):
        w[n] += w[n - 16]
    return [
        Row((w[n], w[n + 1], w[n + 2], w[n + 3], w[n + 4], w[n + 5], w[n + 6], w[n + 7],
             w[n + 8], w[n + 9], w[n + 10], w[n + 11], w[n + 12], w[n + 13], w[n + 14], w[n + 15]))
        for n in range(0, len(w), 16)
    ]  # fmt: skip
