import pytest
from support.events import Page
from support.native import NativePlayer

from server.testing.harness import Harness
from server.transport.limits import HOST_PLACES
from server.transport.ports import Caller

LOCAL = Caller("127.0.0.1")


def log_in(game, **how):
    return Page(game, **how).ask("set-admin", password=game.password)


def test_nobody_else_can_use_up_the_hosts_tries():
    with Harness() as game:
        host_pass = Page.of_host(game).overview["hostPass"]
        for number in range(20):
            page = Page(game, caller=Caller(f"10.0.0.{number}"))
            for _ in range(5):
                page.ask("set-admin", password="guess")
        assert log_in(game, caller=Caller("10.0.1.1")) == "ERR_PERMISSION_DENY"
        assert log_in(game, hostPass=host_pass + "0") == "ERR_PERMISSION_DENY"
        assert log_in(game, caller=Caller("10.0.1.1", is_another_site=True)) is None
        assert log_in(game, caller=LOCAL) == "ERR_PERMISSION_DENY"
        assert log_in(game, hostPass=host_pass) is None


def test_idle_players_cannot_take_the_hosts_places_which_are_not_for_playing():
    with Harness(settings={"max_players": 2}) as game:
        host_pass = (first := Page.of_host(game)).overview["hostPass"]
        first.ask("leave")
        idle = [Page(game, name, "arena") for name in "AB"]
        assert Page(game).refusal == Page(game, caller=LOCAL).refusal == "ERR_OVER_CLIENT_AMOUNT"
        own = [Page(game, hostPass=host_pass) for _ in range(HOST_PLACES)]
        assert log_in(game, hostPass=host_pass) is None
        assert own[-1].ask("create-room", mode="race", nickname="C") == "ERR_OVER_CLIENT_AMOUNT"
        idle[0].ask("leave")
        assert own[-1].ask("create-room", mode="race", nickname="C") is None


@pytest.mark.parametrize("origin", ["http://other.example", "null"])
def test_another_sites_page_on_the_hosts_machine_has_tries_of_its_own(start_server, origin):
    server = start_server()
    with NativePlayer(server, origin=origin) as other:
        for _ in range(6):
            other.say("set-admin", password="guess")
        other.hear("error", lambda error: "wait" in error["details"])
    with NativePlayer(server, origin=server.url) as console:
        console.say("set-admin", password=server.password)
        assert console.hear("place", lambda place: place["admin"])
