"""House rules in Python. Code is loaded only when the user gives it or has installed it."""

import inspect
import sys
import threading
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from hashlib import blake2b
from importlib import metadata
from pathlib import Path
from types import ModuleType
from typing import Any, Literal

from hexside.catalog.guarding import fault_in, guard
from hexside.catalog.vetting import Class, base_of, hooks_of, is_ours, vet
from hexside.engine.errors import BadInput
from hexside.engine.switches import Switch
from hexside.files.documents import read_text

GROUP = "hexside.plugins"  # of entry points


@dataclass(frozen=True)
class Plugin:
    """`source` is a file's path, a package's name, or where a class is. `text` is its code as loaded."""

    kind: Literal["file", "package", "class"]
    source: str
    text: str

    @property
    def name(self) -> str:
        """Without the folder, since records and reports are given away."""
        return Path(self.source).name

    @property
    def fingerprint(self) -> str:
        return blake2b(self.text.encode(errors="replace"), digest_size=8).hexdigest()


@dataclass(frozen=True)
class PluginRule:
    switch: Class
    plugin: Plugin

    @property
    def id(self) -> str:
        return self.switch.id

    @property
    def source(self) -> str:
        return f"the plugin {self.plugin.source}"

    def __reduce__(self) -> tuple[Any, ...]:
        """A file goes along as its text, so a worker needs no copy, and an edit meanwhile changes nothing."""
        if self.plugin.kind == "file":
            return _from_text, (self.plugin, self.id)
        return _imported, (self.switch, self.plugin)


def _from_text(plugin: Plugin, id_: str) -> PluginRule:
    return next(rule for rule in _run(plugin) if rule.id == id_)


def _imported(switch: Class, plugin: Plugin) -> PluginRule:
    if plugin.kind == "package" and _package_text(switch.__module__) != plugin.text:
        raise BadInput(f"a worker has another version of the plugin {plugin.name}; install the same on all")
    return _vetted([switch], plugin)[0]


def class_rule(switch: Class) -> PluginRule:
    """For a class that a program gives. One that was typed into a console has no file."""
    file = text = ""
    with suppress(OSError, TypeError):
        file = inspect.getsourcefile(switch) or ""
        text = Path(file).read_text(encoding="utf-8", errors="replace")
    return _vetted([switch], Plugin("class", file or switch.__module__, text))[0]


