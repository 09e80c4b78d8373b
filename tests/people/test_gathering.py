import pytest
from support.boomcar import club, cup
from support.events import Page, end_round, room_by
from support.games import connect

PAINT = ("paint", 1, 100)
DEFAULT = "pipeline-of-richer-pay"


@pytest.fixture
def game(tmp_path):
    with club(tmp_path, PAINT, PAINT, max_players=3) as game:
        yield game


def gather(host):
    assert host.ask("gather", code="club") is None
    report = host.last("gathered")
    return report["came"], report["asleep"], report["missed"]


def test_it_takes_people_from_rooms_and_the_arena_while_there_is_space(game):
    host, (ann, code), nameless = Page.of_host(game), room_by(game, "Ann"), Page(game)
    Page(game, "Ann", "arena"), Page(game, "Cy"), (last := Page(game, "Di", "arena"))
    connect(game, "Classic", classic=True)
    host.ask("lock-event", locked=True)
    host.ask("set-controls", projector=code)
    missed = {"ERR_OVER_CLIENT_AMOUNT": ["Di"], "ERR_CANNOT_MOVE": ["Classic"]}
    assert gather(host) == (["Ann", "Ann 2", "Cy"], [], missed)
    assert (host.entrants, ann.room, last.room["code"]) == (["Ann", "Ann 2", "Cy"], None, "ARENA")
    assert nameless.place["host"] == host.place["host"] == {"gathering": "club"}


@pytest.mark.parametrize("seconds", [1, 300])
def test_sleepers_come_when_they_wake(game, seconds):
    host, early = Page.of_host(game), Page(game, "Early", DEFAULT)
    early.vanish()
    game.run(70)
    ann, _ = room_by(game, "Ann")
    ann.vanish()
    assert gather(host) == ([], ["Ann", "Early"], {})
    game.run(seconds)
    assert [each.again().event["plan"]["code"] for each in (ann, early)] == ["club"] * 2
    assert host.entrants == ["Ann", "Early"]


def test_it_leaves_another_events_locked_lobby_alone(game):
    host, ann = Page.of_host(game), Page(game, "Ann", DEFAULT)
    host.ask("lock-event", code=DEFAULT, locked=True)
    assert gather(host) == ([], [], {"ERR_IN_ANOTHER_EVENT": ["Ann"]})
    assert ann.event["plan"]["code"] == DEFAULT


def test_it_breaks_up_no_game_to_make_onlookers(game):
    host, _ = Page.of_host(game), Page(game, "In", "club")
    host.ask("game-start")
    ann, code = room_by(game, "Ann")
    assert gather(host) == ([], [], {"ERR_GAME_HAS_STARTED": ["Ann"]})
    assert ann.room["code"] == code


def test_it_gives_a_leavers_points_to_no_namesake(tmp_path):
    with cup(tmp_path, PAINT, PAINT) as game:
        host, ann, _ = Page.of_host(game), Page(game, "Ann", "club"), Page(game, "Bo", "club")
        host.ask("game-start")
        ann.paint([1])
        end_round(game, host)
        ann.ask("leave")
        other, _ = room_by(game, "Ann")
        gather(host)
        assert (other.place["entrant"], other.place["name"]) == (3, "Ann 2")


def test_a_sleeper_is_promised_no_place_that_is_not_there(game):
    host, sleeper = Page.of_host(game), Page(game, "Ann", "arena")
    sleeper.vanish()
    for name in "Bo", "Cy", "Di":
        Page(game, name, "arena")
    assert gather(host) == (["Bo", "Cy", "Di"], [], {"ERR_OVER_CLIENT_AMOUNT": ["Ann"]})
