import json
import sys

import pytest

import hexside
from hexside import plugins
from hexside.api import verify

HOOK = "def modifiers(self, game, attack):"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("class Keen", "clas Keen", r"cannot be loaded: SyntaxError: .*\(mine.py, line 3\)"),
        ("class Keen", "import nowhere\nclass Keen", r"No module named 'nowhere' \(mine.py, line 3\)"),
        ("class Keen", "raise SystemExit\nclass Keen", "cannot be loaded: SystemExit"),
        ("(GrenadierSwitch)", "", "has no rule"),
        ('id = "keen"', "", "class Keen: it has no id"),
        ('"keen"\n', '"Keen eyes"\n', "id: 'Keen eyes' must be up to 40 small letters"),
        ('"keen"\n', '"keen",\n', r"id: \('keen',\) must be"),
        ('"keen"\n', '"forced-march"\n', "one of Hexside's own"),
        ('"keen"\n', '"mccord"\n', "one of Hexside's own"),
        ("def modifiers", "def modifier", "there is no hook 'modifier'; did you mean 'modifiers'"),
        ("def modifiers", "def on_fire", "there is no hook 'on_fire', and nothing calls it"),
        ("def modifiers", "def weakness", "weakness: is a hook of LeaderSwitch"),
        ("def modifiers", "def _modifiers", "it has no hook"),
        (HOOK, "def modifiers(self, attack):", r"must be written def modifiers\(self, game, attack\)"),
        ("summary =", "sumary =", "did you mean 'summary'"),
        ("1),)", "1))", "one alone takes a comma"),
        ("1),)", "100),)", "the default of shift must be a whole number from 0 to 99"),
        ("title =", 'needs = ("burst")\n    title =', "needs: must be a tuple"),
        ("title =", 'systems = ("panzerblitz",)\n    title =', "systems: there is no game system"),
        ("self.id)]", 'self.id)]\nclass Twin(Keen):\n    id = "keen"', "is that of Keen too"),
    ],
)
def test_a_mistake_in_a_plugin_is_named(plugin, old, new, message):
    with pytest.raises(hexside.BadInput, match=rf"mine\.py: .*{message}"):
        plugins.load(plugin(old, new))
    assert hexside.catalog.PLUGINS.rules() == []


def test_a_class_needs_only_an_id_and_a_hook_and_may_share_a_base(plugin):
    text = '''
    class Base(LeaderSwitch):
        def bars_move(self, game, piece):
            return self.why()

        def why(self):
            return None

    class DeepMud(Base):
        """Nothing
        moves."""
        id = "deep-mud"
    '''
    assert plugins.load(plugin(text=text)) == ["deep-mud"]
    card = hexside.catalog.own_card(hexside.catalog.PLUGINS.rules()[0])
    assert (card["title"], card["summary"]) == ("Deep mud", "Nothing moves.")
    assert card["systems"] == ["panzer-leader", "panzerblitz"]
    with pytest.raises(hexside.BadInput, match="'deep-mud'; it belongs to Panzer Leader and PanzerBlitz"):
        hexside.new_game("first-contact", ["deep-mud"])


