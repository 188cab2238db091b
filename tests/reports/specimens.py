"""A short scenario full of awkward text, and ways of reading what is written about it."""

from base64 import b64decode
from html.parser import HTMLParser

from hexside.lab import Played, Simulation

TITLE = "</title><script>alert(1)</script> & Co"
ATTACKER = r"<i>$\frac{a$ 独"
DEFENDER = "=1+1;@SUM(A1)"
FOLDER = "My private folder"
RUN = {"players": "random,random", "workers": 1}


def write_scenario(root):
    """The Germans set up north or south alike, and win with one of five guns in the north."""
    folder = root / FOLDER
    folder.mkdir(exist_ok=True)
    (folder / "plain.toml").write_text('kind = "map"\ncolumns = 6\nrows = 8\n', encoding="utf-8")
    path = folder / "two guns.toml"
    path.write_text(
        f"""
system = "panzer-grenadier"
id = "guns"
title = '{TITLE}'
briefing = "<img src=x onerror=alert(2)>"
map = '{folder / "plain.toml"}'
turns = 2

[[sides]]
id = "german"
name = '{ATTACKER}'
groups = [{{ zone = "0101..0208", pieces = ["5 at37"] }}]

[[sides]]
id = "soviet"
name = '{DEFENDER}'
groups = [{{ zone = "0604", pieces = ["inf"] }}]

[objectives]
north = {{ kind = "presence", side = "german", hexes = "0101..0204", at_least = 1 }}

[[verdicts]]
winner = "german"
met = ["north"]

[[verdicts]]
winner = "soviet"
""",
        encoding="utf-8",
    )
    return path


def made_up(batch, *games, wanted=None):
    """A batch with these results. Each is the fields of a `Played`."""
    usual = {
        "uses": {switch.id: 0 for switch in batch.switches},
        "trodden": {"german": "", "soviet": ""},
        "fallen": {"german": "", "soviet": ""},
    }
    played = [Played(index, 100 + index, **(usual | game)) for index, game in enumerate(games)]
    return Simulation(batch, played, wanted or len(played))


class Page(HTMLParser):
    """`text` is what a reader sees, and `sections` the same by each section's id."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.sections, self._open, self._hidden = [], {"": ""}, "", False
        self.feed(html)
        self.sections = {name: " ".join(text.split()) for name, text in self.sections.items()}
        self.text = " ".join(self.sections.values())

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))
        self._hidden = tag in ("script", "style")
        if tag == "section":
            self._open = dict(attributes)["id"]
            self.sections[self._open] = ""
        if tag in ("td", "text", "dd"):
            self.handle_data(" ")

    def handle_data(self, data):
        self.sections[self._open] += "" if self._hidden else data

    def all(self, name):
        return [attributes for tag, attributes in self.tags if tag == name]

    @property
    def downloads(self):
        links = [link for link in self.all("a") if "download" in link]
        return {link["download"]: b64decode(link["href"].partition(",")[2]) for link in links}
