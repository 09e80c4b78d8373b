import pytest
from support.boomcar import DEFAULT_CODE, Driver, admin_of, club

from server.host.password import TRIES, TRY_SECONDS
from server.testing.harness import Harness

RELAY = ("relay", 2, 10), ("relay", 1, 10)


def names(members):
    return [member["nickname"] for member in members]


@pytest.mark.slow
def test_sixty_clients_race_through_the_default_event_to_a_podium():
    with Harness(settings={"eraser": {"bullets": 0}, "race": {"laps": 1}}) as game:
        drivers = [Driver(game, f"車手{number}", DEFAULT_CODE) for number in range(60)]
        assert Driver(game).ask("join-event", code=DEFAULT_CODE) == "ERR_OVER_CLIENT_AMOUNT"
        admin, event = admin_of(game), game.server.tournaments.find(None)
        for command, sizes in (
            ("game-start", [15] * 4),
            ("game-rise", [16] * 2),
            ("game-rise", [16]),
        ):
            assert admin.ask(command) is None
            assert [len(group) for group in event.view().rounds[-1]] == sizes
            drivers = [driver for driver in drivers if not driver.closed]
            assert len(drivers) == sum(sizes)
            grid = drivers[0].syncs(command)[-1]["members"]
            assert [member["rank"] for member in grid] == list(range(sizes[0]))
            while event.phase == "playing":
                for driver in drivers:
                    driver.congested = True  # spares the test the others' chatter
                    driver.ask("car-straight")
                    turn = driver.answer.get("turn", 0)
                    driver.ask("car-left" if turn < -0.2 else "car-left-cancel")
                    driver.ask("car-right" if turn > 0.2 else "car-right-cancel")
                game.run(0.125)
            ranking = drivers[0].syncs("game-ranking")[-1]["members"]
            assert [member["rise"] for member in ranking] == [True] * 8 + [False] * (sizes[0] - 8)
        standings = event.view().standings
        assert len({row.id for row in standings}) == 60
        assert [row.place for row in standings[:3]] == [1, 2, 3]
        assert all(":" in row.score for row in standings)
        assert names(ranking[:3]) == [row.name for row in standings[:3]]
        assert admin.ask("game-rise") == "ERR_EVENT_IS_OVER"


def test_joining_naming_and_counting(tmp_path):
    with club(tmp_path, *RELAY) as game:
        ann, bo = Driver(game, "Ann"), Driver(game)
        assert ann.ask("join-event", code="nope") == ann.ask("join-event") == "ERR_EVENT_NOT_FOUND"
        assert bo.ask("set-nickname", nickname="ann") == "ERR_DUPLICATED_NICKNAME"
        for driver in (ann, bo):
            assert driver.ask("join-event", code=" CLUB ") is None
        assert names(ann.syncs("join-event")[-1]["members"]) == ["Ann", "Player"]
        for bad in ("", " ", "x" * 500, 7, None):
            assert bo.ask("set-nickname", nickname=bad) == "ERR_NICKNAME_NOT_VALID"
        assert bo.ask("set-nickname", nickname="ANN") == "ERR_DUPLICATED_NICKNAME"
        bo.ask("set-nickname", nickname="Bo", player_id=ann.id)
        expected = {"nickname": "Bo", "player_id": bo.id, "playerId": bo.id, "rank": 0}
        assert ann.syncs("set-nickname")[-1]["members"][1] == expected
        for question in ("get-users", "get-members"):
            ann.ask(question)
            assert names(ann.answer["members"]) == ["Ann", "Bo"]
        bo.leave()
        assert [each["clientAmount"] for each in ann.syncs("alert-client-amount")] == [1, 2, 1]
        assert ann.ask("fly") == "ERR_BAD_MESSAGE"


def test_an_event_does_not_open_before_its_time(tmp_path):
    with club(tmp_path, *RELAY, starts_at="2999-06-06T19:00:00+08:00") as game:
        assert Driver(game).ask("join-event", code="club") == "ERR_EVENT_HAVE_NOT_START_YET"


