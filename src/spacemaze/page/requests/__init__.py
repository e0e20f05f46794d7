"""Every request of the page. To add one, write a function with `@request` in one of these modules."""

from spacemaze.page.requests import editions, home, players, playing, seats, study, tables  # noqa: F401
from spacemaze.page.requests.registry import REQUESTS, Request

__all__ = ["REQUESTS", "Request"]
