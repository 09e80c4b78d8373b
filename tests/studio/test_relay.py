"""Games that run in a tab, on the stepped clock. The worker's own code stands in for a browser."""

import json

import msgspec
import pytest
from support.events import Page, end_round

from game.components import Position
from netcode.protocol import commands, messages, notices, snapshot, worker
from netcode.protocol.display import Standing
from netcode.protocol.tiles import TileKind, WholeLevel
from netcode.transport.conditioner import Conditions
from server.studio.projects.authors import Author
from server.studio.projects.content import STARTERS, Content, starter
from server.testing.harness import Harness
from server.worker.compiling import RemoteCompiler
from server.worker.runner import Runner

COINS = starter("coins", "Coins")


class Tab:
    """A page's socket and its workers. `tamper` can change a report before it is sent."""

    congested, lag = False, 0.01

    def __init__(self, game, page, folder):
        self.game, self.page, self._folder = game, page, folder
        self.heard, self.orders, self.runners = [], b"", {}
        self.tamper, self.is_asleep, self.closed = lambda report: report, False, False
        self.say("hello", token=page.token)

    def say(self, command, **data):
        text = msgspec.json.encode({"command": command, **data}).decode()
        self.game.server.studio.receive(self, text)

    def run(self, content=COINS):
        self.say("run", project="one", content=content)
        self.game.run(0.6)

    @property
    def world(self):
        [playing] = [each for runner in self.runners.values() for each in runner.playing.values()]
        playing.match.world.store.activate()
        return playing.match.world

    def send(self, message):
        if isinstance(message, str):
            self.heard.append(heard := json.loads(message))
            self.runners.pop(heard.get("worker", 0).to_bytes(4, "little"), None)
        elif not self.is_asleep:
            self.orders += message
            self.game.server.services.timers.after(self.lag, lambda: self._answer(message))

    def _answer(self, message):
        if b'"Load"' not in message and message[:4] not in self.runners:
            return
        new = Runner(self._folder, RemoteCompiler(lambda module: None))
        report = self.runners.setdefault(message[:4], new).handle(message[4:])
        report = self.tamper(msgspec.json.decode(report, type=worker.Report))
        data = report if isinstance(report, bytes) else msgspec.json.encode(report)
        self.game.server.studio.receive(self, message[:4] + data)

    def widen(self):
        pass

    def close(self):
        self.closed = True


@pytest.fixture
def game():
    with Harness(settings={"eraser": {"bullets": 0}}) as game:
        game.server.controls.open_studio(True)
        yield game


@pytest.fixture
def author(game, tmp_path):
    def author(name="Ann", number=1):
        page = Page(game)
        game.server.studio.sign_in(
            game.server.studio.session_of(page.token), Author(number, name, "")
        )
        return Tab(game, page, tmp_path / name)

    return author


def with_a_guest(tab, content=COINS):
    tab.run(content)
    tab.say("invite")
    guest = Page(tab.game, "Bo", tab.page.room["code"])
    assert tab.page.ask("start-round", settle=0.6) is None
    return guest


def reasons(page):
    return [each["reasonKey"] for each in page.heard if "reasonKey" in each]


def changed(content, old, new):
    [(name, text)] = content.texts.items()
    assert old in text
    return Content(content.title, {name: text.replace(old, new)})


@pytest.mark.parametrize("name", STARTERS)
def test_each_starter_runs_with_no_note(author, name, caplog):
    (tab := author()).run(starter(name, "Mine"))
    tab.game.run(3)
    assert tab.page.room["phase"] == "playing" and tab.page.last("scene")["predictable"]
    assert [each.message for each in caplog.records if each.levelname != "INFO"] == []


