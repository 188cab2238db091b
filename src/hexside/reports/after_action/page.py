"""The parts of the after-action report, put together."""

from collections.abc import Mapping
from functools import partial

from hexside.api import Game
from hexside.catalog.provenance import provenance_of
from hexside.engine.errors import BadInput, unknown
from hexside.reports.after_action import graphs, luck, pictures, story
from hexside.reports.after_action.chronicle import chronicle_of
from hexside.reports.after_action.losses import losses_of, rosters_of
from hexside.reports.after_action.turning_points import turning_points
from hexside.reports.conditions import Rule
from hexside.reports.pages import Pages, assets
from hexside.reports.sheets import Sheets

FORMAT = 1

_pages = Pages(
    rank=luck.rank_in_words,
    rarity=luck.rarity_in_words,
    tenths=lambda value: f"{round(value, 1) + 0.0:.1f}",
    in_steps=lambda thirds: thirds / luck.STEP,
)


def after_action_html(game: Game, names: Mapping[str, str] | None = None) -> str:
    """`names` are the players' own, by side. It shows both sides' secrets, and leaves the game as it is."""
    for side in names or {}:
        if side not in game.sides:
            raise BadInput(unknown("side", str(side), game.sides))
    chronicle, sheets = chronicle_of(game), Sheets()
    events, losses = chronicle.events, losses_of(chronicle)
    shots = luck.shots_of(events)
    lucks, points = luck.luck_of(shots, game.sides), turning_points(chronicle, losses, shots)
    return _pages.render(
        "after_action.html",
        game=game,
        scenario=game.scenario,
        sides={side.id: side for side in game.scenario.sides},
        names=names or {},
        figures=provenance_of(game.box).text,
        chronicle=chronicle,
        view=chronicle.view,
        asides=story.asides(events),
        cover=sheets.picture(game.scenario.map, "The map"),
        points=points,
        fortunes=graphs.fortunes_graph(chronicle, [p.turn for p in points]) if game.core.turn else None,
        turns=[
            (
                turn,
                pictures.turn_picture(chronicle, turn, losses, sheets),
                story.tell_turn(chronicle, turn, losses),
            )
            for turn in chronicle.turns
        ],
        rosters=rosters_of(chronicle, losses),
        counter=partial(pictures.counter_picture, sheets=sheets),
        lucks=lucks,
        luck_graph=graphs.luck_graph,
        net_rank=luck.net_rank(*lucks.values()) if shots else None,
        uncounted=sum(event.kind == "attack" for event in events) - len(shots),
        rules=[Rule(switch, {}) for switch in game.core.rules.switches],
        sheets=sheets,
        format=FORMAT,
        style=assets("page.css", "after_action.css"),
    )
