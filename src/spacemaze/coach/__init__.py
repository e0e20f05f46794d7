"""Private. Hints, reviews, a game's story, the lessons' progress and the puzzles' solver. See docs/coach.md."""

from spacemaze.coach import lessons
from spacemaze.coach.hints import Hint, hint
from spacemaze.coach.reason_codes import REASONS
from spacemaze.coach.reviews import ReviewJob, review
from spacemaze.coach.story import Highlights, highlights
from spacemaze.coach.summary import Review

__all__ = ["REASONS", "Highlights", "Hint", "Review", "ReviewJob", "highlights", "hint", "lessons", "review"]
