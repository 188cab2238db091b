"""A file that gets posted must not name its writer's folders."""

import re

PARTS = ("map", "units", "charts")  # the keys of a scenario that may hold a path
# From a root, a drive, a share or the home folder to the last separator. A folder's name may hold spaces
# and an apostrophe, but no closing quote.
_FOLDER = r"""[^\s/\\:'"](?:[^/\\:'"\n]|'(?=\w))*(?<!\s)[/\\]+"""
_FOLDERS = re.compile(rf"(?<![\w/\\.])(?:[A-Za-z]:|~|\.\.?)?[/\\]+(?:{_FOLDER})+")


def file_name(path: str) -> str:
    """Also of "FILE.py:CLASS". Either separator counts, wherever the path was written."""
    return re.split(r"[/\\]", path)[-1]


def without_folders(message: str) -> str:
    """In doubt it takes too much: what stands between a path and a later separator."""
    return _FOLDERS.sub("", message)
