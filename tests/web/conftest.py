import subprocess
import sys
import time
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

import httpx
import pytest

from ..wikipedia.fake_wiki import fake_wiki

PLUGIN = Path(__file__).with_name("trouble.py")


def until(condition):
    for _ in range(3000):
        if found := condition():
            return found
        time.sleep(0.01)
    pytest.fail("it never happened")


@contextmanager
def serving(*arguments):
    """A client of `arsum serve` in a process of its own, which is the client's `process`."""
    command = [sys.executable, "-m", "spacy_arsum", "serve", "--port", "0", *map(str, arguments)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as process:
        try:
            line = process.stderr.readline()
            assert line.startswith("arsum: serving"), line
            with httpx.Client(base_url=line.split()[-1], timeout=60) as client:
                client.process = process
                yield client
        finally:
            process.terminate()


@pytest.fixture(scope="session")
def wiki():
    with fake_wiki() as server:
        yield server


@pytest.fixture(scope="session")
def service(wiki):
    configs = ["-c", "ar", "-c", "lead", "-c", "trouble", "--code", PLUGIN]
    configs += ["-c", "en"] if find_spec("spacy_arsum_english") else []
    options = ["--workers", 2, "--max-body", 6, "--api-url", wiki.url, "--allow-host", "Proxy.test"]
    with serving(*configs, *options) as client:
        yield client


@pytest.fixture(scope="session")
def serve_trouble():
    """Starts a service whose workers do what a text's title says."""
    return lambda *options: serving("-c", "trouble", "--code", PLUGIN, *options)
