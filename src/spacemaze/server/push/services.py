"""The push services that this server will speak to, and one message to one of them, by RFC 8030."""

import base64
import math
import re
import time
from collections.abc import Sequence
from contextlib import suppress
from email.utils import parsedate_to_datetime
from fnmatch import fnmatchcase
from typing import NamedTuple

import requests
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid
from pywebpush import WebPusher, WebPushException, webpush

from spacemaze.table.players import Subscription
from spacemaze.table.refusals import Invalid

# Chrome and its kin, Firefox, Safari and Edge.
KNOWN_HOSTS = ("fcm.googleapis.com", "*.push.services.mozilla.com", "*.push.apple.com", "*.notify.windows.com")
# So strict that no two URL parsers can disagree about the host.
_ADDRESS = re.compile(r"https://(?P<host>[a-z0-9.-]+(:[0-9]{1,5})?)/[\w./:%?=&+~-]*", re.ASCII)
_ANSWER_SECONDS = 10
_USUAL_WAIT = 60


class Outcome(NamedTuple):
    status: int  # 0 if there was no answer
    retry_after: float | None = None

    @property
    def gone(self) -> bool:
        return self.status in (404, 410)


class _NoRedirects(requests.Session):
    def get_redirect_target(self, resp: requests.Response) -> None:
        return None


def new_private_key() -> str:
    vapid = Vapid()
    vapid.generate_keys()
    return str(vapid.private_pem().decode())


class Services:
    """`contact` is where a service's operator can find this server's."""

    def __init__(self, private_key: str, more_hosts: Sequence[str], contact: str) -> None:
        self._vapid = Vapid.from_pem(private_key.encode())
        self._hosts = (*KNOWN_HOSTS, *more_hosts)
        self._contact = contact
        point = self._vapid.public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.public_key = base64.urlsafe_b64encode(point).decode().rstrip("=")

    def allows(self, endpoint: str) -> bool:
        """The address comes from a client, who must not be able to aim this server at any other."""
        address = _ADDRESS.fullmatch(endpoint)
        return address is not None and any(fnmatchcase(address["host"], host) for host in self._hosts)

    def check(self, subscription: Subscription) -> None:
        if not self.allows(subscription["endpoint"]):
            raise Invalid(
                "unknown_push_service", "Notices go only over HTTPS, to the push services that this server knows."
            )
        try:
            WebPusher(_as_given(subscription)).encode(b"?")
        except (ValueError, IndexError, WebPushException):
            raise Invalid("bad_subscription", "The subscription's keys cannot be used.") from None

    def send(self, subscription: Subscription, text: str, topic: str, seconds_to_live: float) -> Outcome:
        """Blocks. A later message with the same `topic` replaces one that is still waiting at the service."""
        try:
            with _NoRedirects() as session:
                answer = webpush(
                    _as_given(subscription),
                    text,
                    self._vapid,
                    {"sub": self._contact},
                    timeout=_ANSWER_SECONDS,
                    ttl=math.ceil(seconds_to_live),
                    headers={"Topic": topic, "Urgency": "high"},
                    requests_session=session,
                )
        except WebPushException as error:
            answer = error.response
        except requests.RequestException:
            answer = None
        if not isinstance(answer, requests.Response):
            return Outcome(0, _USUAL_WAIT)
        busy = answer.status_code == 429 or answer.status_code >= 500
        return Outcome(answer.status_code, _seconds(answer.headers.get("retry-after", "")) if busy else None)


def _as_given(subscription: Subscription) -> dict[str, object]:
    return {
        "endpoint": subscription["endpoint"],
        "keys": {"p256dh": subscription["p256dh"], "auth": subscription["auth"]},
    }


def _seconds(retry_after: str) -> float:
    with suppress(ValueError):
        if retry_after.isdecimal():
            return float(retry_after)
        return parsedate_to_datetime(retry_after).timestamp() - time.time()
    return _USUAL_WAIT
