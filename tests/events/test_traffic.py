"""Outside of snapshots a client is sent changes only, and within its budget."""

import json
import subprocess

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.boomcar import Driver, club, cup
from support.events import Page, play_round
from support.games import ask, guest
from support.programs import ROOT, need

from netcode.protocol import commands
from netcode.protocol.patches import applied, difference
from server.storage.records import Owner
from server.testing.harness import Harness
from server.transport.limits import DOWNLOADS, NEWS

RELAY = ("relay", 4, 100)
DOCUMENTS = st.recursive(
    st.none() | st.integers(0, 3) | st.just("a long text, so that small changes are worth it" * 3),
    lambda inner: st.lists(inner) | st.dictionaries(st.text("ab/~", max_size=2), inner),
).map(lambda value: {"place": value})


def cup_of(game, count):
    host = Page.of_host(game)
    return host, [Page(game, f"Player {n}", "club", settle=0.02) for n in range(count)]


def sent_during(pages, action):
    before = [page.received for page in pages]
    action()
    return [page.received - earlier for page, earlier in zip(pages, before, strict=True)]


@given(DOCUMENTS, DOCUMENTS)
def test_a_patch_turns_one_document_into_the_other(old, new):
    untouched = json.dumps(old)
    assert applied(old, difference(old, new)) == new
    assert json.dumps(old) == untouched


def test_the_browser_applies_a_patch_alike():
    people = [{"id": n, "name": f"A long name, number {n}"} for n in range(20)]
    old = {"a/b": 1, "gone": 2, "fewer": people, "more": people, "same": [people[0]]}
    new = {"a/b": 3, "~": 4, "fewer": people[:3] + people[5:], "same": [{"id": 0}]}
    new["more"] = [people[0], {"id": 99}, *people[1:]]
    patch = msgspec.json.encode(difference(old, new)).decode()
    assert len(patch) < 400
    script = f"""import {{ applied }} from "./assets/web/net/patches.js";
        console.log(JSON.stringify(applied({json.dumps(old)}, {patch})))"""
    command = [need("node"), "--input-type=module", "--eval", script]
    assert json.loads(subprocess.check_output(command, cwd=ROOT)) == new


def test_filling_an_event_with_200_pages_takes_under_5_mb(tmp_path):
    with club(tmp_path, RELAY, max_players=200) as game:
        pages = [Page(game, f"Player {n}", "club", settle=0.15) for n in range(200)]
        game.run(2)
        assert len(pages[0].event["entrants"]) == 200
        assert sum(page.received for page in pages) < 5e6


def test_one_who_keeps_leaving_and_joining_floods_nobody_and_not_themselves(tmp_path):
    with cup(tmp_path, *[RELAY] * 3, max_players=61) as game:
        host, pages = cup_of(game, 60)
        program, desktop = Driver(game, "Program", "club"), guest(game)
        ask(game, desktop, commands.FollowEvent(code="club"))
        play_round(game, host)
        game.run(3)

        def flap():
            for _ in range(50):
                pages[0].ask("leave-room", settle=0.1)
                pages[0].ask("join-room", code="club", settle=0.1)

        flapper, *others, driver = sent_during([*pages, program], flap)
        assert max(others) < 10 * 2000
        assert max(flapper, driver) < 10 * NEWS.per_second + NEWS.burst + 10_000
        game.run(2)
        assert pages[0].event == pages[1].event
        assert desktop.session.place.event == game.server.tournaments.get("club").view()


def test_the_ninth_round_costs_no_more_than_the_second(tmp_path):
    with cup(tmp_path, *[RELAY] * 10) as game:
        host, pages = cup_of(game, 60)
        costs = [sum(sent_during(pages, lambda: play_round(game, host))) for _ in range(9)]
        assert costs[8] < 1.1 * costs[1] < 1.3 * costs[0]


@pytest.mark.parametrize("question", ["get-scene", "get-records"])
def test_asking_again_and_again_stays_within_the_budget(question):
    with Harness(mode="race") as game:
        for number in range(1000):
            owner = Owner(f"key {number}", f"Driver {number}")
            game.server.services.records.scores.add_time("race/track=meadow", owner, 1, 30)
        page = Page(game, "Ann", "arena")
        (sent,) = sent_during([page], lambda: [page.ask(question, settle=0.1) for _ in range(100)])
        assert 100_000 < sent < 10 * DOWNLOADS.per_second + DOWNLOADS.burst + 70_000
