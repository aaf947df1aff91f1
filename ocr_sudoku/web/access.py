"""Who may talk to the server: the right Host, the same Origin and, on a network, the token."""

import secrets
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

SAFETY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


@dataclass(frozen=True)
class Access:
    """The default suits a server on loopback."""

    names: frozenset[str] = frozenset()  # of this machine, in lower case, besides `localhost`
    token: str | None = None

    def knows_host(self, header: str) -> bool:
        """A foreign name means that another site has pointed its DNS at this server."""
        try:
            host = urlsplit(f"//{header}").hostname or ""
            # A bare address involves no DNS, and behind a container's port it is not our own.
            return (
                host in {"localhost", *self.names}
                or ip_address(host).is_loopback
                or self.token is not None
            )
        except ValueError:
            return False

    def accepts(self, token: str | None) -> bool:
        """Whether this is the token. There is nothing to match on loopback."""
        return (
            self.token is not None
            and token is not None
            and secrets.compare_digest(token.encode(errors="replace"), self.token.encode())
        )


class AccessGuard:
    """Middleware that refuses a stranger before any of the body is read."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app = app
        self._access = access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        request = Request(scope)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(SAFETY_HEADERS)
                if self._access.accepts(request.query_params.get("token")):
                    # Lax, because the link is opened from another app: the phone's camera.
                    cookie = f"{_cookie_name(request)}={self._access.token}"
                    headers.append("Set-Cookie", f"{cookie}; Path=/; HttpOnly; SameSite=Lax")
            await send(message)

        await (self._refusal(request) or self._app)(scope, receive, send_with_headers)

    def _refusal(self, request: Request) -> Response | None:
        host, origin = request.headers.get("host", ""), request.headers.get("origin")
        if not self._access.knows_host(host):
            return JSONResponse({"detail": "the Host header does not name this machine"}, 403)
        if origin is not None and origin.lower() != f"http://{host.lower()}":
            return JSONResponse({"detail": "requests from other sites are refused"}, 403)
        if self._access.token and not any(map(self._access.accepts, _offered_tokens(request))):
            detail = "a token is needed: open the address that `ocr-sudoku serve` printed"
            return JSONResponse({"detail": detail}, 401, {"WWW-Authenticate": "Bearer"})
        return None


def _offered_tokens(request: Request) -> list[str | None]:
    scheme, _, credentials = request.headers.get("authorization", "").partition(" ")
    return [
        credentials if scheme.lower() == "bearer" else None,
        request.query_params.get("token"),
        request.cookies.get(_cookie_name(request)),
    ]


def _cookie_name(request: Request) -> str:
    """Browsers share cookies between ports, so two servers on a machine need two names."""
    _, port = request.scope.get("server") or (None, None)
    return f"ocr-sudoku-{port}"
