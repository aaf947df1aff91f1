"""`ocr-sudoku serve`."""

import logging
import secrets
from contextlib import suppress

from ocr_sudoku.errors import UsageError

MISSING_EXTRA = 'the web page needs more packages: run  pip install "ocr-sudoku[web]"'
# 128 bits cannot be guessed, and still make a small QR code.
TOKEN_BYTES = 16
# After Ctrl-C, requests in flight get this long to finish.
SHUTDOWN_SECONDS = 3


def serve(host: str, port: int) -> int:
    """Serve until interrupted, and return the exit code."""
    try:
        import python_multipart  # noqa: F401  (FastAPI would miss it later, less clearly)
        import uvicorn

        from ocr_sudoku.web import address
        from ocr_sudoku.web.access import Access
        from ocr_sudoku.web.app import create_app
    except ModuleNotFoundError as error:
        if (error.name or "").startswith("ocr_sudoku"):
            raise
        raise UsageError(MISSING_EXTRA) from error

    with address.listen(host, port) as listener, suppress(KeyboardInterrupt):
        bound, port = listener.getsockname()[:2]
        if address.is_loopback(bound):
            access = Access(frozenset({host.lower()}))
        else:
            names = address.machine_names() | {host.lower()}
            access = Access(names, secrets.token_urlsafe(TOKEN_BYTES))
        config = uvicorn.Config(
            create_app(access),
            log_level="warning",
            access_log=False,  # it would show the token
            ws="none",
            proxy_headers=False,
            timeout_graceful_shutdown=SHUTDOWN_SECONDS,
        )
        address.announce(address.page_urls(bound, port, access.token), bool(access.token))
        server = uvicorn.Server(config)
        # Requests that Ctrl-C cuts short are no failure, but uvicorn logs them as errors.
        for handler in logging.getLogger("uvicorn").handlers:
            handler.addFilter(lambda _: not server.should_exit)
        server.run([listener])
    return 0
