"""Serving other computers: the address that links are made of, and the key to the host's own pages."""

import json
import secrets
import socket
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

from hexside.engine.errors import BadInput
from hexside.files.documents import VERSION, read_text, write_whole

KEY_FILE = "host-key.json"


@dataclass(frozen=True)
class Hosting:
    address: str  # as others reach it, such as "https://hexside.example.org"
    key: str


def is_address(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True


def is_loopback(host: str) -> bool:
    return host == "localhost" or (is_address(host) and ip_address(host).is_loopback)


def is_every_address(host: str) -> bool:
    return not host or (is_address(host) and ip_address(host).is_unspecified)


def http_address(host: str, port: int) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}"


def own_name() -> str:
    """This computer's address on its network if it has just one, and otherwise its name."""
    name, addresses = socket.gethostname(), []
    with suppress(OSError):
        addresses = [address for address in socket.gethostbyname_ex(name)[2] if not is_loopback(address)]
    return addresses[0] if len(addresses) == 1 else name.lower()


def origin_of(url: str) -> str:
    """As a browser would write it."""
    with suppress(ValueError):
        parts = urlsplit(url.strip().lower())
        usual = {"http": 80, "https": 443}.get(parts.scheme)
        bare = parts.path in ("", "/") and not (parts.query or parts.fragment or parts.username)
        if usual and parts.hostname and bare:
            host = parts.netloc.removesuffix(f":{usual}") if parts.port == usual else parts.netloc
            return f"{parts.scheme}://{host}"
    raise BadInput(f"--public-url {url}: give an address with no path, such as https://hexside.example.org")


def host_key(folder: Path) -> str:
    """It is kept, so that the host's link outlives a restart."""
    path = folder / KEY_FILE
    if not path.exists():
        write_whole(path, json.dumps({"version": VERSION, "key": secrets.token_urlsafe(24)}) + "\n")
        path.chmod(0o600)
    with suppress(ValueError, LookupError, TypeError):
        kept = json.loads(read_text(path, 1))
        key = kept["key"]
        if kept["version"] == VERSION and isinstance(key, str) and len(key) >= 16 and key.isascii():
            return key
    raise BadInput(f"{path}: is damaged or from a newer Hexside; delete it, and you get a new host's link")
