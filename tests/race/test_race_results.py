"""What a driver is told after a race."""

import pytest
from support.events import Page

from game.client.translations import Translations
from netcode.protocol.notices import Times
from server.testing.harness import Harness


@pytest.mark.parametrize("in_an_event", [False, True])
@pytest.mark.parametrize("items", ["on", "off"])
def test_the_results_have_this_races_best_laps(in_an_event, items):
    with Harness(settings={"race": {"countdown_seconds": 0}}) as game:
        host, choices = Page.of_host(game), {"items": items}
        if in_an_event:
            rounds = [{"mode": "race", "choices": choices}]
            host.ask("create-event", plan={"code": "a", "name": "A", "rounds": rounds})
            ann = Page(game, "Ann", "a")
            host.ask("game-start")
            match = game.server.tournaments.get("a").heats[0].match
        else:
            (ann := Page(game, "Ann")).ask("create-room", mode="race")
            ann.ask("set-room", choices=choices), ann.ask("start-round")
            match = game.server.rooms.get(ann.room["code"]).match
        for seconds in 31.5, 20.197, 25:
            match.world.record_time(match.seats[1].entity, seconds, "track")
        match.world.end_round()
        game.run(3)
        times = ann.place["event" if in_an_event else "room"]["times"]
        assert times == {"best": {"1": "0:20.197"}, "options": ["items"] if items == "on" else []}


def test_the_desktop_names_the_option_that_kept_a_lap_out_of_the_records():
    text = Translations("en").own_time(Times({1: "0:20.197"}, ("items",)), 1, "race")
    assert "best lap in this race: 0:20.197" in text and "Items" in text
