"""The page's files. They are listed at start-up, so no request ever names a path."""

import json
from collections.abc import Awaitable, Callable
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from ocr_sudoku.render.wording import FOR_THE_PAGE

STATIC = Path(__file__).parent / "static"
# Not from `mimetypes`: on Windows that can call a script plain text, and browsers then refuse it.
MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".jpg": "image/jpeg",
}


def asset_routes() -> list[BaseRoute]:
    """The page's files, and one for the shared sentences."""
    wording = "".join(
        f"export const {name} = {json.dumps(words)};\n" for name, words in FOR_THE_PAGE.items()
    )
    return [*file_routes(STATIC), Route("/wording.js", _endpoint("wording.js", wording.encode()))]


def file_routes(folder: Path) -> list[BaseRoute]:
    """One route a file, with `index.html` at the root."""
    return [
        Route(f"/{file.name}".removesuffix("index.html"), _endpoint(file.name, file.read_bytes()))
        for file in folder.iterdir()
        if file.suffix in MEDIA_TYPES
    ]


def _endpoint(name: str, content: bytes) -> Callable[[Request], Awaitable[Response]]:
    async def send_file(request: Request) -> Response:
        return Response(content, media_type=MEDIA_TYPES[Path(name).suffix])

    return send_file
