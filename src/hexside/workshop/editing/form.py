"""A scenario file's keys as a form: the schema gives their types and limits, and the system their words."""

from dataclasses import dataclass, fields, replace
from functools import cache, cached_property
from typing import Annotated, Any, get_args

from pydantic import TypeAdapter
from pydantic.fields import FieldInfo

from hexside import catalog
from hexside.engine.errors import BadInput
from hexside.files.documents import Document, Table
from hexside.files.leniency import READING
from hexside.files.maps import Hexes, MapFile
from hexside.files.maps.schema import RiverTable, RoadTable
from hexside.files.scenarios import ObjectiveTable, ReminderTable, ScenarioFile, VerdictTable
from hexside.systems.drafting import FORCES, RULES, STORY, VICTORY, Word, Words
from hexside.systems.system import System

KEPT = Word("", kind="kept")  # it has no control
_TOP = Word(
    "Scenario",
    "How it is decided",
    "table",
    caption=[FORCES, VICTORY, RULES, STORY],  # the tabs
    ways={"verdicts": "Hexside decides", "judged": "The players judge"},
)
_GRADES = {grade: grade.capitalize() for grade in ("marginal", "minor", "tactical", "major", "decisive")}
_OBJECTIVES = {
    "control": "Control hexes",
    "presence": "Have forces in an area",
    "losses": "Inflict losses",
    "loss-lead": "Inflict more losses than it takes",
    "exits": "Leave the map",
    "open-road": "Keep a road open between two hexes",
}
_SHAPE = "shape"

_WORDS: Words = {
    ScenarioFile: {
        **dict.fromkeys(("kind", "version", "system", "id"), KEPT),
        "title": Word("Title", kind="line", part=STORY),
        "date": Word("Date", part=STORY, blank="As in May 1940"),
        "summary": Word("Summary", "A line for its card in the lobby", "prose", STORY),
        "briefing": Word("Briefing", "For both sides to read", "prose", STORY),
        "turns": Word("Turns", part=RULES),
        "map": Word("Map", kind="table"),
    },
    ObjectiveTable: {
        "side": Word("For", source="sides"),
        "kind": Word("It must", choices=_OBJECTIVES),
        "hexes": Word("Hexes", when=["control", "presence", "open-road"], start=[]),
        "at_least": Word(
            "At least",
            "Hexes, or else steps or units. For control, leave it blank to mean all.",
            when=[kind for kind in _OBJECTIVES if kind != "open-road"],
        ),
        "text": Word("In your own words", kind="line", blank="Hexside words it, unless you do"),
    },
    VerdictTable: {
        "winner": Word("Winner", source="sides", choices={"draw": "Draw"}),
        "grade": Word("Grade", choices=_GRADES, blank="None"),
        "met": Word("If all of these are met", source="objectives"),
        "unmet": Word("And none of these", source="objectives"),
    },
    ReminderTable: {
        "text": Word("Its words", kind="prose"),
        "turns": Word("Shown on", "Every turn, unless you pick some", "turns", choices={"0": "Set-up"}),
        "side": Word("Shown to", source="sides", blank="Both sides"),
    },
    MapFile: {
        **dict.fromkeys(("kind", "version"), KEPT),
        "title": Word("The map's title"),
        "columns": Word("Columns", part=_SHAPE),
        "rows": Word("Rows", part=_SHAPE),
        "names": Word("Hex names", part=_SHAPE, choices={"numbers": "Like 0603", "letters": "Like Q5"}),
        "prefix": Word("Board letter", "As in A-Q5", part=_SHAPE, blank="None"),
        "low_columns": Word(
            "Lower columns", part=_SHAPE, choices={"even": "Second, fourth…", "odd": "First, third…"}
        ),
        "rows_from": Word("Row 1 is at", part=_SHAPE, choices={"north": "The top", "south": "The bottom"}),
        "geomorphic": Word("Geomorphic", "Its edges cut through hexes", part=_SHAPE),
        "boards": Word("Boards", kind="kept"),
        "picture": Word("Picture", kind="kept"),
        "places": Word("Names", kind="areas"),
        "terrain": Word("Terrain", kind="areas"),
        "levels": Word("Height", kind="areas"),
        "features": Word("Height", kind="areas"),
        "hexsides": Word("Hexsides", kind="hexsides"),
        "roads": Word("Roads", one="road"),
        "rivers": Word("Rivers", one="river", caption=["name"]),
    },
    RoadTable: {"path": Word("Its hexes", kind="path")},
    RiverTable: {"name": Word("Name"), "size": Word("Size"), "path": Word("Its hexes", kind="path")},
}
# These follow the system's own.
_LAST_WORDS = {
    "objectives": Word(
        "Objectives", "What each side tries for", part=VICTORY, one="objective", caption=["side", "kind"]
    ),
    "verdicts": Word(
        "Verdicts",
        "After the last turn, the first that holds is the result. If none does, it is a draw.",
        part=VICTORY,
        when=["verdicts"],
        one="verdict",
        caption=["winner", "grade"],
    ),
    "judged": Word(
        "Victory conditions",
        "The players read them at the end, and agree on the result. The computer plays for the objectives.",
        "prose",
        VICTORY,
        when=["judged"],
        start="",
    ),
    "grades": Word("Grades of victory", kind="choices", part=VICTORY, when=["judged"], choices=_GRADES),
    "reminders": Word(
        "Reminders",
        "For a special rule that Hexside cannot enforce. It is shown at its turn.",
        part=RULES,
        one="reminder",
    ),
    "rules": Word("Rules that are always on", kind="switches", part=RULES),
    "house_rules": Word("House rules that it carries", kind="carried", part=RULES),
    "units": Word("Unit list", kind="figures", part=RULES, blank="The usual one"),
    "charts": Word("Charts", kind="figures", part=RULES, blank="The usual ones"),
}


