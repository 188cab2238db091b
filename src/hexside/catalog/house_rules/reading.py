"""From a house rule's table to its switch."""

import json
import re
import unicodedata
from dataclasses import dataclass
from weakref import WeakValueDictionary

from hexside.catalog.house_rules.clauses import read_clause
from hexside.catalog.house_rules.sentences import sentence
from hexside.catalog.systems import SYSTEMS
from hexside.catalog.vetting import Class, clash
from hexside.engine.errors import BadInput, unknown
from hexside.files.documents import VERSION, Document, salvage
from hexside.files.house_rules import KIND, HouseRuleFile
from hexside.files.leniency import likeliest
from hexside.files.problems import Problems
from hexside.systems.clauses import STAGE, Clause, Vocabulary, word
from hexside.systems.system import System

# Equal tables make the same class, so that games share their odds and a rule is known for itself.
_made: WeakValueDictionary[str, Class] = WeakValueDictionary()


@dataclass(frozen=True)
class Reading:
    table: Document
    clauses: tuple[Clause, ...]
    vocabulary: Vocabulary

    @property
    def sentences(self) -> list[str]:
        return [sentence(clause, self.vocabulary) for clause in self.clauses]


def house_rule(system: System | None, table: Document, source: str) -> Class:
    """`system` is that of the scenario, record or case that carries the table."""
    rule = read(system, table, source)
    key = json.dumps(rule.table)
    made = _made.get(key)
    if made is None:
        sentences = tuple(rule.sentences)
        facts = {fact: rule.table.get(fact, "") for fact in ("id", "title", "author")} | {
            "summary": " ".join(sentences),
            "systems": rule.vocabulary.systems,
            "stage": STAGE,
            "table": rule.table,
            "clauses": rule.clauses,
            "sentences": sentences,
        }
        made = _made.setdefault(key, type("HouseRule", tuple(rule.vocabulary.hooks(rule.clauses)), facts))
    return made


def id_from(title: str) -> str:
    plain = unicodedata.normalize("NFKD", title.casefold()).encode("ascii", "ignore").decode()
    return "-".join(re.findall("[a-z0-9]+", plain.replace("'", "")))[:40].rstrip("-")


def read(system: System | None, table: Document, source: str) -> Reading:
    """Raises BadInput with all of its problems."""
    try:
        return _read(system, table, source)
    except BadInput as error:
        raise BadInput("\n".join(placed(line, source) for line in str(error).split("\n"))) from None


def placed(line: str, source: str) -> str:
    """The place of a problem in a table that a file carries runs on from the table's own."""
    rest = line.removeprefix(f"{source}: ")
    carried = re.search(r": house_rules\[\d+\]$", source) and re.match(r"[\w.\[\]-]+: ", rest)
    return f"{source}.{rest}" if carried and rest != line else line


def _read(system: System | None, table: Document, source: str) -> Reading:
    problems = Problems()
    file = salvage(HouseRuleFile, table, source, problems)
    home = _system(file, system, source, problems)
    id_, title = _names(file, source, problems)
    if home is None:
        raise BadInput("\n".join(problems.lines))
    read = [
        read_clause(clause, home.vocabulary, f"{source}: clauses[{number}]", problems)
        for number, clause in enumerate(file.clauses, 1)
    ]
    problems.refuse_any()
    tidy: Document = {"kind": KIND, "version": VERSION, "system": home.id, "id": id_, "title": title}
    tidy |= {
        key: text for key, text in (("author", " ".join(file.author.split())), ("note", file.note)) if text
    }
    tidy["clauses"] = [table for _, table in read]
    return Reading(tidy, tuple(clause for clause, _ in read), home.vocabulary)


def _system(file: HouseRuleFile, carrier: System | None, source: str, problems: Problems) -> System | None:
    """If it is misspelt, the likeliest, so that the clauses are still checked."""
    name, where = word(file.system), f"{source}: system"
    if not name and carrier is None:
        problems.add(f'{where}: is missing; write system = "{next(iter(SYSTEMS))}", or another game\'s id')
    elif name and name not in SYSTEMS:
        problems.add(f"{where}: {unknown('game system', file.system, SYSTEMS)}")
        return SYSTEMS.get(likeliest(name, SYSTEMS) or "", carrier)
    elif name and carrier is not None and name not in carrier.vocabulary.systems:
        problems.add(
            f"{where}: this rule is for {SYSTEMS[name].title}, and cannot be used in {carrier.title}"
        )
    return SYSTEMS.get(name, carrier)


def _names(file: HouseRuleFile, source: str, problems: Problems) -> tuple[str, str]:
    """Either of the id and the title gives the other."""
    title = " ".join("".join(c if c.isprintable() else " " for c in file.title).split())
    id_ = word(file.id) or id_from(title)
    if not id_ and not title:
        problems.add(f"{source}: title: is missing; give the rule a name")
    elif not re.fullmatch("[a-z0-9][a-z0-9-]*", id_):
        problems.add(f'{source}: id: must be plain letters, digits and hyphens, as "night-fire" is')
    elif clash(id_):
        problems.add(f"{source}: id: {clash(id_)}")
    return id_, title or id_.replace("-", " ").capitalize()
