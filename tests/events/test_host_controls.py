import pytest
from support.boomcar import Driver, club
from support.events import Page, room_by
from support.games import ask, connect, party, room_of, where

from game.client.net.address import parse_address
from game.client.problem import Problem
from netcode.protocol import commands
from netcode.transport.conditioner import Conditions
from server.host.preferences import HostPreferences
from server.host.word_filter import WordFilter
from server.refusal import RefusedError
from server.testing.harness import Harness


@pytest.fixture
def game(tmp_path):
    with club(tmp_path, ("paint", 1, 100), max_players=3) as game:
        yield game


@pytest.fixture
def host(game):
    return Page.of_host(game)


def test_only_the_host_has_the_controls(game):
    ann, code = room_by(game, "Ann")
    for command in "get-overview", "set-controls", "close-room", "watch-room", "gather":
        assert ann.ask(command, code=code) == "ERR_PERMISSION_DENY"


def test_the_host_lists_watches_projects_and_closes_a_room(game, host):
    (ann, code), screen = room_by(game, "Ann"), Page(game, hostPass=host.overview["hostPass"])
    Page(game, "Bo", "arena"), Page(game, "Cy", "club")
    assert [room["code"] for room in host.overview["rooms"]] == ["ARENA", code]
    listed = [(each["name"], each["where"]) for each in host.overview["players"]]
    assert listed == [("Ann", code), ("Bo", "ARENA"), ("Cy", "club")]
    monitor = Page(game, hostPass=host.overview["hostPass"])
    assert monitor.ask("watch-room", code=code) is None
    assert Page(game, hostPass="1.forged").ask("watch-room", code=code) == "ERR_PERMISSION_DENY"
    host.ask("set-controls", projector=code.lower())
    assert screen.ask("watch-room", code=screen.place["host"]["projector"]) is None
    ann.ask("start-round")
    assert screen.last("scene") and monitor.last("scene") and len(ann.place["room"]["members"]) == 1
    host.ask("close-room", code=code)
    assert (ann.place["room"], ann.last("error")["reasonKey"]) == (None, "ERR_ROOM_CLOSED")
    assert ann.ask("join-room", code=code) == "ERR_ROOM_NOT_FOUND"
    assert screen.place["host"] == {}


def test_the_host_forbids_new_rooms_and_closes_the_arena(game, host):
    (_, code), bo = room_by(game, "Ann"), Page(game, "Bo")
    connect(game, "Classic", classic=True)
    host.ask("set-controls", newRooms=False)
    with pytest.raises(Problem):
        host.ask("close-room", code="arena")
    assert bo.ask("create-room", mode="race") == "ERR_NO_NEW_ROOMS"
    assert bo.ask("join-room", code="arena") == "ERR_ROOM_CLOSED"
    assert bo.ask("join-room", code=code) is None
    host.ask("set-controls", newRooms=True, arena=True)
    assert [bo.ask("create-room", mode="race"), bo.ask("join-room", code="arena")] == [None, None]


def test_the_host_renames_for_good_and_removes_from_the_whole_server(game, host):
    ann, code = room_by(game, "Rude")
    host.ask("rename-player", id=host.id_of("Rude"), nickname="Ann")
    assert ann.place["room"]["members"][0]["name"] == "Ann"
    assert ann.ask("join-room", code="club", nickname="Rude") is None
    ann.ask("set-nickname", nickname="Rude")
    assert host.event["entrants"][0]["name"] == "Ann"
    host.ask("remove-player", id=host.id_of("Ann"))
    assert host.event["entrants"] == host.overview["players"] == []
    assert ann.ask("create-room", mode="race", nickname="New") == "ERR_KICKED"
    assert Page(game, "ann").ask("join-room", code=code) == "ERR_KICKED"
    host.ask("restore-player", id=host.overview["removed"][0]["id"])
    assert ann.place["entrant"] == 1


def test_an_announcement_reaches_everyone_and_passes(game, host):
    ann = Page(game, "Ann", "arena")
    host.ask("set-controls", announcement=" Five\nminutes ")
    assert ann.place["host"] == Page(game).place["host"] == {"announcement": "Five minutes"}
    game.run(31)
    assert ann.place["host"] == {}


def test_a_pause_stops_all_play_and_prediction_goes_on_truly_after_it(game, host):
    ann, page = connect(game, "Ann", lag=100), Page(game, "Bo", "arena")
    (sleeper,) = party(game, "paint", "Sleeper")
    ann.steer(0.2, 0)
    game.run(1)
    host.ask("set-controls", paused=True)
    before, shown = where(ann), ann.session.shown.tick
    game.freeze(sleeper)
    sleeper.channel.drop()
    late = connect(game, "Late")
    game.run(70)
    assert (where(ann), ann.session.shown.tick) == (before, shown)
    assert not (ann.session.reconnecting or late.session.reconnecting)
    game.thaw(sleeper)
    host.ask("set-controls", paused=False)
    assert page.place["host"] == {"paused": True, "resuming": True}
    game.run(4)
    assert where(ann).real > before.real and room_of(sleeper).members
    assert 0 < ann.session.shown.tick - game.match.world.tick < 20
    wrong = ann.mispredictions
    game.run(2)
    assert ann.mispredictions == wrong


