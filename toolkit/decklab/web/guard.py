"""Lets in only the page that the studio's own address opened."""

from secrets import compare_digest

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

HOST = "127.0.0.1"

_FORBIDDEN = 403
_POLICY = (
    "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Guard:
    """The token is the first part of every path. A cookie would go to every port of the machine."""

    def __init__(self, app: ASGIApp, port: int, token: str) -> None:
        self._app, self._root = app, f"/{token}"
        self._hosts = {f"{HOST}:{port}", f"localhost:{port}"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        if refusal := self._refusal(scope):
            await PlainTextResponse(refusal, _FORBIDDEN)(scope, receive, send_guarded)
        else:
            await self._app({**scope, "root_path": self._root}, receive, send_guarded)

    def _refusal(self, scope: Scope) -> str | None:
        headers = Headers(scope=scope)
        host = headers.get("host")
        if host not in self._hosts:
            return "The studio answers only to its own address."
        if headers.get("origin", f"http://{host}") != f"http://{host}":
            return "The studio answers only to its own page."
        root = "/".join(scope["path"].split("/")[:2])
        if not compare_digest(root.encode(errors="replace"), self._root.encode()):
            return "Open the whole address that decklab studio printed. It is new at every start."
        return None
