"""What every request must pass, and the headers that every answer gets."""

import ipaddress
import socket
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
}


def _is_ours(host: str, listens_on: str) -> bool:
    """Another site can point a name of its own at this machine, so no other name will do."""
    try:
        name = urlsplit(f"//{host}").hostname or ""
        if name in ("localhost", listens_on.lower()):
            return True
        if listens_on not in ("0.0.0.0", "::"):
            return ipaddress.ip_address(name).is_loopback
        return name.removesuffix(".local") == socket.gethostname().lower() or bool(ipaddress.ip_address(name))
    except ValueError:
        return False


class Guard:
    """Refuses a request that names another host, or comes from another site's page."""

    def __init__(self, app: ASGIApp, listens_on: str) -> None:
        self._app, self._listens_on = app, listens_on

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Answer one request."""

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                # A file may be kept, but the browser must ask whether a newer version has changed it.
                headers["Cache-Control"] = "no-cache" if "etag" in headers else "no-store"
            await send(message)

        app = self._app
        if scope["type"] != "lifespan":
            headers = Headers(scope=scope)
            host = headers.get("host", "")
            if not _is_ours(host, self._listens_on):
                app = PlainTextResponse("This server does not answer to that name. Use its link.", 403)
            elif headers.get("origin", f"http://{host}") != f"http://{host}":
                app = PlainTextResponse("This request comes from another site.", 403)
        await app(scope, receive, send_with_headers)
