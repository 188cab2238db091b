"""Who may ask: no other site's page, and, when others are served, only the host for the host's own pages."""

from hashlib import sha256
from secrets import compare_digest
from urllib.parse import quote, urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from hexside.engine.errors import HexsideError
from hexside.files.documents import MEGABYTE
from hexside.files.records import MOST_MEGABYTES
from hexside.server.errors import Forbidden, Oversized, Unmeasured, status_of
from hexside.server.hosting import Hosting, is_address, is_loopback
from hexside.server.limiting import Limiter
from hexside.server.refusals import refusal

LARGEST_REQUEST = MEGABYTE
# In MB. A 5 MB file grows on its way in JSON, and the editor sends a scenario with its text and picture.
_LARGER = {"/api/imports": MOST_MEGABYTES, "/api/editor/": 16, "/api/figures/": 8}
_SEATS = "/api/seats/"
# All else is the host's, so a new page is closed to others until it is listed.
_OPEN = ("/table", "/replay", "/web/", "/rules/", "/calculator", "/api/calculator/", "/charts/", _SEATS)
_YEAR = 365 * 24 * 3600

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline'; "
        "base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


def _host_name(host: str) -> str:
    try:
        return urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""


def _check_length(headers: Headers, path: str) -> None:
    most = next((mb * MEGABYTE for start, mb in _LARGER.items() if path.startswith(start)), LARGEST_REQUEST)
    length = headers.get("content-length", "0")
    if "transfer-encoding" in headers or not length.isdecimal():
        raise Unmeasured("the request must state its length")
    if len(length) > 9 or int(length) > most:
        raise Oversized(f"the request is larger than the limit of {most // MEGABYTE} MB")


class Guard:
    def __init__(self, app: ASGIApp, hosting: Hosting | None, limiter: Limiter) -> None:
        self.app = app
        self.hosting = hosting
        self.limiter = limiter

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)  # the lab's reports bring a policy of their own
            await send(message)

        answer = None if scope["type"] == "lifespan" else self._own_answer(HTTPConnection(scope))
        if answer and scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await (answer or self.app)(scope, receive, send_with_headers)

    def _own_answer(self, request: HTTPConnection) -> Response | None:
        try:
            self._check_site(request.headers)
            _check_length(request.headers, request.scope["path"])
            return self._admit(request, self.hosting) if self.hosting else None
        except HexsideError as error:
            return refusal(request.scope["path"], status_of(error), str(error))

    def _check_site(self, headers: Headers) -> None:
        """A foreign name that resolves to this machine would make its site's pages count as ours."""
        host, public = headers.get("host", ""), self.hosting.address if self.hosting else ""
        name = _host_name(host)
        if not public and not is_loopback(name):
            raise Forbidden("Hexside answers only at this computer's own address, such as 127.0.0.1")
        if not public and ("x-forwarded-for" in headers or "forwarded" in headers):
            raise Forbidden("to serve through a proxy, start Hexside with --public-url")
        if public and not (is_address(name) or name in ("localhost", urlsplit(public).hostname)):
            raise Forbidden("Hexside does not answer to this name; its host can give it with --public-url")
        if headers.get("origin", f"http://{host}") not in (f"http://{host}", public or f"http://{host}"):
            raise Forbidden("Hexside answers only its own pages")

    def _admit(self, request: HTTPConnection, hosting: Hosting) -> Response | None:
        path, asker = request.scope["path"], request.client.host if request.client else ""
        self.limiter.count("address", asker)
        cookie = f"hexside-{sha256(hosting.key.encode()).hexdigest()[:8]}"  # one machine may run two
        if path.startswith(_SEATS):
            self.limiter.count("seat", path.removeprefix(_SEATS).partition("/")[0][:64])
        elif compare_digest(request.query_params.get("key", "").encode(), hosting.key.encode()):
            onward = RedirectResponse("/" + quote(path.lstrip("/")), 303)
            secure = request.url.scheme == "https"
            onward.set_cookie(cookie, hosting.key, _YEAR, secure=secure, httponly=True, samesite="lax")
            return onward
        elif not compare_digest(request.cookies.get(cookie, "").encode(), hosting.key.encode()):
            if not path.startswith(_OPEN):
                raise Forbidden(
                    "this page is the host's own; to join a game, open the link that you were sent"
                )
            if not path.startswith("/web/"):
                self.limiter.count("stranger", asker)
        return None