def test_in_a_pause_no_tap_counts_and_the_host_can_still_end_the_round(game, host):
    ann = Page(game, "Ann", "club")
    host.ask("game-start")
    game.run(4)
    host.ask("set-controls", paused=True)
    for x in range(0, 800, 50):
        ann.ask("tap", x=x, y=x)
    host.ask("end-round")
    game.run(2)
    assert host.event["standings"] == [[1, 1, "Ann", 0]]


def test_the_join_password_is_asked_of_newcomers_and_told_to_those_who_gave_it(game, host):
    early = Page(game, "Early", "club")
    host.ask("set-controls", joinPassword="Blue Fox")
    ann, driver = Page(game, "Ann"), Driver(game, "Program")
    ann.ask("give-password", password="red fox")
    for command in "join-room", "join-event", "create-room":
        assert ann.ask(command, code="club", mode="race") == "ERR_PASSWORD_NEEDED"
    assert driver.ask("join-event", code="club") == "ERR_PASSWORD_NEEDED"
    with pytest.raises(RefusedError, match="ERR_PASSWORD_NEEDED"):
        connect(game, classic=True)
    assert (ann.place["host"], early.place["host"]) == ({}, {})
    for each in ann, driver:
        each.ask("give-password", password=" BLUEFOX")
        assert each.ask("join-event", code="club") is None
    assert ann.place["host"] == host.place["host"] == {"password": "Blue Fox"}

    address = parse_address("Desk@" + commands.room_link("http://a:1", "ARENA", "Blue Fox"))
    desktop = game.connect("Desk", Conditions(), joins=False)
    desktop.session.password = address.password
    game.run(0.2)
    assert ask(game, desktop, commands.JoinRoom(address.code)) is None


@pytest.mark.parametrize(
    "name", ["FUCK", "xXfuckXx", "f u c k", "BigDick", "5h1t", "а$$", "大白痴", "p0rn", "PornHub"]
)
def test_the_filter_sees_through_the_usual_tricks(name):
    assert WordFilter(HostPreferences().words).objects_to(name)


@pytest.mark.parametrize(
    "name",
    [
        "Cassie",
        "Dickson",
        "Yamashita",
        "Hancock",
        "Essex",
        "小明",
        "Ann 55",
        "Ana L",
        "Porntip",
        "Pornchai",
    ],
)
def test_the_filter_welcomes_real_names(name):
    assert not WordFilter(HostPreferences().words).objects_to(name)


def test_the_host_edits_the_filter(game, host):
    host.ask("edit-words", add=[" Teacher "], remove=["ASS"])
    assert Page(game, "Mr TEACHER").ask("join-room", code="arena") == "ERR_NAME_NOT_ALLOWED"
    assert (
        Page(game, "Ass", "club").ask("set-nickname", nickname="teacher") == "ERR_NAME_NOT_ALLOWED"
    )
    assert connect(game, "teacher", classic=True).seat.name == "Player"
    assert host.ask("edit-words", add=["x" * 21]) == "ERR_TOO_LONG"
    host.ask("set-controls", filterNames=False)
    assert Page(game, "Teacher").ask("join-room", code="arena") is None


def test_the_filter_is_on_from_the_start_and_the_host_allows_a_name_that_it_refused(game, host):
    dick = Page(game, "Dick Bruna")
    assert dick.ask("join-room", code="club") == "ERR_NAME_NOT_ALLOWED"
    host.ask("edit-words", allow=host.overview["refusedNames"])
    assert (host.overview["allowedNames"], host.overview["refusedNames"]) == (["Dick Bruna"], [])
    assert dick.ask("join-room", code="club") is None
    assert Page(game, "Big Dick").ask("join-room", code="club") == "ERR_NAME_NOT_ALLOWED"


def test_the_console_shows_each_mods_state(tmp_path):
    fails = "def setup(mod):\n    mod.on(Spawn, lambda event: 1 / 0)"
    (tmp_path / "fails.py").write_text(f"from game.api import Spawn\n{fails}")
    (tmp_path / "broken.py").write_text("def setup(mod:")
    (tmp_path / "fine.py").write_text("def setup(mod): pass")
    with Harness([tmp_path], strict=False) as game:
        Page(game, "Ann", "arena")
        mods = {mod["name"]: mod for mod in Page.of_host(game).overview["mods"]}
    assert (mods["fine"]["problem"], mods["fine"]["faults"], mods["fails"]["faults"]) == (
        None,
        0,
        1,
    )
    assert mods["broken"]["version"] is None and "line 1" in mods["broken"]["problem"]


def test_a_removal_spares_a_namesake_and_either_undo_undoes_all_of_it(game, host):
    sam, other = Page(game, "Sam", "club"), Page(game, "Sam", "arena")
    host.ask("remove-player", id=host.overview["players"][0]["id"])
    assert other.ask("create-room", mode="race") is None
    host.ask("restore-entrant", id=1)
    assert (sam.place["entrant"], host.overview["removed"]) == (1, [])
