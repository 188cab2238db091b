"""A page's WebSocket: it is told whenever its table changes, and says whether anyone is looking."""

import asyncio
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic import ValidationError
from starlette.concurrency import run_in_threadpool

from hexside.engine.errors import HexsideError
from hexside.server import showing, talking
from hexside.server.club import Club
from hexside.server.limiting import Limiter
from hexside.server.messages import Glance, News

REFUSED = 1008
_ROUND_SECONDS = 5.0  # how often it looks whether the other player has been away for long enough


class _Page:
    def __init__(self, club: Club, token: str) -> None:
        self.club = club
        self.token = token
        self.heard = 0

    def news(self) -> News:
        with self.club.seated(self.token) as (match, seat):
            if not seat.spectator:
                match.answer_for_the_absent()
            news = talking.news(match, seat, self.heard)
        self.heard += len(news["talk"])
        return news

    def glance(self, glance: Glance) -> None:
        self.club.attendance.note(self.token, self, glance.looking)
        with self.club.seated(self.token) as (match, seat):
            actions = match.game.journal.action_column.length
            if seat.side and seat.seen != actions and glance.seen == showing.stamp(match, seat):
                seat.seen = actions
                match.save()
        self.club.tell(match.id)


def live_routes(club: Club, limiter: Limiter) -> APIRouter:
    router = APIRouter()

    async def tell(socket: WebSocket, page: _Page, changed: asyncio.Event) -> None:
        last = None
        while True:
            changed.clear()
            news = await run_in_threadpool(page.news)
            if news != last:  # so that nothing tells of what the other side does in secret
                await socket.send_json(news)
            last = {**news, "talk": []}
            with suppress(TimeoutError):
                await asyncio.wait_for(changed.wait(), _ROUND_SECONDS)

    async def listen(socket: WebSocket, page: _Page) -> None:
        while (message := await socket.receive())["type"] != "websocket.disconnect":
            limiter.count("seat", page.token)
            await run_in_threadpool(page.glance, Glance.model_validate_json(message.get("text") or ""))

    @router.websocket("/api/seats/{token}/live")
    async def live(socket: WebSocket, token: str) -> None:
        await socket.accept()
        page, changed, loop = _Page(club, token), asyncio.Event(), asyncio.get_running_loop()
        tasks: list[asyncio.Task[None]] = []
        try:
            game, _ = await run_in_threadpool(club.store.game_of, token)
            with club.listening(game, token, page, lambda: loop.call_soon_threadsafe(changed.set)):
                tasks = [
                    loop.create_task(tell(socket, page, changed)),
                    loop.create_task(listen(socket, page)),
                ]
                done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
                done.pop().result()
        except (HexsideError, ValidationError) as error:
            reason = str(error) if isinstance(error, HexsideError) else "that is no message of a Hexside page"
            with suppress(WebSocketDisconnect, RuntimeError):
                await socket.close(REFUSED, reason.encode()[:120].decode(errors="ignore"))
        except WebSocketDisconnect:
            pass
        finally:
            for task in tasks:
                task.cancel()

    return router