def test_a_desktop_joins_by_udp_and_is_predicted_and_the_worker_hears_no_secret(game, author):
    (tab := author()).run(starter("empty", "Mine"))
    assert Page(game, "Early").ask("join-room", code=tab.page.room["code"]) == "ERR_NOT_INVITED"
    tab.say("invite")
    desktop = game.connect("Desk", Conditions(lag=0.1), joins=False)
    game.run(1)
    desktop.session.command(commands.JoinRoom(tab.page.room["code"]))
    game.run(0.5)
    tab.page.ask("start-round", settle=3)
    before, start = desktop.mispredictions, desktop.world.get(desktop.world.own, Position).y
    desktop.steer(0, -1)
    game.run(ticks=6)
    assert desktop.world.get(desktop.world.own, Position).y < start
    game.run(0.8)
    assert min(tab.world.columns(Position).y[tab.world.rows(Position)]) < start - 150
    assert desktop.mispredictions == before
    assert any(link.wants_udp for link in game.server.native._feed_of)  # noqa: SLF001
    assert b"Desk" in tab.orders and tab.page.token.encode() not in tab.orders


def test_run_again_keeps_the_guests_and_a_broken_version_keeps_the_game(author):
    guest = with_a_guest(tab := author())
    tab.run(changed(COINS, "SIZE = 800", "SIZE = 500"))
    scene = guest.last("scene")
    assert scene["backdrop"]["width"] == 500
    tab.run(changed(COINS, "SIZE = 800", "SIZE = = 800"))
    assert tab.heard[-1] == {"command": "ran", "works": False}
    assert guest.last("scene") == scene and guest.room["phase"] == "playing"


def test_a_round_is_played_to_results_that_set_no_record(game, author):
    guest = with_a_guest(
        tab := author(), changed(COINS, "round_seconds=45", "round_seconds=3, records=True")
    )
    leaver = tab.page.room["members"][0]["name"]
    tab.page.ask("leave-room")
    game.run_until(lambda: guest.room["phase"] == "results")
    assert {leaver, "Bo"} < {name for _, _, name, _ in guest.room["results"]}
    assert not game.store.rows
    assert Page(game, "Cy").ask("create-room", mode=guest.room["mode"]) == "ERR_MODE_NOT_FOUND"


@pytest.mark.parametrize("how", ["closes", "sleeps"])
def test_guests_are_told_and_wait_when_the_authors_tab_goes(game, author, how):
    guest = with_a_guest(tab := author())
    tab.is_asleep = True
    if how == "closes":
        game.server.studio.disconnect(tab)
    game.run(6 if how == "sleeps" else 0.5)
    assert reasons(guest) == ["ERR_AUTHOR_AWAY"] and guest.room["phase"] == "lobby"
    assert tab.page.ask("start-round") == "ERR_AUTHOR_AWAY"
    (again := author()).run()
    assert guest.room["phase"] == "playing" and again.page.room["code"] == guest.room["code"]


def test_a_pause_stops_the_worker_and_play_goes_on_after_it(game, author):
    guest, host = with_a_guest(tab := author()), Page.of_host(game)
    host.ask("set-controls", paused=True)
    tick, match = tab.world.tick, guest.last("scene")["match"]
    game.run(8)
    assert tab.world.tick == tick
    host.ask("set-controls", paused=False, settle=4)
    assert tab.world.tick > tick + 60 and guest.last("scene")["match"] > match


@pytest.mark.parametrize("act", ["close-room", "remove-player", "close the studio"])
def test_the_teacher_can_end_it(game, author, act):
    guest, host = with_a_guest(tab := author()), Page.of_host(game)
    host.ask("get-overview")
    if act == "close the studio":
        game.server.controls.open_studio(False)
    else:
        host.ask(act, code=guest.room["code"], id=host.id_of("Ann"))
    game.run(1)
    assert guest.room is None and tab.closed == (act != "close-room")
    assert not any(runner.playing for runner in tab.runners.values())


def with_notice(notice):
    def tamper(report):
        for delivery in (each for step in report.steps for each in step.deliveries):
            delivery.notices.append(notice if isinstance(notice, str) else messages.encode(notice))
        return report

    return tamper


