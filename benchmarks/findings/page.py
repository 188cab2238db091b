"""docs/findings.md. Its fixed words give the method; all that it concludes comes from the games."""

import math
import textwrap
from collections.abc import Iterable

from findings import claims, pooling
from findings.experiments import ARTICLES, Results, Study, came_up
from hexside import catalog
from hexside.engine.events import counted
from hexside.lab import estimates
from hexside.lab.effects import Effect
from hexside.lab.estimates import Estimate
from hexside.lab.wording import percent, signed


def _figure(found: Estimate | None, unit: str = "shift") -> str:
    if found is None:
        return "–"
    value, low, high = (
        f"{100 * each:.0f}" if unit == "size" else signed(100 * each, 1 if unit == "growth" else 0)
        for each in (found.value, found.low, found.high)
    )
    return f"{value}{'%' * (unit == 'growth')}" + f" ({low} to {high})" * math.isfinite(found.low)


def _table(headings: list[str], rows: Iterable[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (headings, ["---"] * len(headings), *rows))


def _prose(text: str) -> str:
    return textwrap.fill(" ".join(text.split()), 118, break_on_hyphens=False)


def _claims(results: Results) -> list[str]:
    rows = [
        [claim.words, claim.test, _figure(claim.measure(results), claim.unit), f"**{claim.result(results)}**"]
        for claim in claims.CLAIMS
    ]
    trifle = f"{claims.TRIFLE * 100:.0f}"
    return [
        "## The authors' claims",
        _table(["Claim, in our words", "Test", "Measured", "Result"], rows),
        _prose(f"""
            The tests are fixed before the games. "More" or "fewer" is supported if the whole interval lies
            that way of zero, and otherwise contradicted if it rules out even {trifle}% or {trifle} points. A
            typical shift is supported or contradicted if its whole interval is under or over the limit. All
            else is not settled. Cruz's 1940 article makes no claim of this kind.
        """),
    ]


def _articles(studies: dict[str, Study]) -> list[str]:
    rows = [
        [
            f"{ARTICLES[article]} (`{article}`)",
            f"{len(study.exercised)} of {len(study.effects)}",
            _figure(pooling.shift(study.exercised, pooling.german)),
            _figure(pooling.shift(study.exercised, pooling.attacker)),
            _figure(pooling.typical_shift(study.exercised), "size"),
            *(_figure(pooling.growth_of(study.exercised, key), "growth") for key in ("decisions", "rolls")),
        ]
        for article, study in studies.items()
    ]
    headings = [
        "Article",
        "Scenarios",
        "German shift",
        "Attacker's shift",
        "Typical shift",
        "Decisions",
        "Rolls",
    ]
    return [
        "## Each article, over the scenarios",
        _table(headings, rows),
        _prose("""
            These pool the scenarios in which the article made any difference to play. The attacker is the
            side that loses if no objective is met. Shifts for one side can cancel between scenarios, so the
            typical shift gives their size whichever side gains: the root mean square, less what chance alone
            would give.
        """),
    ]


def _temperaments(studies: dict[str, Study]) -> list[str]:
    rows = []
    for article, study in studies.items():
        used = [any(map(came_up, effects)) for effects in study.temperaments.values()]
        shifts = [
            _figure(pooling.shift(effects, pooling.german)) if came else claims.UNEXERCISED
            for effects, came in zip(study.temperaments.values(), used, strict=True)
        ]
        differ = "**yes**" if pooling.disagree(*study.temperaments.values()) else "not shown"
        rows.append([ARTICLES[article], *shifts, differ if any(used) else "–"])
    return [
        "The German shift over all of an article's scenarios, from fewer games, with other temperaments:",
        _table(["Article", *(f"Both `{name}`" for name in catalog.TEMPERAMENTS), "Do they disagree?"], rows),
    ]


def _german_shift(effect: Effect) -> Estimate | None:
    return pooling.shift([effect], pooling.german) if came_up(effect) else None


def _cell(study: Study, scenario: str) -> str:
    effect = next((each for each in study.effects if each.before.scenario.id == scenario), None)
    if effect is None:
        return "not playable" if scenario in study.unplayable else ""
    if not effect.pairs:
        return "no pair finished"
    found = _german_shift(effect)
    if found is None:
        return claims.UNEXERCISED
    return f"**{_figure(found)}**" if found.sign else _figure(found)


def _scenarios(results: Results, studies: dict[str, Study]) -> list[str]:
    tables = []
    for articles in (["isolation", "mccord", "laskas"], ["1940", "companies"]):
        rows = []
        for each in results.baselines:
            cells = [_cell(results.studies[article], each.scenario.id) for article in articles]
            score = estimates.share([played.score("german") for played in each.finished])
            if any(cells):
                rows.append([f"`{each.scenario.id}`", percent(score), *cells])
        if rows:
            tables.append(_table(["Scenario", "German score", *(ARTICLES[a] for a in articles)], rows))
    shifts = [found for study in studies.values() for e in study.effects if (found := _german_shift(e))]
    unplayable = [
        f"`{scenario}` cannot be played both with and without {ARTICLES[article]}: {why}."
        for article, study in studies.items()
        for scenario, why in study.unplayable.items()
    ]
    return [
        "## By scenario",
        "The German score in the scenario as it ships, and its shift with each article.",
        *tables,
        _prose(f"""
            Bold marks an interval that leaves zero out: {sum(bool(found.sign) for found in shifts)} of
            {len(shifts)}. Up to one in twenty would stand out by chance if no article did anything.
            {" ".join(unplayable)}
        """),
    ]


def _uses(studies: dict[str, Study]) -> list[str]:
    rows = []
    for study in studies.values():
        effects = [effect for effect in study.effects if effect.pairs]
        games = sum(len(effect.after.finished) for effect in effects)
        for switch in dict.fromkeys(switch for effect in effects for switch in effect.tested):
            uses = {effect.before.scenario.id: effect.uses[switch] for effect in effects}
            unused = [f"`{scenario}`" for scenario, count in uses.items() if not count]
            where = ", ".join(unused) if any(uses.values()) else "any scenario"
            rows.append([f"`{switch}`", f"{sum(uses.values()) / games:.2f}", where])
    return [
        "## How often each rule came up",
        "A use is an event that the rule changed. Where there was none, the games say nothing of that rule.",
        _table(["Switch", "Uses a game", "Not exercised in"], rows),
    ]


def _method(results: Results, command: str) -> list[str]:
    sizes = results.sizes
    failed = f"{counted(results.failures, 'game')} failed; such a pair is left out, which may bias a figure."
    return [
        "## Method",
        _prose(f"""
            Each comparison plays the same seeds without and with a change, as [`compare`](lab.md) does. In
            each scenario there were {sizes.balance} games for its balance, {sizes.article} pairs for each
            article, {sizes.temperament} for each temperament and {sizes.quality} for each test of quality.
            {failed if results.failures else "No game failed."}
        """),
        _prose("""
            An article is its whole preset at the default parameters. The planted test of quality has only
            `company-dice` on. The 1940 rules are always on in their situations, so those are set against the
            same files with the rule struck out. That measures its rules for stacking, carrying, slopes and
            wading; the units, aircraft and landings are there either way. Decisions and rolls stand in for
            playing time.
        """),
        _prose("""
            This command writes the page and the lobby's figures. It can be stopped and resumed, and plays
            again only what has changed. `--help` lists its options.
        """),
        f"```\n{command}\n```",
    ]


def page(results: Results, command: str) -> str:
    studies = {a: study for a, study in results.studies.items() if study.effects or study.unplayable}
    opening = _prose(f"""
        What the five articles do, measured between two `doctrine` computer players on
        {counted(len(results.baselines), "scenario")} of our own, with reconstructed charts and units. People
        may use a rule in ways that the computer does not, and the published scenarios may answer otherwise. A
        score is a side's share of wins, a draw counting half. A shift is its change, in points. Brackets give
        95% intervals.
    """)
    parts = [
        "# Findings",
        opening,
        *_claims(results),
        *_articles(studies),
        *_temperaments(studies),
        *_scenarios(results, studies),
        *_uses(studies),
        *_method(results, command),
    ]
    return "\n\n".join(parts) + "\n"
