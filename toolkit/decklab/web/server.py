"""`studio`: serves the page on this machine until it is stopped."""

import errno
import json
import mimetypes
import secrets
import socket
import threading
import webbrowser
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import uvicorn
from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles

from decklab.errors import DecklabError, InputError
from decklab.formats.drafts import writing_to
from decklab.formats.outputs import PathLike
from decklab.model.escaping import printable
from decklab.run.runner import Runner
from decklab.studies.efforts import parse_effort
from decklab.studies.study import Options
from decklab.web.desk import Desk
from decklab.web.edits import RewordingError
from decklab.web.guard import HOST, Guard
from decklab.web.routes import decks, jobs, language, play, pool, rules, start
from decklab.web.views import problem_view
from decklab.web.workspace import StaleError

MAX_REQUEST_BYTES = 256 * 1024
_LAST_PORT = 65_535
_SECONDS_TO_FINISH = 2
_DOOR = (
    '<!doctype html><title>decklab studio</title><meta http-equiv="refresh" content="0; url={0}">'
    '<a href="{0}">Open the studio</a>'
)


@dataclass(frozen=True)
class Server:
    """`door` is a private file that leads a browser to the address.

    A browser is given that, since every user of the machine can read its command line.
    """

    address: str
    door: Path
    web: uvicorn.Server
    listener: socket.socket

    def run(self) -> None:
        self.web.run([self.listener])


def studio(
    source: PathLike | None = None,
    *,
    port: int = 0,
    browser: bool = True,
    rules: Mapping[str, object] | None = None,
    effort: str = "quick",
    seed: int = 0,
    jobs: int | None = None,
    cluster: str | None = None,
) -> None:
    """Print the studio's address, and serve it until Ctrl-C. Port 0 is any that is free.

    Without a pool, it opens on the start page.
    """
    options = Options(parse_effort(effort), seed, jobs=jobs, cluster=cluster)
    with open_server(source, port, rules, options) as server:
        print(server.address, flush=True)
        if browser:  # In a thread, since some browsers are waited for.
            threading.Thread(
                target=webbrowser.open, args=[server.door.as_uri()], daemon=True
            ).start()
        server.run()


@contextmanager
def open_server(
    source: PathLike | None, port: int, rules: Mapping[str, object] | None, options: Options
) -> Iterator[Server]:
    Runner(options.jobs)  # A bad number is refused now, and not at the first edit.
    with ExitStack() as stack:
        desk = stack.enter_context(closing(Desk(options)))
        if source is not None:
            desk.open(source, rules)
        elif rules:
            raise InputError("--rule changes the rules of a pool. Name the pool too.")
        listener = stack.enter_context(_listen(port) if port else _listen_as_before(desk.last_port))
        port, token = listener.getsockname()[1], secrets.token_urlsafe(24)
        desk.listens_on(port)
        address = f"http://{HOST}:{port}/{token}/"
        door = stack.enter_context(_door(desk.door, address))
        config = uvicorn.Config(
            Guard(_app(desk), port, token),
            log_level="warning",
            lifespan="off",
            ws="none",
            proxy_headers=False,
            timeout_graceful_shutdown=_SECONDS_TO_FINISH,
        )
        yield Server(address, door, _Web(config, desk), listener)


class _Web(uvicorn.Server):
    """It waits for its last requests, and one of those may be waiting for a job."""

    def __init__(self, config: uvicorn.Config, desk: Desk) -> None:
        super().__init__(config)
        self._desk = desk

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        if not self._desk.is_empty:
            self._desk.studio.jobs.cancel_for_good()
        await super().shutdown(sockets)


@contextmanager
def _door(path: Path, address: str) -> Iterator[Path]:
    with writing_to(path):
        path.unlink(missing_ok=True)
        path.touch(0o600)
        path.write_text(_DOOR.format(address))
    try:
        yield path.resolve()
    finally:
        path.unlink(missing_ok=True)


def _listen_as_before(port: int) -> socket.socket:
    """A browser gives what was typed while the studio was stopped only to a page of that port."""
    try:
        return _listen(port)
    except InputError:
        return _listen(0)


def _listen(port: int) -> socket.socket:
    if not 0 <= port <= _LAST_PORT:
        raise InputError(f"port must be from 0 to {_LAST_PORT}, not {port}.")
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        fault = "is in use" if error.errno == errno.EADDRINUSE else "is not allowed"
        message = f"Port {port} {fault}. Give another --port, or none to take any that is free."
        raise InputError(message) from None


class _AsciiJson(JSONResponse):
    """A file's name may not be Unicode, and then it cannot be sent as UTF-8."""

    def render(self, content: object) -> bytes:
        return json.dumps(content, allow_nan=False, separators=(",", ":")).encode()


def _app(desk: Desk) -> FastAPI:
    app = FastAPI(
        openapi_url=None,
        default_response_class=_AsciiJson,
        max_body_size=MAX_REQUEST_BYTES,
        telemetry={"auto_configure": False},
    )
    app.state.desk = desk
    app.add_exception_handler(DecklabError, _refusal)
    app.add_exception_handler(RequestValidationError, _malformed)
    for routes in (start, pool, rules, language, decks, jobs, play):
        app.include_router(routes.router, prefix="/api")
    # Windows may have scripts registered as plain text, which a browser will not run.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    return app


def _refusal(request: Request, error: Exception) -> JSONResponse:
    """A half-typed effect is an everyday answer, which a browser should not log as a failure."""
    assert isinstance(error, DecklabError)
    texts = {"texts": error.texts} if isinstance(error, RewordingError) else {}
    problems = list(map(problem_view, error.problems))
    return _AsciiJson({"refused": problems, "stale": isinstance(error, StaleError), **texts})


def _malformed(request: Request, error: Exception) -> JSONResponse:
    assert isinstance(error, RequestValidationError)
    faults = (f"{printable(str(at['loc'][-1]))}: {at['msg']}." for at in error.errors())
    return _refusal(request, InputError(*faults))
