"""Checking a file's plain data against the typed dictionaries in which a game shows itself."""

from functools import cache, reduce
from operator import or_
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from pydantic import ConfigDict, create_model

from hexside.files.documents import written_as

_EXACT = ConfigDict(strict=True)  # a system may add keys of its own
_Colour = Annotated[str, written_as("#[0-9a-fA-F]{6}", "#8a9a7b")]


@cache
def schema_of(shape: Any) -> Any:
    """Pydantic reads a typed dictionary itself only from Python 3.12 on."""
    origin, arguments = get_origin(shape), get_args(shape)
    if is_typeddict(shape):
        fields: dict[str, Any] = {
            key: (
                _Colour if key == "colour" else schema_of(hint),
                None if key in shape.__optional_keys__ else ...,
            )
            for key, hint in get_type_hints(shape).items()
        }
        return create_model(shape.__name__, __config__=_EXACT, **fields)
    if origin in (None, Literal):
        return shape
    parts = tuple(map(schema_of, arguments))
    return reduce(or_, parts) if origin in (Union, UnionType) else origin[parts]
