"""What the pages say of the user's rules, which the manual does not have."""

from contextlib import suppress

from hexside import catalog
from hexside.api.loading import absent
from hexside.engine.errors import BadInput
from hexside.server.club import Club
from hexside.server.store import Listed


def versions_of(club: Club, system: str, id_: str) -> list[tuple[catalog.OwnRule, str]]:
    """Each with where it is. A scenario or a game keeps a rule as it was when it took it."""
    found: list[tuple[catalog.OwnRule, str]] = [
        *((rule, "Among the house rules") for rule in (*club.given, *club.cupboard.rules()[0])),
        *((rule, f"From the plugin {rule.plugin.name}") for rule in catalog.PLUGINS.rules()),
    ]
    for scenario in sorted(club.sources.keys() - set(club.shipped)):
        with suppress(BadInput):  # the lobby says what is wrong with it
            box = club.box(scenario)
            title = box.documents["scenario"].get("title", scenario)
            found += [(rule, f"As the scenario “{title}” carries it") for rule in box.carried]
    found += [(rule, f"As a game of “{title}” has it") for rule, title in club.played.items()]
    versions: dict[type, tuple[catalog.OwnRule, str]] = {}
    for rule, where in found:
        if rule.id == id_ and system in rule.switch.systems:
            versions.setdefault(rule.switch, (rule, where))
    return list(versions.values())


def wants_of(games: list[Listed]) -> dict[str, str]:
    """By stored game, the plugins that it cannot go on without."""
    wants = {game.id: absent(game.summary.plugins) for game in games if game.summary}
    return {id_: f"It {'; and '.join(lines)}." for id_, lines in wants.items() if lines}


def rule_troubles(club: Club) -> list[str]:
    """Why some of the user's rules are not on offer."""
    return [*catalog.PLUGINS.troubles(), *club.cupboard.rules()[1].values()]