def test_only_an_admin_starts_and_takes_no_place(tmp_path):
    with club(tmp_path, *RELAY) as game:
        ann, admin = Driver(game, "Ann", "club"), Driver(game, "Teacher", "club")
        assert ann.ask("game-start") == ann.ask("game-rise") == "ERR_PERMISSION_DENY"
        admin.ask("set-admin", password=game.password)
        assert admin.ask("game-start", code="club") is None
        assert names(ann.syncs("game-start")[0]["members"]) == ["Ann"]
        assert admin.ask("game-start") == "ERR_GAME_HAS_STARTED"
        assert admin.ask("game-rise") == "ERR_PREVIOUS_GAME_HAVE_NOT_END"


def test_guessing_the_password_is_limited_and_not_logged(caplog):
    with Harness() as game:
        for _ in range(TRIES):
            assert Driver(game).ask("set-admin", password="hunter2") == "ERR_PERMISSION_DENY"
        assert Driver(game).ask("set-admin", password=game.password) == "ERR_PERMISSION_DENY"
        assert Driver(game, address="127.0.0.2").ask("set-admin", password=game.password) is None
        game.run(TRY_SECONDS)
        admin_of(game)
        assert "hunter2" not in caplog.text


def test_a_relay_passes_messages_within_the_group_and_ranks_by_game_end(tmp_path):
    with club(tmp_path, *RELAY) as game:
        drivers = {driver.id: driver for driver in (Driver(game, n, "club") for n in "ABCD")}
        admin = admin_of(game)
        admin.ask("game-start")
        start = next(iter(drivers.values())).syncs("game-start")[0]
        first, second = (drivers.pop(member["playerId"]) for member in start["members"])
        figures = {"position": {"x": 1, "y": 2.5, "z": -3}, "speed": 4, "lap": 1}
        second.ask("car-left", player_id="forged", **figures)
        own = {"player_id": second.id, "playerId": second.id}
        assert first.syncs("car-left") == [{"command": "car-left", **own, **figures}]
        assert not any(each.syncs("car-left") for each in (second, *drivers.values()))
        second.ask("game-end", rank=9)
        first.ask("game-end", rank=1)
        game.run(2)
        ranking = first.syncs("game-ranking")[0]["members"]
        assert [(m["playerId"], m["rank"], m["rise"]) for m in ranking] == [
            (second.id, 1, True),
            (first.id, 2, False),
        ]
        assert admin.ask("game-rise") == "ERR_PREVIOUS_GAME_HAVE_NOT_END"
        game.run(10)
        assert admin.ask("game-rise") is None
        assert (first.closed, second.closed) == (True, False)
        assert len(second.syncs("game-rise")[0]["members"]) == 3, "the other two tied at the cut"


def test_in_a_race_the_server_decides(tmp_path):
    with club(tmp_path, ("race", 1, 6), settings={"race": {"countdown_seconds": 0}}) as game:
        drivers = {driver.id: driver for driver in (Driver(game, n, "club") for n in "ABCD")}
        admin_of(game).ask("game-start")
        grid = next(iter(drivers.values())).syncs("game-start")[0]["members"]
        pole, liar, _, last = (drivers[member["playerId"]] for member in grid)
        liar.ask("game-end", rank=1)
        last.ask("car-straight", position={"x": 0, "y": 0, "z": 0}, speed=9999, lap=2)
        [told] = pole.syncs("car-straight")
        assert (told["playerId"], told["speed"], told["lap"]) == (last.id, 0, 1)
        assert told["position"]["x"] > 0
        game.run_until(lambda: pole.syncs("game-ranking"))
        assert {each["playerId"] for each in liar.syncs("car-collision")} == {pole.id, last.id}
        assert any(each["playerId"] == last.id for each in liar.syncs("car-ranking"))
        assert [each["playerId"] for each in pole.syncs("game-end")] == [liar.id]
        assert liar.id not in [m["playerId"] for m in pole.syncs("game-ranking")[0]["members"][:2]]


@pytest.mark.parametrize("message", [None, 5, "x", [], {}, {"data": 1}, {"data": {"command": {}}}])
def test_nonsense_gets_an_error(message):
    with Harness() as game:
        game.server.boom_car.receive(driver := Driver(game), message)
        assert driver.heard == [{"type": "error", "data": {"reasonKey": "ERR_BAD_MESSAGE"}}]


@pytest.mark.parametrize("url", ["http://localhost:3000", "wss://example.org/", "http://localhost"])
def test_the_servers_url_in_the_place_of_a_code_is_the_default_event(url):
    with Harness() as game:
        Driver(game, "Ann", url)
        assert [each.name for each in game.server.tournaments.get(DEFAULT_CODE).roster] == ["Ann"]
