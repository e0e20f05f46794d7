"""Private. Hints, the review of a finished game, and the solver that proves the puzzles. See docs/coach.md."""

from spacemaze.coach.hints import Hint, hint
from spacemaze.coach.reason_codes import REASONS
from spacemaze.coach.reviews import ReviewJob, review
from spacemaze.coach.summary import Review

__all__ = ["REASONS", "Hint", "Review", "ReviewJob", "hint", "review"]
