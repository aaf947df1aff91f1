"""Bounds on one route's requests: how many at once, how many in line, how large and how slow."""

import asyncio

from fastapi import HTTPException
from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ocr_sudoku.web import limits


def too_large(max_bytes: int) -> str:
    """The detail of a 413."""
    return f"the request is larger than the limit of {max_bytes / 2**20:.3g} MB"


class Admission:
    """Middleware that queues requests, or answers 413 or 503, before their bodies are read."""

    def __init__(self, app: ASGIApp, path: str, places: int, max_bytes: int) -> None:
        self._app = app
        self._path = path
        self._places = asyncio.Semaphore(places)
        self._queued_bytes = 0
        self._max_bytes = max_bytes

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["path"] != self._path:
            return await self._app(scope, receive, send)
        length = int(Headers(scope=scope).get("content-length", 0))
        if length > self._max_bytes:
            refusal = JSONResponse({"detail": too_large(self._max_bytes)}, 413)
            return await refusal(scope, receive, send)
        try:
            if not await self._take_place(max(length, limits.MIN_REQUEST_BYTES)):
                busy = _unavailable("the server is busy: try again in a moment")
                return await busy(scope, receive, send)
            try:
                await self._app(scope, self._bounded(receive), send)
            finally:
                self._places.release()
        except asyncio.CancelledError:  # by Ctrl-C, after which a traceback would be noise
            await _unavailable("the server is stopping")(scope, receive, send)

    async def _take_place(self, size: int) -> bool:
        """Wait in line, unless it is too long or too slow."""
        if self._queued_bytes + size > limits.MAX_QUEUED_BYTES:
            return False
        self._queued_bytes += size
        try:
            async with asyncio.timeout(limits.MAX_QUEUED_SECONDS):
                return await self._places.acquire()
        except TimeoutError:
            return False
        finally:
            self._queued_bytes -= size

    def _bounded(self, receive: Receive) -> Receive:
        """A chunked body declares no length, and any body can stall."""
        clock = asyncio.get_running_loop().time
        deadline = clock() + limits.MAX_BODY_SECONDS
        received, complete = 0, False

        async def receive_within_bounds() -> Message:
            nonlocal received, complete
            if complete:
                return await receive()
            try:
                async with asyncio.timeout_at(min(deadline, clock() + limits.MAX_SILENT_SECONDS)):
                    message = await receive()
            except TimeoutError:
                raise HTTPException(408, "the request arrived too slowly") from None
            received += len(message.get("body", b""))
            if received > self._max_bytes:
                raise HTTPException(413, too_large(self._max_bytes))
            complete = not message.get("more_body")
            return message

        return receive_within_bounds


def _unavailable(detail: str) -> JSONResponse:
    return JSONResponse({"detail": detail}, 503, {"Retry-After": "1"})
