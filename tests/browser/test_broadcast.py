"""The projector during a round: which heat it shows, its replays, and the names on it."""

import json
import subprocess

import pytest
from support.console import console, projector
from support.events import Page
from support.native import NativePlayer, host_of
from support.programs import ROOT, need

from game.common.names import short_name
from server.testing.harness import Harness

FIRST = "Anastasia", "Guadalupe", "Konstantin", "Maximiliane", "Oluwaseun", "Priya", "Wolfgang"
LAST = "Oyelaran", "Kowalczyk", "Papadakis", "Okonkwo", "Li", "Schneider"
NAMES = [f"{first} {last}"[:20] for last in LAST for first in FIRST]
CUT = """[...document.querySelectorAll("#page .name")]
  .filter((each) => each.scrollWidth > each.clientWidth + 1).map((each) => each.textContent)"""
RUNNER = """
from game.api import *
from game.components import *
def begin(spawn):
    world().add(spawn.entity, Position(0, 300), Velocity(100, 0))
def finish(tap):
    name = name_of(tap.entity)
    world().highlight("{name} dives!", tap.entity, interest=3, replay=True, name=name)
    if tap.x:
        world().end_round()
def setup(mod):
    mod.add_mode("runner", controls=Controls(taps=True))
    mod.on(RoundStart, lambda start: setattr(world(), "backdrop", Backdrop(9000, 600)))
    mod.add_system(Movement)
    mod.on(Spawn, begin)
    mod.on(Tap, finish)
"""


def in_node(module, expression):
    url = (ROOT / "assets" / "web" / module).as_uri()
    script = f"import * as m from '{url}'; console.log(JSON.stringify({expression}))"
    command = [need("node"), "--input-type=module", "--eval", script]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


def shots(groups, seconds, interest="0", pinned="null"):
    """The group that is on show in each second."""
    heats = f"Array.from({{length: {groups}}}, (_, group) => ({{group, interest: {interest}}}))"
    pick = f"d.pick(now, {heats}, {seconds} - now, {pinned})"
    return in_node(
        "screen/director.js",
        f"(d => Array.from({{length: {seconds}}}, (_, now) => {pick}))(new m.Director())",
    )


@pytest.mark.parametrize("interest", ["0", "group ? 0 : 3", "(group * 7 + now * now) % 4"])
@pytest.mark.parametrize("groups", [4, 14])
def test_every_group_is_shown_and_no_cut_comes_within_six_seconds(groups, interest):
    shown = shots(groups, 120, interest)
    cuts = [0, *(n for n in range(1, 120) if shown[n] != shown[n - 1])]
    assert set(shown) == set(range(groups))
    assert min(b - a for a, b in zip(cuts, cuts[1:], strict=False)) >= 6  # noqa: RUF007


def test_the_action_gets_the_cut_and_a_pin_holds():
    assert shots(4, 300, "group === 3 && now > 7 ? 2 : 0")[7:9] == [0, 3]
    assert set(shots(4, 120, "group ? 0 : 3", pinned=2)) == {2}


def test_short_names_keep_namesakes_apart_and_break_no_word():
    names = [
        "Anastasia Oyelaran",
        "Anastasia Okonkwo",
        "Konstantin von Berg",
        "Wolfgang Maximil 12",
    ]
    names += ["Priya Li", "Maximiliane Li", "王小明", "Bartholomäus", "[bot] Sir Stay"]
    short = in_node(
        "ui/names.js", f"(all => all.map(each => m.shorten(each, all)))({json.dumps(names)})"
    )
    assert short == ["Anastasia Oy.", "Anastasia Ok.", "Konstantin B.", *names[3:]]
    assert [short_name(each, names) for each in names] == short, "the desktop does the same"


@pytest.mark.parametrize(
    ("mode", "texts"),
    [
        ("race", {"race.overtakes", "race.last_lap", "race.close"}),
        ("football", {"football.scores"}),
        ("eraser", {"eraser.out"}),
    ],
)
def test_built_in_games_mark_their_moments_for_onlookers_alone(mode, texts):
    with Harness() as game:
        host = Page.of_host(game)
        host.ask("create-event", plan={"code": "a", "name": "A", "rounds": [{"mode": mode}]})
        player = Page(game, "Ann", "a")
        host.ask("fill-event", players=5), host.ask("game-start"), host.ask("watch", group=0)

        def moments():
            return [each["moment"] for each in host.heard if each.get("moment")]

        for _ in range(120):
            game.run(1)
            if texts <= {each["text"] for each in moments()} and (
                mode == "race" or moments()[-1]["replay"]
            ):
                break
        else:
            raise AssertionError({each["text"] for each in moments()})
        assert not any(each.get("moment") for each in player.heard)


