"""The garbage collector, in the processes that are ours: the command and its workers."""

import atexit
import gc

YOUNG_OBJECTS = 200_000


def collect_rarely() -> None:
    """Imports and word tables make many objects that stay, and visiting them frees nothing."""
    gc.set_threshold(YOUNG_OBJECTS)
    atexit.register(gc.freeze)  # Python would visit them all once more as it exits.
