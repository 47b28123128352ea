"""Shares worker processes among requests, so that short ones never wait for long ones."""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial

from spacy_arsum.errors import ArsumError
from spacy_arsum.web import tasks
from spacy_arsum.web.served import PipelineInfo, ServedPipelines
from spacy_arsum.workers.pool import T
from spacy_arsum.workers.processes import ProcessPool

LONG = 20_000
"""Characters. Longer jobs leave one worker to the short ones."""
HUGE = 2_000_000
"""Characters. The worker is replaced afterwards, which gives all its memory back."""
ABANDONED_GRACE = 2
"""Seconds for which a job may go on without its client. A new worker would take longer to start."""


class InFlight:
    """Counts the requests that are under way, since each of them holds its text in memory."""

    def __init__(self, most: int) -> None:
        self._room = most

    @contextmanager
    def place(self) -> Iterator[None]:
        if not self._room:
            raise ArsumError("too many requests are waiting; try again shortly", code="overloaded")
        self._room -= 1
        try:
            yield
        finally:
            self._room += 1


class Workers:
    """Each worker is a pool of size 1, so that it can be killed without the others."""

    def __init__(self, served: ServedPipelines, count: int, timeout: float) -> None:
        self.served = served
        self._timeout = timeout
        self._pools = {ProcessPool(1) for _ in range(count)}
        self._waiters = ThreadPoolExecutor(count)
        # The most recently used worker has the warmest caches.
        self._idle = asyncio.LifoQueue[ProcessPool]()
        self._long_turns = asyncio.Semaphore(max(1, count - 1))
        self._short, self._long = InFlight(256 * count), InFlight(16 * count)
        self._running: set[asyncio.Task[None]] = set()

    def start(self) -> dict[str, PipelineInfo | str]:
        """Wait until every worker has loaded the pipelines."""
        answers = [pool.submit(partial(tasks.prepare, self.served)) for pool in self._pools]
        pipelines = [answer() for answer in answers]
        for pool in self._pools:
            self._idle.put_nowait(pool)
        return pipelines[0]

    async def run(self, task: Callable[[], bytes], size: int) -> bytes:
        """`size` is in characters, or bytes of a file. Cancelling it gives up its place."""
        answer: asyncio.Future[bytes] = asyncio.get_running_loop().create_future()
        with (self._long if size > LONG else self._short).place():
            pool = await self._next_pool(is_long=size > LONG)
            # This goes on after the answer, or without one, until the worker is free again.
            job = asyncio.create_task(self._supervise(pool, task, size, answer))
            self._running.add(job)
            job.add_done_callback(self._running.discard)
            return await answer

    def close(self) -> None:
        for pool in self._pools:
            pool.close()
        self._waiters.shutdown(wait=False, cancel_futures=True)

    async def _next_pool(self, *, is_long: bool) -> ProcessPool:
        if not is_long:
            return await self._idle.get()
        await self._long_turns.acquire()
        try:
            return await self._idle.get()
        except asyncio.CancelledError:
            self._long_turns.release()
            raise

    async def _supervise(
        self, pool: ProcessPool, task: Callable[[], bytes], size: int, answer: asyncio.Future[bytes]
    ) -> None:
        work = self._submit(pool, task)
        await asyncio.wait([work, answer], timeout=self._timeout, return_when="FIRST_COMPLETED")
        if answer.cancelled():
            await asyncio.wait([work], timeout=ABANDONED_GRACE)
        is_stuck = work.cancel()
        error = self._timed_out() if is_stuck else work.exception()
        if not answer.cancelled():
            if error:
                answer.set_exception(error)
            else:
                answer.set_result(work.result())
        self._idle.put_nowait(await self._replaced(pool) if is_stuck or size > HUGE else pool)
        if size > LONG:
            self._long_turns.release()

    def _timed_out(self) -> ArsumError:
        message = f"the work was not done after {self._timeout:g} s"
        return ArsumError(message, code="timed_out", seconds=self._timeout)

    def _submit(self, pool: ProcessPool, task: Callable[[], T]) -> asyncio.Future[T]:
        return asyncio.get_running_loop().run_in_executor(self._waiters, pool.submit(task))

    async def _replaced(self, old: ProcessPool) -> ProcessPool:
        new = ProcessPool(1)
        self._pools.add(new)
        await asyncio.to_thread(old.close)
        self._pools.remove(old)
        with suppress(ArsumError):  # The requests that it then fails will say why.
            await self._submit(new, partial(tasks.prepare, self.served))
        return new
