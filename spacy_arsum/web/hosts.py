"""Keeps the pages of other sites from using a service on the user's machine or network.

A browser lets any page post to any address, and names that page in `Origin`. A site can also point
its own name at our address (DNS rebinding); `Origin` then matches, but `Host` holds that name.
"""

from collections.abc import Iterable
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection

from spacy_arsum.errors import ArsumError, ConfigError


class AllowedHosts:
    """IP addresses, localhost, and the names that the service was started with."""

    def __init__(self, names: Iterable[str], listening_on: str) -> None:
        self._local_names = {"localhost", _hostname(listening_on)}
        self._names = set()
        for name in names:
            if "*" in name or not (hostname := _hostname(name)):
                raise ConfigError(f"--allow-host takes a name such as example.org, not {name!r}")
            self._names.add(hostname)

    def check(self, request: HTTPConnection) -> None:
        host, origin = request.headers.get("host", "localhost"), request.headers.get("origin")
        name = _hostname(host)
        is_known = name in self._names or name in self._local_names or _is_address(name)
        if not is_known and request.scope["path"] != "/health":
            raise ArsumError(
                f"the host {name!r} is not allowed; start the service with --allow-host {name}",
                code="unknown_host",
                host=name,
            )
        if request.scope["method"] in ("GET", "HEAD"):
            return
        # A proxy may have put our own address in `Host`.
        is_ours = (
            origin is None
            or origin.partition("://")[2].lower() == host.lower()
            or _hostname(origin) in self._names
        )
        if not is_ours or request.headers.get("sec-fetch-site") == "cross-site":
            raise ArsumError(
                "pages of other sites may not post here; for a proxy, use --allow-host",
                code="forbidden",
            )


def _hostname(host: str) -> str:
    """Without scheme, port, brackets or final dot."""
    try:
        return (urlsplit(host if "://" in host else f"//{host}").hostname or "").removesuffix(".")
    except ValueError:
        return ""


def _is_address(name: str) -> bool:
    try:
        ip_address(name)
    except ValueError:
        return False
    return True
