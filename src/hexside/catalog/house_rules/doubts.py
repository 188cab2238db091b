"""What a sound house rule says, and what in it can hardly be meant."""

from collections.abc import Iterable, Iterator

from hexside.catalog.house_rules.reading import Reading, placed, read
from hexside.catalog.library import read_file, shipped_files
from hexside.catalog.systems import SYSTEMS
from hexside.engine.errors import unknown
from hexside.files.documents import Document
from hexside.systems.clauses import CHECK, HILL, MORALE_CHECK, Vocabulary, Who, word
from hexside.systems.system import System


def known_sides(vocabulary: Vocabulary) -> list[str]:
    """Those of our own scenarios."""
    scenarios = [read_file(path) for path in shipped_files("scenarios").values()]
    return sorted(
        {s["id"] for each in scenarios if each["system"] in vocabulary.systems for s in each["sides"]}
    )


def known_terrain(vocabulary: Vocabulary) -> list[str]:
    """That of our own charts."""
    charts = read_file(shipped_files("charts")[SYSTEMS[vocabulary.systems[0]].charts])
    return [*charts["terrain"], HILL]


def understood(
    table: Document,
    source: str,
    system: System | None = None,
    sides: Iterable[str] | None = None,
    terrain: Iterable[str] | None = None,
) -> tuple[list[str], list[str]]:
    """A sentence a clause, and warnings. `sides` and `terrain` are those that it may name, if not ours."""
    rule = read(system, table, source)
    known = {
        "side": known_sides(rule.vocabulary) if sides is None else [*map(word, sides)],
        "terrain": known_terrain(rule.vocabulary) if terrain is None else [*map(word, terrain), HILL],
    }
    return rule.sentences, [placed(f"{source}: {doubt}", source) for doubt in _doubts(rule, known)]


def _doubts(rule: Reading, known: dict[str, list[str]]) -> Iterator[str]:
    note = "" if any(clause.then == CHECK for clause in rule.clauses) else rule.vocabulary.morale_note
    for number, clause in enumerate(rule.clauses, 1):
        where = f"clauses[{number}]"
        parties = {"firer": clause.firer, "target": clause.target, "unit": clause.unit}
        for key, who in parties.items():
            for what, names in (("side", who.sides), ("terrain", who.terrain)):
                strangers = [name for name in names if name not in known[what]]
                yield from (f"{where}.{key}.{what}: {unknown(what, name, known[what])}" for name in strangers)
        for fire in set(rule.vocabulary.mutual) & set(clause.fire):
            if 0 not in clause.range:
                yield f"{where}.range: never holds in an {fire}, which is fought at a range of 0"
            if clause.firer.terrain:
                yield f"{where}.firer.terrain: in an {fire}, that is of the hex that is fought for"
        if clause.when == MORALE_CHECK and note:
            yield f"{where}.when: {note}"
        if clause in rule.clauses[: number - 1]:
            yield f"{where}: says the same as an earlier clause, so it counts twice"
        limited = (
            clause.roll or clause.range or clause.turns or clause.passed is not None or clause.opportunity
        )
        if clause.harms and clause.then != CHECK and not limited and set(parties.values()) == {Who()}:
            yield f"{where}: has no condition, so it harms every unit every time; add a roll, perhaps"