def test_a_file_replaces_its_earlier_self_but_not_another(plugin, duel):
    plugins.load(plugin())
    with pytest.raises(hexside.BadInput, match=r"other\.py: class Keen: id: 'keen' is taken by .*mine\.py"):
        plugins.load(plugin(name="other.py"))
    game = hexside.new_game(duel, ["keen"])
    plugins.load(plugin('"keen"\n', '"sharp"\n'))
    assert [rule.id for rule in hexside.catalog.PLUGINS.rules()] == ["sharp"]
    assert game.record()["plugins"][0]["id"] == "keen"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_plugin_is_read_as_notepad_saves_it(plugin, encoding):
    path = plugin("Keen <eyes>", "Scharfschütze")
    path.write_text(path.read_text(encoding="utf-8"), encoding=encoding, newline="\r\n")
    plugins.load(path)
    assert hexside.catalog.PLUGINS.rules()[0].switch.title == "Scharfschütze"


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Leaves on the path what pip would: a module, and its distribution's metadata."""
    monkeypatch.syspath_prepend(tmp_path)
    modules = []

    def write(name, target):
        folder = tmp_path / f"{name.replace('-', '_')}-1.0.dist-info"
        folder.mkdir()
        (folder / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n", "utf-8")
        (folder / "entry_points.txt").write_text(f"[hexside.plugins]\nrules = {target}\n", "utf-8")
        modules.append(target.partition(":")[0])

    yield write
    for module in modules:
        sys.modules.pop(module, None)


@pytest.mark.parametrize("target", ["club_rules", "club_rules:Keen"])
def test_an_installed_plugin_is_found_and_a_broken_one_stops_nothing(
    install, plugin, duel, target, hexside_command, capsys, forget_plugins, tmp_path
):
    plugin(name="club_rules.py")
    plugin("class Keen", "1 / 0\nclass Keen", name="bad_rules.py")
    install("club-rules", target)
    install("bad-rules", "bad_rules")
    (card,) = hexside_command("rules", "keen", "--json")
    assert (card["origin"], card["article"]) == ("plugin", "club-rules")
    with pytest.raises(hexside.BadInput, match=r"bad-rules: .* division by zero \(bad_rules.py, line 3\)"):
        hexside.new_game(duel, ["whatever-it-had"])
    hexside.new_game(duel, ["keen"]).save(tmp_path / "game.json")
    (tmp_path / "club_rules-1.0.dist-info" / "entry_points.txt").unlink()
    forget_plugins()
    with pytest.raises(
        hexside.BadInput, match="needs the plugin 'keen', from the package club-rules; install"
    ):
        hexside.load(tmp_path / "game.json")


def test_a_record_says_which_plugin_it_needs_and_loads_none(
    plugin, duel, to_the_shot, tmp_path, forget_plugins, hexside_command
):
    path, record = plugin(), tmp_path / "game.json"
    game = hexside.new_game(duel, plugins.load(path), 1)
    game.apply(to_the_shot(game))
    game.save(record)
    assert str(tmp_path) not in record.read_text(encoding="utf-8")
    forget_plugins()
    said = hexside_command("replay", "game.json", status=2)  # in the plugin's own folder
    assert "game.json: needs the plugin 'keen', from the file mine.py" in said and "damaged" not in said
    assert hexside.catalog.PLUGINS.rules() == []
    assert hexside_command("replay", record, "--plugin", path, "--json")["digest"] == game.digest()
    changed = "def ready(self, game, piece, ready):\n        return False\n\n    def modifiers"
    plugins.load(plugin("def modifiers", changed))
    with pytest.raises(hexside.BadInput, match=r"does not replay: .*the plugin 'keen' has changed since"):
        verify(record)


def test_a_class_that_a_program_gives_is_named_in_the_record_too(duel, tmp_path):
    class Still(plugins.GrenadierSwitch):
        id = "still"

        def movement_factor(self, game, piece, factor):
            return 0

    hexside.new_game(duel, [Still]).save(tmp_path / "game.json")
    with pytest.raises(hexside.BadInput, match=r"'still', from a class in test_loading\.py"):
        hexside.load(tmp_path / "game.json")
    assert plugins.load(Still) == ["still"]
    assert hexside.load(tmp_path / "game.json").view(None)["rules"] == ["still"]


@pytest.mark.parametrize("name", ["mine.py", "dull.toml"])
def test_no_scenario_or_record_can_name_a_file_as_a_rule(plugin, written, duel, tmp_path, monkeypatch, name):
    plugin("class Keen", "open('ran', 'w')\nclass Keen")
    written(name="dull.toml")
    monkeypatch.chdir(tmp_path)
    scenario, record = tmp_path / "named.toml", tmp_path / "named.json"
    scenario.write_text(f'rules = ["{name}"]\n{duel.read_text(encoding="utf-8")}', encoding="utf-8")
    record.write_text(json.dumps(hexside.new_game(duel).record() | {"rules": [name]}), encoding="utf-8")
    for opening, path in ((hexside.new_game, scenario), (hexside.load, record)):
        with pytest.raises(hexside.BadInput, match=r"rules: .*no .*switch"):
            opening(path)
    assert not (tmp_path / "ran").exists()
