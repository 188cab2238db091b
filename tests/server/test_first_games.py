"""The guided first games: their lessons, their dice and their routes."""

import pytest

from hexside import catalog
from hexside.players.standing import StandingOrders
from hexside.server.guide.lessons import guides
from hexside.server.guide.routes import deployed
from hexside.server.manual import open_manual

RIFLEMEN, FOOT = "inf-1 inf-2 inf-3 capt-1", "rifle-1 engineer-1"
# What the cards ask for, turn by turn.
OBEDIENCE = {
    "guided-bee-farm": [
        [f"move {RIFLEMEN} to 0502", "fire hmg-1 hmg-2 lt-1 at 0505"],
        [f"move {RIFLEMEN} to 0602"],
        [f"assault {RIFLEMEN} at 0703"],
        [],
    ],
    "guided-aubrel": [
        ["fire pz4-1 pz4-2 at rifle-2", "overrun pz3-1 pz3-2 at 0505 from 0404", f"move {FOOT} to 0502"],
        ["end vehicles", f"move {FOOT} to 0602", f"assault {FOOT} at 0703"],
        ["fire pz4-1 pz4-2 at 0703", "end vehicles", "end others", f"assault {FOOT} at 0703"],
        ["move pz3-1 pz3-2 to 0703"],
    ],
}
each_guide = pytest.mark.parametrize("guide", guides().values(), ids=list(guides()))


@each_guide
def test_lessons_name_only_what_exists_and_the_last_is_always_due(guide):
    game = deployed(guide)
    view, manual = game.view(guide.side), open_manual(game.scenario.system)
    pieces, hexes = {piece["id"] for piece in view["pieces"]}, set(game.scenario.map.grid.names)
    assert len({lesson.id for lesson in guide.lessons}) == len(guide.lessons)
    for lesson in guide.lessons:
        assert len(lesson.text) <= 240 and lesson.text.count("**") % 2 == 0, lesson.id
        assert not lesson.rule or "#" in manual.find(lesson.rule), lesson.id
        assert {*lesson.pieces, *lesson.picture.split()} <= pieces and set(lesson.hexes) <= hexes, lesson.id
        for moment in (lesson.when, *lesson.unless):
            assert {*moment.ready, *moment.selected} <= pieces, lesson.id
            assert set(" ".join(moment.standing).split()) <= pieces | hexes, lesson.id
            assert set(moment.phase) <= {phase["name"] for phase in view["phases"]}, lesson.id
            assert set(moment.met) <= {objective["id"] for objective in view["objectives"]}, lesson.id
    last = guide.lessons[-1]
    assert last.kind == "advice" and not last.unless and not last.when.model_fields_set
    assert catalog.scenario(guide.next_scenario).system == game.scenario.system


@each_guide
def test_an_obedient_pupil_wins_and_meets_every_event_that_is_explained(guide):
    game, events = deployed(guide), []
    computer = catalog.player(guide.computer, game.scenario.system, guide.seed + 1)
    turns = [list(orders) for orders in OBEDIENCE[guide.scenario]]
    while pending := game.pending:
        orders = turns[game.core.turn - 1]
        answer = (
            game.standing_answer(StandingOrders()) if pending.side == guide.side else game.answer(computer)
        )
        events += game.apply(answer or (orders.pop(0) if orders else pending.passive))
    assert game.outcome.winner == guide.side and not any(turns)
    for lesson in guide.lessons:
        for wanted in lesson.when.happened:
            assert any(event.kind == wanted.kind and wanted.says in event.text for event in events), lesson.id


@each_guide
def test_the_lobby_offers_it_apart_from_the_scenarios_and_it_resumes_with_its_coach(
    guide, client, second_server
):
    link = client.post(f"/api/guides/{guide.scenario}").json()["link"]
    lobby = second_server.get("/").text
    assert link in lobby and f'data-guide="{guide.scenario}"' in lobby
    assert f"/scenarios/{guide.scenario}" not in lobby
    course = second_server.get(f"/api/seats/{link.partition('#')[2]}/guide").json()
    assert len(course["lessons"]) == len(guide.lessons)


def test_no_other_game_has_a_coach(client):
    link = client.post("/api/games", json={"scenario": "skirmish", "mode": "watch"}).json()["link"]
    assert client.get(f"/api/seats/{link.partition('#')[2]}/guide").json() is None
    assert client.post("/api/guides/skirmish").status_code == 404