def test_redo_and_an_empty_room_give_the_projector_back():
    with Harness() as game:
        host, ann = Page.of_host(game), Page(game, "Ann")
        (
            host.ask("fill-event", players=4),
            host.ask("game-start"),
            ann.ask("create-room", mode="race"),
        )
        for give_back in (lambda: host.ask("redo-round")), (lambda: ann.ask("leave-room")):
            host.ask("set-controls", projector=ann.room["code"], settle=2)
            assert host.place["host"]["projector"]
            give_back(), game.run(2)
            assert "projector" not in host.place["host"]


def test_a_moment_is_cut_to_and_shown_again_slowly_also_as_the_round_ends(
    start_server, new_phone, tmp_path
):
    (tmp_path / "runner.py").write_text(RUNNER)
    server = start_server(f"--mods={tmp_path / 'runner.py'}")
    plan = {
        "code": "a",
        "name": "A",
        "format": "cup",
        "rounds": [{"mode": "runner", "groups": 2, "seconds": 900}] * 2,
    }
    with host_of(server) as host:
        (
            host.say("create-event", plan=plan),
            host.hear("events", lambda data: len(data["events"]) == 2),
        )
        players = [NativePlayer(server, name) for name in NAMES[:4]]
        for each in players:
            (
                each.say("join-room", code="a"),
                each.hear("place", lambda p: p["entrant"]),
            )
        screen = projector(new_phone, f"{server.url}/screen?event=a")
        host.say("game-start")
        screen.expect("Group 1")
        for each in players:
            each.hear("scene")
        [diver, _] = [each for each in players if each.place["room"]["code"].endswith("2")]
        while screen.state("app.monitor.group") == 0:
            diver.say("tap", x=0, y=0), screen.page.wait_for_timeout(500)
        host.say("set-controls", pinned=2)
        screen.page.wait_for_timeout(3500)
        screen.wait("!app.monitor.isReplaying")
        diver.say("tap", x=1, y=0), host.say("end-round")
        screen.wait("app.monitor.node.dataset.replay")
        screen.expect(f"{diver.place['name'].split()[0]} O. dives!")
        host.hear("place", lambda place: place["event"]["phase"] == "results")
        screen.page.wait_for_timeout(200)
        assert screen.state("app.monitor?.node.dataset.replay")
        screen.expect("Standings")
        for each in players:
            each.socket.close()


@pytest.mark.timeout(400)
def test_a_cup_of_long_names_from_its_lobby_to_its_podium(start_server, new_phone):
    server = start_server(settings="[race]\ncountdown_seconds = 1")
    host = console(new_phone, server)
    host.press("Ready-made cup"), host.expect("Party Cup")
    code = host.state("app.place.event.plan.code")
    screen, phone = projector(new_phone, f"{server.url}/screen?event={code}"), new_phone((320, 500))
    phone.enter(server.url, NAMES[0], code)
    host.state("app.send('fill-event', {players: 42})"), host.expect("Players: 42")
    for entrant, name in zip(host.state("app.place.event.entrants")[1:], NAMES[1:], strict=False):
        host.state(f"app.send('rename-entrant', {{id: {entrant['id']}, nickname: '{name}'}})")

    def look(name, text):
        screen.expect(text), screen.page.wait_for_timeout(3200)
        screen.picture(f"show-{name}"), phone.picture(f"show-{name}")
        assert screen.state(CUT) == phone.state(CUT.replace("#page", ":is(#page, #hud)")) == []
        if name != "podium":
            box = screen.page.locator(".qr").bounding_box()
            assert min(box["width"], box["height"]) > 130 and box["y"] + box["height"] < 720

    look("lobby", "Be first over the line"), phone.expect("Be first over the line")
    host.press("Start")
    host.page.get_by_role("button", name="Keep on projector").nth(2).click()
    screen.wait("app.monitor?.match?.newest > 700 && app.monitor.group === 2")
    look("race", "leads")
    host.press("End the round")
    host.state("app.send('set-controls', {announcement: 'Five more minutes, and then we tidy up'})")
    look("standings", "Five more minutes")
    screen.page.keyboard.press("ArrowRight")
    assert screen.state("document.getAnimations().length") == 0
    host.press("Take it down"), host.press("Next round")
    look("paint", "Group")
    host.press("End the round"), host.press("Finish the event")
    look("podium", "Final standings")
