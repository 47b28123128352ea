"""Keeps Python's garbage collector out of the work on a batch."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """A batch makes thousands of objects that reference counting frees when it is done.

    Collections meanwhile would free nothing, and lead to full ones over all the caller's objects.
    """
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
