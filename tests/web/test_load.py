"""Clients that stall or leave, on real connections to a service of our own."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import psutil
import pytest

from spacy_arsum.web.workers import LONG

from .conftest import until

SHORT = "هطل المطر على الجبل. "
LONGER = SHORT * (LONG // len(SHORT) + 1)


@pytest.fixture(scope="module")
def impatient(serve_trouble):
    with serve_trouble("--workers", 1, "--body-timeout", 1) as service:
        yield service


@pytest.fixture
def connect():
    with ExitStack() as connections:
        yield lambda service: connections.enter_context(
            socket.create_connection(("127.0.0.1", service.base_url.port), timeout=30)
        )


@pytest.fixture
def post(connect):
    """Sends a request, or its start, and returns the open connection."""

    def send(service, body, length=None):
        client = connect(service)
        head = "POST /summarize HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
        client.sendall(f"{head}Content-Length: {length or len(body)}\r\n\r\n".encode())
        client.sendall(body)
        return client

    return send


def holding(folder):
    return {"text": LONGER, "config": "trouble", "concepts": ["hold", str(folder)]}


def status(service, body):
    return service.post("/summarize", json=body).status_code


def test_200_stalled_or_abandoned_uploads_hold_little_and_stop_no_short_request(service, post):
    main = psutil.Process(service.process.pid)
    before, start = main.memory_info().rss, b" " * 4_000_000
    with ThreadPoolExecutor(8) as senders:
        clients = list(senders.map(lambda _: post(service, start, 6_000_000), range(200)))
    for client in clients[-50:]:
        client.close()
    assert status(service, {"text": SHORT}) == 200
    assert main.memory_info().rss - before < 400e6
    large = {"text": SHORT, "id": " " * 5_000_000}
    for client in clients:
        client.close()
    until(lambda: status(service, large) == 200)


def test_a_client_that_stalls_in_sending_or_reading_is_dropped(impatient, post):
    sender = post(impatient, b"{", 100)
    reader = post(impatient, json.dumps({"text": SHORT, "id": " " * 25_000_000}).encode())
    reply = sender.makefile("rb").read()
    assert reply.startswith(b"HTTP/1.1 408")
    assert b'"too_slow"' in reply
    assert "without completing response" in impatient.process.stderr.readline()
    with suppress(ConnectionResetError):
        assert len(reader.makefile("rb").read()) < 25_000_000


def test_stalled_headers_close_a_connection_but_slow_work_does_not(
    impatient, connect, post, tmp_path
):
    working = post(impatient, json.dumps(holding(tmp_path)).encode())
    silent, stalled, reused = (connect(impatient) for _ in range(3))
    try:
        reused.sendall(b"GET /health HTTP/1.1\r\nHost: localhost\r\n\r\n")
        until(lambda: reused.recv(1000).endswith(b"}"))
        for client in (stalled, reused):
            client.sendall(b"GET /health HTTP/1.1\r\nHo")
        assert [client.recv(1) for client in (silent, stalled, reused)] == [b""] * 3
    finally:
        (tmp_path / "release").touch()
    assert working.recv(12) == b"HTTP/1.1 200"


def test_abandoned_requests_give_up_their_places_and_their_worker(service, post, tmp_path):
    body = json.dumps(holding(tmp_path)).encode()
    try:
        # Two workers have 32 places for long texts.
        clients = [post(service, body) for _ in range(32)]
        until(lambda: list(tmp_path.iterdir()))
        assert status(service, {"text": SHORT}) == 200
        assert status(service, {"text": LONGER}) == 503
        for client in clients:
            client.close()
        until(lambda: status(service, {"text": LONGER}) == 200)
        assert len(list(tmp_path.iterdir())) == 1
    finally:
        (tmp_path / "release").touch()
