"""The user's own things in the data folder. Commands and pages open every scenario through it."""

import os
from dataclasses import replace
from pathlib import Path

from hexside import catalog
from hexside.engine.errors import BadInput
from hexside.files.folders import data_folder
from hexside.workshop.figures import FigureDrawer
from hexside.workshop.quick_battle import Recipe


class Cupboard:
    def __init__(self, data_dir: Path | None = None) -> None:
        self.folder = data_folder(data_dir)
        self.scenario_folder = self.folder / "scenarios"
        self.figures = FigureDrawer(self.folder / "figures")
        self.rule_folder = self.folder / "rules"

    def scenarios(self) -> dict[str, Path]:
        """By file name. None takes the place of one of ours."""
        ours = catalog.shipped_ids()
        files = sorted(self.scenario_folder.glob("*.toml"))
        return {f"{path.stem}-own" if path.stem in ours else path.stem: path for path in files}

    def rules(self) -> tuple[list[catalog.WrittenRule], dict[Path, str]]:
        """The house rules, and by file what is wrong with those that cannot be used."""
        rules, problems = [], {}
        taken = {rule.id: rule.source for rule in catalog.PLUGINS.rules()}
        # By stem, so that "ammo" keeps its id before "ammo - Copy" does.
        for path in sorted(self.rule_folder.glob("*.toml"), key=lambda path: path.stem):
            try:
                rule = catalog.read_rule(path, "cupboard")
                catalog.refuse_taken(rule, taken)
            except BadInput as error:
                problems[path] = str(error)
            else:
                rules.append(rule)
                taken[rule.id] = rule.source
        return rules, problems

    def with_rules(self, box: catalog.Box) -> catalog.Box:
        rules, problems = self.rules()
        spoilt = {path.stem.lower(): problem for path, problem in problems.items()}
        return replace(box, own=(*rules, *box.own), spoilt=spoilt)

    def furnish(self, box: catalog.Box) -> catalog.Box:
        """With the user's figures and house rules."""
        return self.with_rules(self.figures.furnish(box))

    def open_box(self, name: str | os.PathLike[str]) -> catalog.Box:
        """One of ours, of the user's or a quick battle by id, or any by its path."""
        found = self.scenarios().get(name, name) if isinstance(name, str) else name
        if isinstance(found, str) and (recipe := Recipe.named(found)):
            return recipe.box(self.furnish)
        return self.furnish(catalog.open_box(found))
