"""Weights as an array of whole numbers, to and from the files that `spacemaze.bots.evaluation.weight_files` reads."""

import gzip

import numpy as np
from numpy.typing import NDArray

from spacemaze.bots.evaluation.network import UNITS
from spacemaze.bots.evaluation.weight_files import BIAS


def write_weights(rows: NDArray[np.floating], step: int) -> bytes:
    """A coarser step makes a smaller file."""
    steps = np.rint(rows / step).astype(int).reshape(-1, UNITS)
    numbers = (np.diff(steps, axis=0, prepend=0) + BIAS).astype("<i2")
    return gzip.compress(bytes([step]) + numbers.view(np.uint8).reshape(-1, 2).T.tobytes(), 6, mtime=0)


def read_weights(file: bytes) -> NDArray[np.int64]:
    data = np.frombuffer(gzip.decompress(file), np.uint8)
    numbers = data[1:].reshape(2, -1).T.copy().view("<i2").reshape(-1, UNITS)
    return np.cumsum(numbers.astype(np.int64) - BIAS, axis=0) * int(data[0])
