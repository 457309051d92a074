"""The addresses that the server answers."""

import json
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

import segno
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from beastbar.bar.game.turns import resolve
from beastbar.bar.pictures.cards import ANIMALS
from beastbar.common import checks
from beastbar.common.plain import plain
from beastbar.hosting import bar, bar_scenes, coach_scenes
from beastbar.web import forms, questions
from beastbar.web.guards import Guard
from beastbar.web.jobs import Jobs
from beastbar.web.lobby import Lobby
from beastbar.web.tables import Table, Viewer

MAX_BYTES = 100_000  # in a request, and so in a file that is uploaded
STATIC = Path(__file__).with_name("static")
Answer = Callable[[Request, Viewer], Awaitable[object]]


class _Json(JSONResponse):
    def render(self, content: object) -> bytes:
        """In ASCII, since a file's name need not be Unicode."""
        return json.dumps(content, separators=(",", ":")).encode()


async def _body(request: Request) -> bytes:
    body = b""
    async for part in request.stream():
        if len(body := body + part) > MAX_BYTES:
            raise HTTPException(413, f"the limit is {MAX_BYTES:,} bytes; a saved game has about 1,000")
    return body


async def _form(request: Request) -> forms.Form:
    try:
        return checks.instance("a request", json.loads(await _body(request)), dict)
    except RecursionError:
        raise ValueError("this request is nested too deeply") from None


class _Api:
    """`origin` is how other devices reach the server, or None if they cannot."""

    def __init__(self, lobby: Lobby, origin: str | None) -> None:
        self._lobby, self._origin, self._jobs = lobby, origin, Jobs(at_once=3)

    def route(self, method: str, path: str, answer: Answer, for_seats: bool = False) -> Route:
        async def respond(request: Request) -> Response:
            try:
                viewer = self._lobby.viewer_with(
                    request.headers.get("authorization", "").removeprefix("Bearer ")
                )
                if viewer.table and not for_seats:
                    raise HTTPException(403, "a seat's link is for its own table only")
                found = await answer(request, viewer)
            except HTTPException as error:
                return _Json({"error": error.detail}, error.status_code)
            except OSError as error:
                return _Json({"error": error.strerror or str(error)}, 400)
            except (ValueError, ClientDisconnect) as error:
                return _Json({"error": str(error)}, 400)
            return found if isinstance(found, Response) else _Json(found)

        return Route(f"/api{path}", respond, methods=[method])

    async def page(self, request: Request) -> Response:
        try:
            self._lobby.viewer_with(request.query_params.get("key", ""))
        except HTTPException as error:
            return PlainTextResponse(error.detail, error.status_code)
        return FileResponse(STATIC / "index.html")

    async def home(self, request: Request, viewer: Viewer) -> object:
        return self._lobby.home(viewer)

    async def create(self, request: Request, viewer: Viewer) -> object:
        return {"id": self._lobby.create(await _form(request)).entry.id}

    async def upload(self, request: Request, viewer: Viewer) -> object:
        return {"id": self._lobby.folder.add_copy(await _body(request)).id}

    async def remove(self, request: Request, viewer: Viewer) -> object:
        self._lobby.remove(viewer, request.path_params["id"])
        return {}

    def _table(self, request: Request, viewer: Viewer) -> Table:
        return self._lobby.table(viewer, request.path_params["id"])

    async def watch(self, request: Request, viewer: Viewer) -> object:
        """It answers once the table is no longer at the revision that the page has."""
        asked = request.query_params
        await self._table(request, viewer).changed_from(asked.get("revision"))
        return self._table(request, viewer).state(viewer, asked.get("story"), int(asked.get("have", "0")))

    async def act(self, request: Request, viewer: Viewer) -> object:
        form = await _form(request)
        self._table(request, viewer).act(viewer, form)
        return {}

    async def ask(self, request: Request, viewer: Viewer) -> object:
        table = self._table(request, viewer)
        return await self._jobs.answer(*table.question(viewer, request.path_params["topic"]))

    async def file(self, request: Request, viewer: Viewer) -> object:
        return Response(self._table(request, viewer).file(), media_type="application/json")

    async def links(self, request: Request, viewer: Viewer) -> object:
        keys = self._table(request, viewer).entry.keys
        links = {
            seat: f"{self._origin or request.base_url}?key={key}" for seat, key in enumerate(keys) if key
        }
        return {
            "reaches_others": bool(self._origin),
            "seats": [
                {"seat": seat, "link": link, "picture": segno.make(link).svg_data_uri(scale=4, light="#fff")}
                for seat, link in links.items()
            ],
        }

    async def position(self, request: Request, viewer: Viewer) -> object:
        """The one that is given, or that which follows a move from it."""
        form, steps = await _form(request), list[Any]()
        view = forms.view_in(form, self._lobby.folder.animals)
        names = forms.colours_in(form, view.players)
        if "move" in form:
            before, view = view, view.after(form["move"], draws=form.get("draws"))
            turn = resolve(before.queue, before.to_move, view.history[-1], rules=view.rules)
            steps = bar_scenes.steps_of(turn, names, view.rules, before.bar)
        return plain({"position": coach_scenes.position_of(view, names), "steps": steps})

    async def counsel(self, request: Request, viewer: Viewer) -> object:
        form = await _form(request)
        view = forms.view_in(form, self._lobby.folder.animals)
        effort = checks.whole_number("the effort", form.get("effort", 1), 1, bar.MOST_EFFORT)
        return await self._jobs.answer(*questions.counsel(view, forms.colours_in(form, view.players), effort))


def application(lobby: Lobby, listens_on: str, origin: str | None) -> ASGIApp:
    api = _Api(lobby, origin)
    routes = [
        Route("/", api.page),
        Mount("/static/animals", StaticFiles(directory=ANIMALS)),
        Mount("/static", StaticFiles(directory=STATIC)),
        api.route("GET", "/home", api.home, for_seats=True),
        api.route("POST", "/tables", api.create),
        api.route("POST", "/uploads", api.upload),
        api.route("DELETE", "/tables/{id}", api.remove),
        api.route("GET", "/tables/{id}", api.watch, for_seats=True),
        api.route("POST", "/tables/{id}", api.act, for_seats=True),
        api.route("GET", "/tables/{id}/file", api.file, for_seats=True),
        api.route("GET", "/tables/{id}/links", api.links),
        api.route("POST", "/tables/{id}/{topic}", api.ask, for_seats=True),
        api.route("POST", "/position", api.position),
        api.route("POST", "/counsel", api.counsel),
    ]
    return Guard(Starlette(routes=routes), listens_on)
