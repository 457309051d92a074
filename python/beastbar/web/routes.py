"""The addresses that the server answers: the page, its files, and one for each call of the `Api`."""

import inspect
import json
from pathlib import Path
from typing import Any, get_type_hints

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from beastbar.bar.pictures.cards import ANIMALS
from beastbar.common.plain import plain
from beastbar.common.typed import from_plain
from beastbar.hosting.registers import Register
from beastbar.web.api import OPEN_TO_SEATS, Api
from beastbar.web.guards import Guard

MAX_BYTES = 100_000  # This limits a request, and so an uploaded file.
STATIC = Path(__file__).with_name("static")
# By a call's name, the types of what it is "asked" and of what it gives in "return".
CALLS = {
    name: get_type_hints(method)
    for name, method in inspect.getmembers(Api, inspect.iscoroutinefunction)
    if not name.startswith("_")
}
_NO_KEY = "This needs the whole link, as the server printed it or a friend sent it."


def _json(content: object, status: int = 200) -> Response:
    """Answer in ASCII, since a file's name need not be Unicode."""
    return Response(json.dumps(plain(content), separators=(",", ":")), status, media_type="application/json")


async def _message(request: Request, kind: type[Any]) -> object:
    body = b""
    async for part in request.stream():
        if len(body := body + part) > MAX_BYTES:
            raise HTTPException(413, f"the limit is {MAX_BYTES:,} bytes; a saved game has about 1,000")
    try:
        return body if kind is bytes else from_plain(kind, json.loads(body))
    except RecursionError:
        raise ValueError("this request is nested too deeply") from None


def _route(api: Api, register: Register, name: str) -> Route:
    async def respond(request: Request) -> Response:
        try:
            holder = register.holder_of(request.headers.get("authorization", "").removeprefix("Bearer "))
            if holder is None:
                raise HTTPException(403, _NO_KEY)
            if holder.table and name not in OPEN_TO_SEATS:
                raise HTTPException(403, "a seat's link is for its own table only")
            return _json(await getattr(api, name)(holder, await _message(request, CALLS[name]["asked"])))
        except HTTPException as error:
            return _json({"error": error.detail}, error.status_code)
        except OSError as error:
            return _json({"error": error.strerror or str(error)}, 400)
        except (ValueError, ClientDisconnect) as error:
            return _json({"error": str(error)}, 400)

    return Route(f"/api/{name}", respond, methods=["POST"])


def application(api: Api, register: Register, listens_on: str) -> ASGIApp:
    async def page(request: Request) -> Response:
        if register.holder_of(request.query_params.get("key", "")) is None:
            return PlainTextResponse(_NO_KEY, 403)
        return FileResponse(STATIC / "index.html")

    routes = [
        Route("/", page),
        Mount("/static/animals", StaticFiles(directory=ANIMALS)),
        Mount("/static", StaticFiles(directory=STATIC)),
        *(_route(api, register, name) for name in CALLS),
    ]
    return Guard(Starlette(routes=routes), listens_on)
