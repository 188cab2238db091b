"""A refusal as a page, or as our client reads it."""

from starlette.responses import JSONResponse, Response

from hexside.server.pages import page


def refusal(path: str, status: int, reason: str, rule: str = "") -> Response:
    if path.startswith("/api/"):
        return JSONResponse({"reason": reason, "rule": rule}, status)
    return page("refusal", status, reason=reason)
