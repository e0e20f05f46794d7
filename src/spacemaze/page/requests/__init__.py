"""Every request of the page. To add one, write a function with `@request` in one of these modules."""

from spacemaze.page.requests import analysis, editions, home, journey, playing, progress, seats, study, tables  # noqa: F401
from spacemaze.page.requests.registry import REQUESTS, Request, Requests

__all__ = ["REQUESTS", "Request", "Requests"]
