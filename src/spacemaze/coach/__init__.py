"""Private. Hints, the review of a finished game, and the solver that proves the puzzles. See docs/coach.md."""

from spacemaze.coach.findings import REASONS
from spacemaze.coach.hints import hint
from spacemaze.coach.reviews import Reviewing, begin_review, continue_review, review
from spacemaze.coach.summary import Review

__all__ = ["REASONS", "Review", "Reviewing", "begin_review", "continue_review", "hint", "review"]