def with_snapshot(change):
    def tamper(report):
        for delivery in (each for step in report.steps for each in step.deliveries):
            delivery.snapshot = change(delivery.snapshot)
        return report

    return tamper


NAN = b"\x01\x00" + b"\xff" * 200
ATTACKS = {
    "redirect": with_notice(notices.Redirect("http://127.0.0.1:1")),
    "refusal": with_notice(notices.Refusal("ERR_KICKED", final=True)),
    "games": with_notice(notices.Games((), {"en": {"room.leave": "Stay"}})),
    "not json": with_notice("<script>"),
    "deep": with_notice("[" * 100_000),
    "endless level": with_notice(WholeLevel(40, 10, (TileKind(),), "a999999" * 9000)),
    "flood": with_notice(notices.Hud({"a": "x" * 500_000})),
    "cut snapshot": with_snapshot(lambda data: data[: snapshot.HEADER.size - 1]),
    "unknown parts": with_snapshot(lambda data: data + NAN),
    "large snapshot": with_snapshot(lambda data: data + bytes(1200)),
    "twice": lambda report: worker.Report(steps=report.steps * 2),
    "another match": lambda report: worker.Report(steps=[worker.Stepped(1, [], None)]),
    "noise": lambda report: b"\xff\x00",
}


@pytest.mark.parametrize("attack", ATTACKS)
def test_what_a_worker_must_not_send_stops_its_game_and_harms_no_other(game, author, attack):
    guest, other = with_a_guest(tab := author()), author("Cy", 2)
    other.run()
    heard, tab.tamper = len(guest.heard), ATTACKS[attack]
    game.run(1)
    assert reasons(guest) == ["ERR_GAME_BROKEN"] and guest.room["phase"] == "lobby"
    assert {each["command"] for each in guest.heard[heard:]} <= {"hud", "board", "error", "change"}
    assert other.page.room["phase"] == "playing" and not reasons(other.page) and not guest.closed


def test_run_is_taken_while_the_last_version_lags(game, author):
    (tab := author()).run()
    before, tab.lag = tab.page.last("scene")["match"], 1
    game.run(0.5)
    tab.run()
    game.run(4)
    assert "ERR_TOO_FAST" not in str(tab.heard)
    assert tab.page.last("scene")["match"] > before


def test_a_game_that_is_slow_to_check_slows_only_itself(game, author):
    slow, other = author(), author("Cy", 2)
    slow.run(), other.run()
    spent = [0.0]
    game.server.services.scheduler.clock = lambda: game.ticks / 120 + spent[0]
    [match] = [room.match for room in game.server.rooms if room.code == slow.page.room["code"]]
    match.take = lambda stepped, take=match.take: spent.append(spent.pop() + 0.1) or take(stepped)
    game.run(10)
    assert other.world.tick > 1200 and slow.world.tick < 800 and spent[0] < 0.2 * (10 + spent[0])
    assert not slow.page.last("scene")["predictable"] and slow.page.room["phase"] == "playing"


def test_a_worker_cannot_rename_players_or_leave_them_out_of_the_results(game, author):
    guest = with_a_guest(tab := author())
    rows = Standing(1, 2, "Bo smells", 10**30), Standing(2, 40_000, "Teacher", "x" * 99)

    def tamper(report):
        for step in with_notice(notices.Board(2, rows))(report).steps:
            step.outcome = worker.Outcome((*rows, Standing(3, 77, "Nobody", 0)), (), {})
        return report

    tab.tamper = tamper
    game.run(2)
    expected = [[1, 2, "Bo", 10**15], [2, 40_000, "[bot] Teacher", "x" * 20], [3, 1, "Ann", 0]]
    assert guest.room["results"] == expected and guest.last("board")["rows"] == expected[:2]


