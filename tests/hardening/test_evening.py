"""Seeded evenings keep every promise, send every command, and catch faults that are put back."""

from typing import get_args

import pytest
from evening import BOOM_CAR, Evening

from netcode.legacy import ballgame, boomcar
from netcode.protocol import commands
from server.commands.tournaments import TournamentCommands
from server.gateways.native.places import Places
from server.people.admission import Admission
from server.rooms.room import Room
from server.tournaments.heats import Heats
from server.tournaments.past import PastEvents
from server.tournaments.results import Results

FEWEST_SEEDS, SEEDS = 6, range(15)


def tags_of(union):
    return {kind.__struct_config__.tag for kind in get_args(union)}


def test_evenings_keep_every_promise_and_leave_no_command_out():
    assert set(BOOM_CAR) == tags_of(boomcar.Shared)
    missing = {
        *tags_of(commands.Command),
        *(f"boom car {each}" for each in (*BOOM_CAR, *boomcar.QUESTIONS, *boomcar.CAR_COMMANDS)),
        *(f"ball game {each}" for each in tags_of(ballgame.Request)),
        "classic restart",
        "classic full",
    }
    for seed in SEEDS:
        if missing or seed < FEWEST_SEEDS:
            missing -= Evening(seed).play().accepted
    assert not missing


def redo_erases_the_round(begin):
    def erasing(results, attempt):
        if results.latest and results.latest.round == attempt.round:
            results.latest.results.clear()
        begin(results, attempt)

    return erasing


def whole_place_each_time(tell):
    def resending(places, connection):
        connection.place = None
        tell(places, connection)

    return resending


def heats_are_stored_with_the_last(decided):
    def forgetful(heats, heat):
        with pytest.MonkeyPatch.context() as patch:
            if len(heats) > 1:
                patch.setattr("server.tournaments.tournament.Tournament.save", lambda _: None)
            decided(heats, heat)

    return forgetful


def lock_flips(manage):
    def flipping(handlers, tournament, command):
        if isinstance(command, commands.LockEvent):
            command = commands.LockEvent(not tournament.saved.locked)
        return manage(handlers, tournament, command)

    return flipping


def anyone_follows(_):
    return lambda handlers, session, code: handlers._tournaments.find(code)  # noqa: SLF001


FAULTS = {
    "close deletes": (PastEvents, "add", lambda _: lambda *_: None, "gone from the disk"),
    "redo erases": (Results, "begin", redo_erases_the_round, "gone from the disk"),
    "a crash loses heats": (
        Heats,
        "_decided",
        heats_are_stored_with_the_last,
        "gone from the disk|: stored",
    ),
    "undo has no seat": (Room, "_keeps", lambda _: lambda *_: False, "Undo"),
    "lock flips": (TournamentCommands, "_manage_roster", lock_flips, "twice is not once"),
    "anyone may follow": (
        TournamentCommands,
        "_event_to_follow",
        anyone_follows,
        "stranger has read",
    ),
    "password for all": (
        Admission,
        "knows_password",
        lambda _: lambda *_: True,
        "secret has leaked",
    ),
    "all is sent again": (Places, "tell", whole_place_each_time, "sent whole again"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_that_is_put_back_is_caught(fault, monkeypatch):
    owner, name, spoil, complaint = FAULTS[fault]
    monkeypatch.setattr(owner, name, spoil(getattr(owner, name)))
    with pytest.raises(AssertionError, match=complaint):
        for seed in SEEDS:
            Evening(seed).play()
