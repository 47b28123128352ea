"""Times out connections that stall before the app has a request, which uvicorn leaves open."""

import asyncio

from uvicorn.protocols.http.h11_impl import H11Protocol

from spacy_arsum.web.transfers import TransferLimits


def protocol_with_header_timeout(limits: TransferLimits) -> type[H11Protocol]:
    """Headers, and the rest of a body that was refused, get as long as a body does."""

    class Protocol(H11Protocol):
        _timer: asyncio.TimerHandle | None = None

        def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
            super().connection_made(transport)
            self._idle_since = self.loop.time()
            self._reset_timer()

        def data_received(self, data: bytes) -> None:
            super().data_received(data)
            self._reset_timer()

        def on_response_complete(self) -> None:
            super().on_response_complete()
            self._idle_since = self.loop.time()
            self._reset_timer()

        def _reset_timer(self) -> None:
            if self._timer:
                self._timer.cancel()
            if self.cycle is None or self.cycle.response_complete:
                deadline = limits.next_deadline(self._idle_since)
                self._timer = self.loop.call_at(deadline, self.transport.close)

    return Protocol
