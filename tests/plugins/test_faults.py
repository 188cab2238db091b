"""A plugin that fails in play is named, and the game stands as it did."""

import pytest

import hexside
from hexside import lab, plugins

RESULT = 'return [Modifier("keen", self.number("shift"), self.id)]'
AFTER = """return []

    def aftermath(self, game, attack, blow):
        return [later(self.follow, attack.units(game))]

    def follow(self, game, units):
        game.roll(Throw("keen", 1), units[0].id)
        """


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("return 1 / 0", r"'keen' fails in modifiers: ZeroDivisionError: .*\(mine.py, line 10\)"),
        ("yield attack.firer", r"'keen' fails in modifiers: AttributeError: .*\(mine.py, line 10\)"),
        ("raise SystemExit", "'keen' fails in modifiers: SystemExit"),
        (
            'return Modifier("keen", 1, self.id)',
            "'keen' fails in modifiers: it must return a list of Modifier",
        ),
        ('return [Modifier("keen", 0.5, self.id)]', "'keen' fails in modifiers: "),
        (AFTER + "return units[5]", r"'keen' fails in follow: IndexError: .*\(mine.py, line 17\)"),
        (AFTER + 'game.slot(self.id)["fired"] = [1]', r"'keen' keeps 'fired': \[1\] in its slot"),
        (AFTER + "game.stack.append(None)", r"play fails with the plugin 'keen' \(mine.py\) on"),
        (AFTER + "return True", "'keen' fails in follow: it must return a list of what later"),
        (AFTER + 'yield inflict(units[0], "disrupt", self.id)', "did you mean 'disruption'"),
    ],
)
def test_the_plugin_is_named_and_nothing_has_changed(plugin, duel, to_the_shot, body, message):
    game = hexside.new_game(duel, plugins.load(plugin(RESULT, body)), 1)
    order = to_the_shot(game)
    before = game.record()
    with pytest.raises(plugins.PluginError, match=message):
        game.apply(order)
        while game.pending.aside:
            before = game.record()
            game.apply(game.pending.default)
    assert game.record() == before


def test_a_hook_that_returns_nothing_changes_nothing(plugin, duel):
    silent = "pass\n\n    def ready(self, game, piece, ready):\n        pass"
    batch = {"games": 2, "workers": 1, "temperaments": False}
    result = lab.compare(duel, plugins.load(plugin(RESULT, silent)), **batch)
    assert [p.digest for p in result.after.finished] == [p.digest for p in result.before.played]


def test_the_lab_names_the_plugin_and_keeps_a_record_that_opens_once_it_is_mended(plugin, duel, tmp_path):
    rules = plugins.load(plugin(RESULT, AFTER + "1 / 0"))
    (failed,) = lab.simulate(duel, rules, games=1, workers=1, notebook=tmp_path).failed
    assert "the plugin 'keen' fails in follow" in failed.failure
    plugins.load(plugin(RESULT, AFTER))
    assert hexside.load(failed.record).notice == ""


def test_a_record_is_not_cut_back_because_its_plugin_now_fails(plugin, duel, to_the_shot, tmp_path):
    game = hexside.new_game(duel, plugins.load(plugin()), 1)
    to_the_shot(game)
    game.apply("activate hmg-1 to fire")
    game.save(tmp_path / "game.json")
    plugins.load(
        plugin("def modifiers", "def ready(self, game, piece, ready):\n        1 / 0\n\n    def modifiers")
    )
    with pytest.raises(plugins.PluginError, match="'keen' fails in ready"):
        hexside.load(tmp_path / "game.json")
