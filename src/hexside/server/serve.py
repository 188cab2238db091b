"""Runs the server, for this computer alone or for others too."""

import gc
import signal
import socket
import threading
import webbrowser
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from urllib.parse import quote

import uvicorn

from hexside import catalog
from hexside.engine.errors import BadInput
from hexside.server.app import create_app
from hexside.server.club import Club
from hexside.server.hosting import (
    Hosting,
    host_key,
    http_address,
    is_every_address,
    is_loopback,
    origin_of,
    own_name,
)
from hexside.server.lab.laboratory import Laboratory
from hexside.server.store import Store
from hexside.server.study import STUDY
from hexside.workshop.cupboard import Cupboard

DEFAULT_PORT = 8144


def listen(host: str, port: int | None) -> socket.socket:
    """A listening socket: on `port`, or else on the usual port or, if that is busy, any free one."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    if port is None:
        with suppress(OSError):
            return socket.create_server((host, DEFAULT_PORT), family=family)
    try:
        return socket.create_server((host, port or 0), family=family)
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (while")[0]
        cure = "choose another --port" if is_loopback(host) else "check --host, or choose another --port"
        raise BadInput(f"cannot serve on {host}, port {port or 0}: {cause}; {cure}") from None


def _collect_seldom() -> None:
    """A full collection holds every game's answers up, and the more games there are, the longer."""
    gc.freeze()
    gc.set_threshold(20_000, 10, 100)


def serve(
    scenario: str | None,
    rules: list[str],
    settings: dict[str, str],
    host: str,
    port: int | None,
    public_url: str | None,
    data_dir: Path | None,
    browser: bool,
    announce: Callable[[str, str], None],
    page: str = "",
    files: dict[str, str] | None = None,
) -> None:
    """Serve until interrupted. `announce` is given the lobby's link, and the address for others if any.

    `page` opens in the lobby's place. `files` are scenarios by id, which need not be sound yet.
    """
    cupboard = Cupboard(data_dir)
    box = cupboard.open_box(scenario) if scenario else None
    own = {}
    if scenario and box:
        id_ = catalog.scenario(box).id
        own = {scenario if scenario in cupboard.scenarios() else id_: scenario}
    if (rules or settings) and not scenario:
        raise BadInput("--rules and --set need a scenario; name one, or tick the rules in the lobby")
    given: tuple[catalog.OwnRule, ...] = ()
    ticked = []
    if box:
        box, names = box.taking(rules)
        given = tuple(r for r in box.own if isinstance(r, catalog.WrittenRule) and r.kept == "file")
        ticked = box.switches(names, settings)
    public = None if public_url is None else origin_of(public_url)
    folder = cupboard.folder
    with listen(host, port) as listener, closing(Store(folder)) as store:
        # Accepted sockets inherit this; without it each small answer waits for a delayed acknowledgement.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        port, everywhere = listener.getsockname()[1], is_every_address(host)
        hosting = None
        if public or not is_loopback(host):
            hosting = Hosting(
                public or http_address(own_name() if everywhere else host, port), host_key(folder)
            )
        club = Club(store, own | (files or {}), ticked, hosting, given)
        lab = Laboratory(club)
        app = create_app(club, lab)
        address = http_address(("::1" if ":" in host else "127.0.0.1") if everywhere else host, port) + "/"
        address += page or "".join(f"scenarios/{quote(id_, safe='')}" for id_ in own)
        address += f"?key={hosting.key}" if hosting else ""
        announce(address, hosting.address if hosting else "")
        if browser:
            # Some browsers' launchers do not return until the browser closes.
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        config = uvicorn.Config(
            app,
            log_level="warning",
            access_log=False,
            timeout_graceful_shutdown=2,
            ws="websockets-sansio",
            ws_max_size=1024,
        )
        _collect_seldom()
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # it ends as tidily as by Ctrl+C
        with suppress(KeyboardInterrupt), closing(lab), STUDY.opened():
            uvicorn.Server(config).run(sockets=[listener])
