"""Bounds on one route's requests: how many at once, how large and how slow."""

import asyncio

from fastapi import HTTPException
from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ocr_sudoku.web import limits


def too_large(max_bytes: int) -> str:
    """The detail of a 413."""
    return f"the request is larger than the limit of {max_bytes / 1e6:.3g} MB"


class Admission:
    """Middleware that answers 413 or 503 from the headers alone, before the body is read."""

    def __init__(self, app: ASGIApp, path: str, places: int, max_bytes: int) -> None:
        self._app = app
        self._path = path
        self._free = places
        self._max_bytes = max_bytes

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["path"] != self._path:
            await self._app(scope, receive, send)
        elif int(Headers(scope=scope).get("content-length", 0)) > self._max_bytes:
            await JSONResponse({"detail": too_large(self._max_bytes)}, 413)(scope, receive, send)
        elif not self._free:
            await _unavailable("the server is busy: try again in a moment")(scope, receive, send)
        else:
            self._free -= 1
            try:
                await self._app(scope, self._bounded(receive), send)
            except asyncio.CancelledError:  # by Ctrl-C, after which a traceback would be noise
                await _unavailable("the server is stopping")(scope, receive, send)
            finally:
                self._free += 1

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