@lru_cache(maxsize=64)
def _run(plugin: Plugin) -> list[PluginRule]:
    module = ModuleType(f"_plugin_{plugin.fingerprint}")
    module.__file__ = plugin.source
    sys.modules[module.__name__] = module  # dataclasses look for it there
    try:
        exec(compile(plugin.text, plugin.source, "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        raise BadInput(f"{plugin.source}: cannot be loaded: {fault_in(error, plugin.source)}") from error
    return _rules_in(module, plugin)


def _rules_in(module: ModuleType, plugin: Plugin) -> list[PluginRule]:
    """A class without an id, on which others build, is no rule."""
    home = module.__name__.partition(".")[0]
    found = [each for each in vars(module).values() if is_switch(each)]
    found = [each for each in dict.fromkeys(found) if each.__module__.partition(".")[0] == home]
    bases = {base for each in found for base in each.__mro__[1:]}
    switches = [each for each in found if "id" in vars(each) or each not in bases]
    if not switches:
        raise BadInput(
            f"{plugin.source}: has no rule; write a class on GrenadierSwitch or LeaderSwitch, "
            "from hexside.plugins"
        )
    return _vetted(switches, plugin)


def is_switch(thing: object) -> bool:
    return isinstance(thing, type) and issubclass(thing, Switch) and not is_ours(thing)


def _vetted(switches: list[Class], plugin: Plugin) -> list[PluginRule]:
    problems: list[str] = []
    # A class is vetted before those that it builds on, lest it inherit the title that they are given.
    for number, switch in reversed(list(enumerate(switches))):
        faults = vet(switch, plugin.text)
        twin = next((other for other in switches[:number] if switch.id and other.id == switch.id), None)
        if twin:
            faults.append(f"id: '{switch.id}' is that of {twin.__name__} too; give each its own")
        base = base_of(switch)
        idle = all(getattr(switch, hook) is getattr(base, hook) for hook in hooks_of(base))
        if idle and not faults and plugin.kind != "class":
            faults.append("it has no hook, so it would change nothing; docs/plugins.md lists the hooks")
        problems[:0] = [f"{plugin.source}: class {switch.__name__}: {fault}" for fault in faults]
    if problems:
        raise BadInput("\n".join(problems))
    for switch in switches:
        guard(switch)
    return [PluginRule(switch, plugin) for switch in switches]


@lru_cache(maxsize=64)
def _package_text(module: str) -> str:
    top = sys.modules[module.partition(".")[0]]
    files = [path for folder in getattr(top, "__path__", []) for path in Path(folder).rglob("*.py")]
    paths = sorted(files, key=Path.as_posix) or [Path(top.__file__ or "")]
    return "\n".join(path.read_text(encoding="utf-8", errors="replace") for path in paths if path.is_file())


def _installed(point: metadata.EntryPoint) -> list[PluginRule]:
    name = point.dist.name if point.dist else point.name
    try:
        found = point.load()
        plugin = Plugin("package", name, _package_text(point.module))
    except (Exception, SystemExit) as error:
        frames = inspect.getinnerframes(error.__traceback__, 0) if error.__traceback__ else []
        files = [frame.filename for frame in frames if frame.function == "<module>"] or [""]
        raise BadInput(f"{name}: cannot be loaded: {fault_in(error, files[-1])}") from error
    if isinstance(found, ModuleType):
        return _rules_in(found, plugin)
    if not is_switch(found):
        raise BadInput(f"{name}: its entry point {point.value} must name a module, or a rule's class")
    return _vetted([found], plugin)


class Registry:
    """The plugins of this process. Those that are installed are all loaded when it is first asked."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._rules: dict[str, PluginRule] = {}
        self._troubles: list[str] = []
        self._searched = False

    def rules(self) -> list[PluginRule]:
        self._search()
        return list(self._rules.values())

    def troubles(self) -> list[str]:
        """Why each installed plugin that is broken was left out."""
        self._search()
        return self._troubles.copy()

    def load(self, given: Path | Class) -> list[PluginRule]:
        """It takes the place of its earlier self."""
        if not isinstance(given, Path):
            return self.adopt([class_rule(given)])
        if given.suffix.lower() != ".py":
            cure = "; give a rule without code to --rules" * (given.suffix.lower() == ".toml")
            raise BadInput(f"{given}: a plugin is a Python file, whose name ends in .py{cure}")
        text = read_text(given, 5)
        return self.adopt(_run(Plugin("file", str(given.resolve()), text)))

    def adopt(self, rules: Iterable[PluginRule]) -> list[PluginRule]:
        self._search()
        new = list(rules)
        with self._lock:
            files = {rule.plugin.source for rule in new if rule.plugin.kind == "file"}
            kept = {id_: rule for id_, rule in self._rules.items() if rule.plugin.source not in files}
            for rule in new:
                if (other := kept.get(rule.id)) and other.plugin.source != rule.plugin.source:
                    raise BadInput(
                        f"{rule.plugin.source}: class {rule.switch.__name__}: id: '{rule.id}' is taken by "
                        f"{other.source}; choose another id"
                    )
            self._rules = kept | {rule.id: rule for rule in new}
        return new

    def _search(self) -> None:
        with self._lock:
            if self._searched:
                return
            self._searched = True
            for point in sorted(metadata.entry_points(group=GROUP), key=lambda each: (each.name, each.value)):
                try:
                    self.adopt(_installed(point))
                except BadInput as error:
                    self._troubles.append(f"An installed plugin is left out. {error}")


PLUGINS = Registry()
