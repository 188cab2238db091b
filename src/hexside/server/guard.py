"""Keeps other sites' pages from reading or driving the local server."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LARGEST_REQUEST = 1024 * 1024

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; style-src 'self' 'unsafe-inline'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


def is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False


def _refusal(headers: Headers) -> tuple[int, str] | None:
    host = headers.get("host", "")
    try:
        name = urlsplit(f"//{host}").hostname or ""
    except ValueError:
        name = ""
    # A foreign name that resolves to this machine would make its site's pages count as ours.
    if not is_loopback(name):
        return 403, "Hexside answers only at this computer's own address, such as 127.0.0.1"
    if headers.get("origin", f"http://{host}") != f"http://{host}":
        return 403, "Hexside answers only its own pages"
    length = headers.get("content-length", "0")
    if "transfer-encoding" in headers or not length.isdecimal():
        return 411, "the request must state its length"
    if len(length) > 9 or int(length) > LARGEST_REQUEST:
        return 413, "the request is larger than the limit of 1 MB"
    return None


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)  # the lab's reports bring a policy of their own
            await send(message)

        refusal = None if scope["type"] == "lifespan" else _refusal(Headers(scope=scope))
        app = JSONResponse({"reason": refusal[1], "rule": ""}, refusal[0]) if refusal else self.app
        await app(scope, receive, send_with_headers)
