"""Requests to the Action API, made as Wikimedia asks: with a User-Agent, serial, with backoff."""

import math
import threading
import time
from collections.abc import Iterator, Mapping
from email.utils import parsedate_to_datetime
from importlib.metadata import version
from typing import TYPE_CHECKING, Any

from spacy_arsum.errors import ArsumError, Code, ConfigError, one_line

if TYPE_CHECKING:
    import httpx

API_URL = "https://{lang}.wikipedia.org/w/api.php"
TIMEOUT = 20
ATTEMPTS = 3
FIRST_WAIT = 5
"""Seconds, where a refusal names no time. It doubles with each attempt."""
LONGEST_WAIT = 30
MOST_CONTINUATIONS = 40
"""Each brings 500 links."""

_BUSY_STATUSES = {429, 503}
_BUSY_CODES = {"ratelimited", "maxlag"}


class Unavailable(ArsumError):
    """The wiki cannot be reached, or its answer is of no use."""

    code: Code = "wikipedia_unavailable"


class Throttled(Unavailable):
    """The wiki asks for a pause."""

    code: Code = "wikipedia_throttled"

    def __init__(self, seconds: float, *, has_contact: bool) -> None:
        self.seconds = math.ceil(seconds)
        advice = "" if has_contact else ", and name yourself with --contact to be limited less"
        super().__init__(
            f"Wikipedia is limiting requests; try again in {self.seconds} s{advice}",
            seconds=self.seconds,
            has_contact=has_contact,
        )


class Client:
    """Threads may share one, and then share its pauses."""

    def __init__(self, api_url: str | None = None, contact: str | None = None) -> None:
        try:
            import httpx
        except ImportError as error:
            raise ConfigError("Wikipedia needs httpx: pip install 'spacy-arsum[web]'") from error
        self._api_url = api_url or API_URL
        try:
            url = httpx.URL(self._url("en"))
        except httpx.InvalidURL as error:
            raise ConfigError(f"--api-url {api_url}: {error}") from None
        if url.scheme not in ("http", "https") or not url.host:
            raise ConfigError(f"--api-url must be an address such as {API_URL}, not {api_url!r}")
        if contact and not (contact.isascii() and contact.isprintable()):
            raise ConfigError("--contact must be an email or web address in ASCII")
        about = contact or "a text summarizer, run by its user"
        agent = f"spacy-arsum/{version('spacy-arsum')} ({about}) httpx/{httpx.__version__}"
        try:
            self._http = httpx.Client(
                headers={"User-Agent": agent}, timeout=TIMEOUT, follow_redirects=True
            )
        except (ImportError, ValueError, httpx.InvalidURL) as error:
            raise ConfigError(f"the environment's proxy is unusable: {one_line(error)}") from error
        self._has_contact = bool(contact)
        self._lock = threading.Lock()
        self._not_before = 0.0

    def close(self) -> None:
        self._http.close()

    def query(self, lang: str, **params: str) -> Iterator[dict[str, Any]]:
        """The `query` object of the reply, and then that of each continuation."""
        base = {"action": "query", "format": "json", "utf8": "1", **params}
        resume: dict[str, Any] = {}
        for _ in range(MOST_CONTINUATIONS):
            reply = self._reply(self._url(lang), base | resume)
            yield reply["query"]
            if not (resume := reply.get("continue", {})):
                return
        raise Unavailable(f"Wikipedia's reply was not complete after {MOST_CONTINUATIONS} parts")

    def _url(self, lang: str) -> str:
        return self._api_url.replace("{lang}", lang)

    def _reply(self, url: str, params: Mapping[str, Any]) -> dict[str, Any]:
        with self._lock:
            for attempt in range(ATTEMPTS):
                if (pause := self._not_before - time.monotonic()) > LONGEST_WAIT:
                    break
                if pause > 0:
                    time.sleep(pause)
                response = self._get(url, params)
                if response.status_code not in _BUSY_STATUSES:
                    reply = _parsed(response)
                    if not (error := reply.get("error")):
                        return reply
                    if error.get("code") not in _BUSY_CODES:
                        raise Unavailable(f"Wikipedia: {error.get('code')}: {error.get('info')}")
                asked = _retry_after(response.headers.get("Retry-After", ""))
                wait = FIRST_WAIT * 2**attempt if asked is None else asked
                self._not_before = time.monotonic() + wait
            pause = max(1, self._not_before - time.monotonic())
            raise Throttled(pause, has_contact=self._has_contact)

    def _get(self, url: str, params: Mapping[str, Any]) -> "httpx.Response":
        import httpx

        try:
            return self._http.get(httpx.URL(url).copy_merge_params(params))
        except httpx.HTTPError as error:
            raise Unavailable(f"cannot reach {httpx.URL(url).host}: {one_line(error)}") from error


def _parsed(response: "httpx.Response") -> dict[str, Any]:
    host = response.url.host
    if response.is_error:
        advice = "; name yourself with --contact" if response.status_code == 403 else ""
        raise Unavailable(
            f"{host} answered {response.status_code} {response.reason_phrase}{advice}"
        )
    try:
        reply = response.json()
    except ValueError:
        reply = None
    if not isinstance(reply, dict) or not isinstance(reply.get("error", reply.get("query")), dict):
        raise Unavailable(
            f"{host} did not answer as a MediaWiki API, whose address ends in api.php"
        )
    return reply


def _retry_after(header: str) -> float | None:
    """The header holds seconds or a date."""
    try:
        if header.isdecimal():
            return int(header)
        return parsedate_to_datetime(header).timestamp() - time.time()
    except ValueError:
        return None