@dataclass(frozen=True, eq=False)
class Field:
    """A key. `fields` are those of its table, or of each table in its list."""

    key: str
    kind: str
    word: Word
    hint: Any = Any  # its type
    schema: type[Table] | None = None
    fields: tuple["Field", ...] = ()
    usual: object = None
    least: int | None = None
    most: int | None = None

    @cached_property
    def by_key(self) -> dict[str, "Field"]:
        return {field.key: field for field in self.fields}

    @cached_property
    def _adapter(self) -> TypeAdapter[Any]:
        return TypeAdapter(tuple[self.hint], config=READING)  # type: ignore[name-defined]

    def meant(self, value: object) -> Any:
        """As the game would read it, or ValueError."""
        return self._adapter.validate_python((value,))[0]

    def view(self) -> Document:
        word = {each.name: getattr(self.word, each.name) for each in fields(Word)}
        del word["read"], word["write"]
        return word | {
            **{fact: getattr(self, fact) for fact in ("key", "kind", "usual", "least", "most")},
            "choices": list(self.word.choices.items()),
            "ways": list(self.word.ways.items()),
            "fields": [field.view() for field in self.fields],
        }


@cache
def form_of(system_id: str) -> Field:
    system = catalog.SYSTEMS[system_id]
    drafter = system.drafter
    top = {**_WORDS[ScenarioFile], **drafter.words[drafter.file], **_LAST_WORDS}
    top["rules"] = _with_presets(_LAST_WORDS["rules"], system)
    words = {**_WORDS, **drafter.words, drafter.file: top}
    return Field("", "table", _TOP, schema=drafter.file, fields=_fields(drafter.file, words))


def _with_presets(word: Word, system: System) -> Word:
    """A preset is ticked switch by switch, and written by its name."""

    def ids(name: str) -> list[str]:
        try:
            return list(catalog.chosen_switches(system, name))
        except BadInput:
            return [name]

    def named(on: list[str]) -> list[str]:
        presets = {switch.id: switch.preset for switch in system.switches if switch.preset}
        whole = {id_: preset for id_, preset in presets.items() if set(on).issuperset(ids(preset))}
        return list(dict.fromkeys(whole.get(id_, id_) for id_ in on))

    return replace(word, read=lambda names: sorted({id_ for name in names for id_ in ids(name)}), write=named)


def _fields(schema: type[Table], words: Words) -> tuple[Field, ...]:
    told = schema.model_json_schema()["properties"]
    return tuple(
        _field(key, word, schema.model_fields[key], told[key], words)
        for key, word in words[schema].items()
        if word
    )


def _field(key: str, word: Word, info: FieldInfo, told: Document, words: Words) -> Field:
    """`told` is its JSON schema."""
    facts = {name: fact for option in told.get("anyOf", [told])[::-1] for name, fact in option.items()}
    schema = None if word.kind == "kept" else MapFile if key == "map" else _table_in(info.annotation)
    listed = facts.get("enum") or ([facts["const"]] if "const" in facts else [])
    word = replace(word, choices=word.choices or {each: str(each).capitalize() for each in listed})
    return Field(
        key,
        word.kind or _kind(word, info, facts),
        word,
        Annotated[(info.annotation, *info.metadata)] if info.metadata else info.annotation,
        schema,
        _fields(schema, words) if schema else (),
        None if info.is_required() else info.default,
        facts.get("minimum"),
        next((facts[limit] for limit in ("maximum", "maxLength", "maxItems") if limit in facts), None),
    )


def _table_in(hint: Any) -> type[Table] | None:
    if isinstance(hint, type) and issubclass(hint, Table):
        return hint
    return next(filter(None, map(_table_in, get_args(hint))), None)


def _kind(word: Word, info: FieldInfo, facts: Document) -> str:
    if get_args(Hexes)[1] in info.metadata:
        return "hexes"
    if "$ref" in facts:
        return "table"
    if facts["type"] == "array":
        return "list" if "$ref" in facts["items"] else "choices" if word.source else "numbers"
    if facts["type"] == "string":
        return "choice" if word.source or word.choices else "text"
    flag = "maybe" if info.default is None else "flag"
    return {"object": "named", "integer": "number", "boolean": flag}[facts["type"]]
