"""The mistakes in a plugin's class that would otherwise pass in silence, or come out late."""

import inspect
import re
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any

from hexside.catalog.kit import BASES
from hexside.catalog.systems import SYSTEMS
from hexside.engine.errors import BadInput, unknown
from hexside.engine.switches import Parameter, Switch

Class = type[Switch[Any]]


def base_of(switch: Class) -> Class:
    return next(base for base in BASES if issubclass(switch, base))


def hooks_of(base: Class) -> list[str]:
    methods = [name for name in dir(base) if name[0] != "_" and callable(getattr(base, name))]
    return [name for name in methods if name != "number"]


def is_ours(switch: type) -> bool:
    return switch.__module__.partition(".")[0] in ("hexside", "typing", "builtins")


def written_in(switch: Class) -> dict[str, Any]:
    """By name, what the user's own classes give it."""
    written = [vars(each) for each in reversed(switch.__mro__) if not is_ours(each)]
    return {name: value for each in written for name, value in each.items() if name[0] != "_"}


def clash(id_: str) -> str:
    """Why no rule of a user's can have this id, or nothing."""
    taken = any(
        id_ in (switch.id, switch.preset) for system in SYSTEMS.values() for switch in system.switches
    )
    return f"'{id_}' is one of Hexside's own switches or presets; choose another id" if taken else ""


def vet(switch: Class, text: str) -> list[str]:
    """Its problems. `text` is its file's, where that can be had. A sound one is given the facts it omits."""
    problems = [*_of_facts(switch), *_of_parameters(switch), *_of_names(switch, text)]
    if not problems:
        switch.title = switch.title or switch.id.replace("-", " ").capitalize()
        switch.summary = switch.summary or " ".join((switch.__doc__ or "").split())
        switch.systems = switch.systems or BASES[base_of(switch)]
    return problems


def _of_facts(switch: Class) -> Iterator[str]:
    if not switch.id:
        yield 'it has no id; give it one, as in id = "night-fire"'
    elif not isinstance(switch.id, str) or not re.fullmatch("[a-z0-9][a-z0-9-]{0,39}", switch.id):
        yield f'id: {switch.id!r:.60} must be up to 40 small letters, digits and hyphens, as "night-fire" is'
    elif clash(switch.id):
        yield f"id: {clash(switch.id)}"
    for fact in ("title", "summary", "author", "article"):
        if not isinstance(getattr(switch, fact), str):
            yield f"{fact}: must be text"
    if not isinstance(switch.stage, int):
        yield "stage: must be a whole number"
    possible = BASES[base_of(switch)]
    for fact in ("systems", "needs", "excludes"):
        ids = getattr(switch, fact)
        if not isinstance(ids, tuple | list) or not all(isinstance(id_, str) for id_ in ids):
            yield f'{fact}: must be a tuple of ids; one alone takes a comma, as in ("{possible[0]}",)'
        elif fact == "systems":
            what = f"game system of a {base_of(switch).__name__} called"
            yield from (f"systems: {unknown(what, id_, possible)}" for id_ in ids if id_ not in possible)


def _of_parameters(switch: Class) -> Iterator[str]:
    given: object = switch.parameters
    if not isinstance(given, tuple | list) or not all(isinstance(each, Parameter) for each in given):
        yield "parameters: must be a tuple of Parameter; one alone takes a comma, as in (Parameter(...),)"
        return
    names = [parameter.name for parameter in given]
    for parameter in given:
        if not re.fullmatch("[a-z][a-z0-9_]*", str(parameter.name)) or names.count(parameter.name) > 1:
            yield f"parameters: {parameter.name!r:.60} must be a name of its own, in small letters"
        elif not isinstance(parameter.default, int | str):
            yield f"parameters: the default of {parameter.name} must be a whole number, True, False or a word"
        else:
            try:
                parameter.read(parameter.default, f"the default of {parameter.name}")
            except BadInput as error:
                yield f"parameters: {error}"


def _of_names(switch: Class, text: str) -> Iterator[str]:
    """A method that is no hook, and that nothing calls, was meant for a hook."""
    base, written = base_of(switch), written_in(switch)
    hooks, inherited = hooks_of(base), next(each for each in switch.__mro__ if is_ours(each))
    facts = [name for name in dir(base) if name[0] != "_" and name not in hooks]
    for name, value in written.items():
        if name in hooks:
            yield from _of_hook(switch, name, value)
        elif not hasattr(inherited, name) and not re.search(rf"\.{name}\b", text):
            is_method = inspect.isfunction(value)
            homes = [other.__name__ for other in BASES if is_method and name in hooks_of(other)]
            close = get_close_matches(name, hooks if is_method else facts, 1, 0.7 if text else 0.85)
            if homes:
                yield f"{name}: is a hook of {homes[0]}, and this is a {base.__name__}"
            elif close:
                yield f"there is no {'hook' if is_method else 'fact'} '{name}'; did you mean '{close[0]}'?"
            elif is_method and text:
                yield f"there is no hook '{name}', and nothing calls it; docs/plugins.md lists the hooks"


def _of_hook(switch: Class, name: str, value: object) -> Iterator[str]:
    if not callable(getattr(switch, name)):
        yield f"{name}: is a hook, so it must be a method"
    elif inspect.isfunction(value):
        try:
            wanted = list(inspect.signature(getattr(base_of(switch), name)).parameters)
        except ValueError:  # compiled code may not say
            return
        try:
            inspect.signature(value).bind(*wanted)
        except TypeError:
            yield f"{name}: must be written def {name}({', '.join(wanted)})"