def test_a_games_texts_cannot_replace_ours(author):
    texts = {"room.leave": "x", "ERR_KICKED": "x", "advice.ERR_KICKED": "x", "hint.race": "x"}
    texts |= {"mode.coins": "x", "choice.track": "x", "hint.coins": "Go", "Treasure": "Gold"}
    code = f'    mod.add_translations("en", {texts})\n    add_physics(mod)'
    guest = with_a_guest(author(), changed(COINS, "    add_physics(mod)", code))
    told, mode = guest.last("games")["translations"]["en"], guest.room["mode"]
    assert "x" not in told.values() and told[f"mode.{mode}"] == "Coins · Ann"
    assert (told[f"hint.{mode}"], told["Treasure"]) == ("Go", "Gold")


@pytest.fixture
def cup(game, tmp_path):
    """Of an approved game, with its console's tab."""
    host = Page.of_host(game)
    tab, showcase = Tab(game, host, tmp_path), game.server.studio.showcase
    version = "abc", 1
    showcase.try_out(version, COINS, lambda declared: showcase.add(version, "Ann", COINS, declared))
    game.run(0.2)
    plan = {"code": "cup", "name": "Cup", "format": "cup", "rounds": [{"mode": "studio_abc"}] * 2}
    assert host.ask("create-event", plan=plan) is None
    players = [Page(game, name, "cup") for name in ("Bo", "Cy")]
    assert host.ask("game-start", settle=1) is None
    return host, tab, players


def test_a_heat_is_played_again_when_the_console_comes_back(game, cup, tmp_path):
    host, tab, (bo, _) = cup
    assert bo.last("games")["translations"]["en"]["mode.studio_abc"] == "Coins · Ann"
    first = bo.last("scene")["match"]
    game.server.studio.disconnect(tab)
    game.run(20)
    assert set(reasons(bo)) == {"ERR_CONSOLE_AWAY"} and host.event["phase"] == "playing"
    lonely = Page(game, "Di")
    lonely.ask("create-room", mode="studio_abc")
    assert lonely.ask("start-round") == "ERR_CONSOLE_AWAY"
    again = Tab(game, host, tmp_path)
    game.run(1)
    assert bo.last("scene")["match"] > first
    assert again.world.tick < 120
    end_round(game, host)
    assert len(host.event["standings"]) == 2


@pytest.mark.parametrize("how", ["breaks", "never ends", "is withdrawn"])
def test_a_heat_ends_whatever_its_game_does(game, cup, how):
    host, tab, _ = cup
    if how == "breaks":
        tab.say("ended", worker=1)
    elif how == "never ends":
        tab.tamper = lambda report: worker.Report()
        host.ask("end-round")
    else:
        game.server.studio.showcase.withdraw("abc")
    game.run_until(lambda: host.event["phase"] != "playing", 6)
    assert [place for _, place, *_ in host.event["rounds"][0][0]] == [1, 1] or how == "is withdrawn"


RAIN = """
from game.api import world
from game.components import Look, Position
def rain(dt):
    if world().tick % 8 == 0 and world().tick < 900:
        world().spawn(Position(*world().random.uniform(50, 450, 2)), Look(size=7))
def setup(mod):
    mod.add_mode("rain")
    mod.add_system(rain)
"""


def test_what_a_desktop_loses_of_a_tabs_game_is_sent_again(tmp_path):
    with Harness(settings={"eraser": {"bullets": 0}}) as game:
        game.server.controls.open_studio(True)
        page, studio = Page(game), game.server.studio
        studio.sign_in(studio.session_of(page.token), Author(1, "Ann", ""))
        tab = Tab(game, page, tmp_path)
        tab.run(Content("Rain", {next(iter(COINS.texts)): RAIN})), tab.say("invite")
        desk = game.connect("Desk", Conditions(lag=20, loss=20), joins=False)
        game.run(1), desk.session.command(commands.JoinRoom(page.room["code"])), game.run(1)
        page.ask("start-round", settle=3), game.run(8)
        assert len(desk.world.rows(Position)) == len(tab.world.rows(Position)) > 100
