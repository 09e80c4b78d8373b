"""Only the host, or someone who could join, sees names; and only a host is told a new password."""

import pytest
from support.boomcar import Driver, admin_of, club
from support.events import Page, end_round, room_by

from server.transport.limits import WRONG_GUESSES
from server.transport.ports import Caller

HALL, OUTSIDE = Caller("10.0.0.1"), Caller("10.9.9.9")


@pytest.fixture
def game(tmp_path):
    with club(tmp_path, ("paint", 1, 100), ("paint", 1, 100)) as game:
        yield game


@pytest.fixture
def host(game):
    host = Page(game, caller=Caller("127.0.0.1"))
    host.ask("set-admin", password=game.password)
    host.ask("follow-event")
    return host


def test_a_screen_needs_the_hosts_pass_or_else_the_code_and_the_password(game, host):
    Page(game, "Ann", "club")
    host.ask("set-controls", projector=(code := room_by(game, "Bo")[1]))
    stranger, screen = Page(game), Page(game)
    assert stranger.ask("follow-event") == "ERR_CODE_NEEDED"
    assert screen.ask("follow-event", code="club") is None and screen.entrants == ["Ann"]
    host.ask("set-controls", joinPassword="fox", announcement="Well done, Ann")
    assert screen.event is None
    assert stranger.ask("follow-event", code="club") == "ERR_PASSWORD_NEEDED"
    assert stranger.ask("watch-room", code=code) == "ERR_PERMISSION_DENY"
    assert stranger.ask("set-nickname", nickname="Ann") is None
    stranger.heard.pop()  # which gave it its own name back
    assert not any(map(stranger.has_heard, ("Ann", "Bo", "club", code)))
    screen.ask("give-password", password="fox")
    assert screen.ask("follow-event", code="club") is None
    projector = Page(game, hostPass=host.overview["hostPass"])
    assert projector.ask("follow-event") is None and projector.entrants == ["Ann"]


def test_boom_car_tells_the_members_to_members_and_the_host(game, host):
    member, stranger = Driver(game, "Ann", "club"), Driver(game)
    for driver, count in (stranger, 0), (member, 1), (admin_of(game), 1):
        assert driver.ask("get-users") is None
        assert len(driver.answer["members"]) == count


def test_removed_names_go_to_whoever_can_undo_it_alone(game, host):
    Page(game, "Rude", "club")
    owner, code = room_by(game, "Owner")
    Page(game, "Crude", code)
    host.ask("kick-entrant", id=1), owner.ask("kick", id=2)
    projector = Page(game, hostPass=host.overview["hostPass"])
    projector.ask("follow-event")
    assert [each["name"] for each in host.event["removed"] + owner.room["removed"]] == [
        "Rude",
        "Crude",
    ]
    for page in projector, Page(game, "Ann", "club"), Page(game, "Bo", code):
        assert not page.has_heard("ude")


def test_a_changed_password_goes_to_hosts_alone_and_those_who_are_in_may_stay(game, host):
    stays, removed, left = (Page(game, name, "club") for name in ("Stays", "Removed", "Left"))
    host.ask("game-start")
    end_round(game, host)
    left.ask("leave-room")
    host.ask("set-controls", joinPassword="first")
    host.ask("kick-entrant", id=2)
    for page in removed, left:
        assert page.ask("create-room", mode="race") == "ERR_PASSWORD_NEEDED"
        page.ask("give-password", password="first")
    host.ask("set-controls", joinPassword="badger")
    assert left.ask("join-room", code="club") == "ERR_PASSWORD_NEEDED"
    assert removed.ask("create-room", mode="race") == "ERR_PASSWORD_NEEDED"
    host.ask("finish-event")
    assert stays.ask("create-room", mode="race") is None
    game.crash()
    next_week = stays.again()
    assert next_week.ask("join-room", code="club") == "ERR_PASSWORD_NEEDED"
    assert not any(page.has_heard("badger") for page in (stays, removed, left, next_week))


def guess(game, caller, command, field):
    """A hundred connections try ten times each. Returns them, and how many tries were answered."""
    pages, answered = [Page(game, "Guesser", caller=caller, settle=0) for _ in range(100)], 0
    for turn in range(10):
        for number, page in enumerate(pages):
            refusal = page.ask(command, settle=0, **{field: f"A{turn}A{number}"})
            answered += refusal != "ERR_TOO_FAST"
        game.run(0.5)
    return pages, answered


@pytest.mark.parametrize("command", ["join-room", "join-event", "follow-event", "watch-room"])
def test_wrong_codes_count_by_address_and_the_hall_still_gets_in(game, command):
    _, code = room_by(game, "Ann")
    for caller in OUTSIDE, HALL:
        guessers, answered = guess(game, caller, command, "code")
        assert answered <= WRONG_GUESSES.burst + 5
        assert guessers[0].ask("join-room", code=code) == "ERR_TOO_FAST"
    assert Page(game, "Bo", caller=HALL).ask("join-room", code=code) is None


def test_wrong_passwords_count_by_address_and_the_hall_still_gets_in(game, host):
    host.ask("set-controls", joinPassword="fox")
    for caller in OUTSIDE, HALL:
        guessers, answered = guess(game, caller, "give-password", "password")
        assert answered <= WRONG_GUESSES.burst + 5
        guessers[0].ask("give-password", password="fox")
        assert guessers[0].ask("join-room", code="club") == "ERR_PASSWORD_NEEDED"
    game.run(1)
    for number in range(30):
        pupil = Page(game, f"Pupil {number}", caller=HALL, settle=0)
        pupil.ask("give-password", password="last week's", settle=0)
        pupil.ask("give-password", password="fox", settle=0)
        assert pupil.ask("join-room", code="club", settle=0) is None


def test_a_place_from_before_a_new_password_waits_for_that_password(game, host):
    gone, sleeper = Page(game, "Gone", "club"), Page(game, "Sleeper", "club")
    gone.vanish(), game.run(61)
    host.ask("set-controls", joinPassword="new")
    game.crash()
    gone, sleeper = gone.again(), sleeper.again()
    assert (gone.has_heard("Sleeper"), sleeper.place["entrant"]) == (False, 2)
    assert sleeper.ask("join-room", code="arena") is None
    gone.ask("give-password", password="new"), gone.ask("join-room", code="club")
    assert gone.place["entrant"] == 1
