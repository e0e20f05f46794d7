"""Why a turn is worth playing, in one sentence's code. Each is found by comparing the positions before and after."""

from spacemaze.coach.reasons.turns import explain

__all__ = ["explain"]
