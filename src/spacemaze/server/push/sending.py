"""One message to one push service, by RFC 8030."""

import math
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime

import requests
from pywebpush import WebPushException, webpush

from spacemaze.table.players import Subscription

_ANSWER_SECONDS = 10
_USUAL_WAIT = 60


class _NoRedirects(requests.Session):
    def get_redirect_target(self, resp: requests.Response) -> None:
        return None


def send(
    device: Subscription, text: str, topic: str, seconds_to_live: float, vapid: object, contact: str
) -> tuple[int, float | None]:
    """The answer's status, or 0 if none came, and after how many seconds to try again, if at all."""
    try:
        with _NoRedirects() as session:
            answer = webpush(
                {"endpoint": device["endpoint"], "keys": {"p256dh": device["p256dh"], "auth": device["auth"]}},
                text,
                vapid,
                {"sub": contact},
                timeout=_ANSWER_SECONDS,
                ttl=math.ceil(seconds_to_live),
                headers={"Topic": topic, "Urgency": "high"},
                requests_session=session,
            )
    except WebPushException as error:
        answer = error.response
    except requests.RequestException:
        return 0, _USUAL_WAIT
    busy = answer.status_code == 429 or answer.status_code >= 500
    return answer.status_code, seconds_to_wait(answer.headers.get("retry-after", "")) if busy else None


def seconds_to_wait(retry_after: str) -> float:
    with suppress(ValueError):
        if retry_after.isdecimal():
            return float(retry_after)
        return parsedate_to_datetime(retry_after).timestamp() - time.time()
    return _USUAL_WAIT
