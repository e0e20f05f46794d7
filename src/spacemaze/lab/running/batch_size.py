"""How many games to hand a worker at once. That changes the speed of a run, and never a result."""

from collections import deque
from statistics import median

_SECONDS_A_BATCH = 0.25  # handing one over costs about 2 ms, and at the end a core waits for about one
_MOST_IN_A_BATCH = 100
_BATCHES_REMEMBERED = 25


class BatchSize:
    def __init__(self) -> None:
        self._played = 0
        self._rates: deque[float] = deque(maxlen=_BATCHES_REMEMBERED)

    def add_timing(self, games: int, seconds: float) -> None:
        self._played += games
        if seconds > 0:
            self._rates.append(games / seconds)

    def suggest(self) -> int:
        """Grows with what is known. It goes by the median, because one batch may span a pause of the machine."""
        if not self._rates:
            return 1
        return max(1, int(min(_SECONDS_A_BATCH * median(self._rates), self._played, _MOST_IN_A_BATCH)))
