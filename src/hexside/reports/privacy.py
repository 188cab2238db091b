"""A file that gets posted must not name its writer's folders."""

import re
from pathlib import PureWindowsPath

PARTS = ("map", "units", "charts")  # the keys of a scenario that may hold a path
# From a root, a drive, a share or the home folder to the last separator. A folder's name may hold spaces.
_FOLDERS = re.compile(
    r"""(?<![\w/\\.])(?:[A-Za-z]:|~|\.{1,2})?[/\\]+(?:[^\s/\\:'"<>|][^/\\:"<>|\n]*[/\\]+)+"""
)


def file_name(path: str) -> str:
    """Also of "FILE.py:CLASS". Either separator counts, wherever the path was written."""
    return PureWindowsPath(path).name


def without_folders(message: str) -> str:
    return _FOLDERS.sub("", message)
