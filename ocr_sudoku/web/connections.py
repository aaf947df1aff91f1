"""HTTP connections that are closed when no request comes."""

import asyncio

from uvicorn.protocols.http.h11_impl import H11Protocol

from ocr_sudoku.web import limits


class TimedConnection(H11Protocol):
    """Uvicorn times only the silence after a reply, and so waits for ever on half-sent headers."""

    _deadline: asyncio.TimerHandle

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._await_headers()

    def on_response_complete(self) -> None:
        self._deadline.cancel()
        self._await_headers()
        super().on_response_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        self._deadline.cancel()
        super().connection_lost(exc)

    def _await_headers(self) -> None:
        self._deadline = self.loop.call_later(limits.MAX_HEADER_SECONDS, self._close_if_idle)

    def _close_if_idle(self) -> None:
        if self.cycle is None or self.cycle.response_complete:
            self.transport.close()
