"""A seeded evening with a rowdy class and an unlucky teacher, checked after every step.

To play one seed after another for an hour: PYTHONPATH=.:tests python tests/hardening/evening.py 60
"""

import contextlib
import itertools
import json
import logging
import random
import sys
import time
from collections import Counter

import evening_checks as checks
from evening_commands import (
    ACTIONS,
    HIDES_RESULTS,
    REMOVALS,
    WEIGHTS,
    hosts_commands,
    players_commands,
)
from garbling import garble
from support.boomcar import Driver
from support.events import Page

from netcode.legacy import boomcar
from netcode.legacy.classic import Login
from netcode.protocol.patches import difference
from server.people.tokens import key_of
from server.refusal import RefusedError
from server.testing.harness import Harness
from server.transport.ports import Caller

PUPILS, STEPS = 7, 600
SETTINGS = {
    "eraser": {"bullets": 0},
    "paint": {"round_seconds": 2},
    "race": {"countdown_seconds": 0},
}
BOOM_CAR = "join-event", "set-nickname", "set-admin", "give-password", "game-start", "game-rise"


class Device(Page):
    def __init__(self, evening, name, earlier=None):
        self.name, self.is_a_stranger = name, not name
        self.passwords = earlier.passwords if earlier else set()  # those that it has been given
        self.since, self.unread = evening.seconds, []
        self.bytes_of, self.count_of = Counter(), Counter()
        caller = earlier.caller if earlier else Caller(f"10.0.0.{evening.chance.randrange(3)}")
        token = earlier.token if earlier and not earlier.is_lost else None
        super().__init__(evening.game, name, caller=caller, settle=0, token=token)
        self.place = self.place or {"room": None, "event": None}
        self.is_lost = False  # so its owner comes back on another, with no token

    def send(self, *texts):
        for text in texts:
            if isinstance(text, str):
                super().send(text)
                self.unread.append(text)
                self.bytes_of[self.heard[-1]["command"]] += len(text)
                self.count_of[self.heard[-1]["command"]] += 1


class Wire:
    """A connection of the original Eraser, or of the Ball Game."""

    congested, site, closed, caller = False, "", False, Caller("10.0.1.1")

    def send(self, *messages):
        pass

    def close(self):
        self.closed = True


class Evening:
    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.accepted, self.log = set(), []
        self.passwords, self.passes, self.tokens = set(), set(), set()
        self._names, self._results, self._may_hide = [], checks.ResultsKept(), False
        self._ports = itertools.count(2000)

    @property
    def server(self):
        return self.game.server

    @property
    def seconds(self):
        return self.game.ticks / 120

    @property
    def join_password(self):
        return self.server.controls.preferences.join_password

    def new_name(self):
        self._names.append(f"Name {len(self._names)}")
        return self._names[-1]

    def borrowed_name(self):
        return self.chance.choice(self._pupils).name

    def an_event(self):
        """Mostly the one that the host has turned to."""
        events = list(self.server.tournaments)
        return self.chance.choice([events[-1]] * 6 + events)

    def a_code(self):
        rooms = [room.code for room in self.server.rooms]
        return self.chance.choice([*rooms, *[self.an_event().plan.code] * 3, "NONE"])

    def people(self):
        """But for the stranger, who would read the name that the host gave it."""
        stranger = key_of(self._stranger.token)
        return [each for each in self.server.services.people if each.key != stranger]

    def play(self, steps=STEPS):
        weights = {
            self._pupil_commands: 36,
            self._host_commands: 26,
            self._time_passes: 12,
            self._class_joins: 1.5,
            self._next_round: 3,
            self._phone_drops: 5,
            self._boom_car: 6,
            self._classic: 3,
            self._ball_game: 2,
            self._stranger_pries: 3,
            self._removal_and_undo: 5,
            self._one_heat_ends: 3,
            self._garbled_command: 1,
            self._pupil_flaps: 0.3,
            self._crash: 0.8,
        }
        with Harness(settings=SETTINGS, seed=self.chance.randrange(1000)) as self.game:
            self._pupils = [Device(self, self.new_name()) for _ in range(PUPILS)]
            self._connect_the_rest()
            for _ in range(steps):
                (step,) = self.chance.choices(list(weights), list(weights.values()))
                self.log.append(step.__name__)
                try:
                    step()
                    self._check()
                except Exception as error:
                    error.add_note("\n".join(["The last steps:", *map(str, self.log[-6:])]))
                    raise
        return self

    def _connect_the_rest(self):
        self._host, self._stranger = Page.of_host(self.game), Device(self, "")
        self.passes.add(self._host.overview["hostPass"])
        self._drivers, self._classics, self._ball_games = [], [], []

    def _send(self, page, command, data):
        """A command that states a goal is sent twice, and the second must change nothing."""
        self.log.append((command, data))
        if page is self._host:
            self._note_hosts(command, data)
        elif command == "give-password":
            page.passwords.add(data["password"])
        if page.ask(command, settle=0, **data) is not None:
            return
        self.accepted.add(command)
        if command not in ACTIONS:
            once = checks.state_of(self.server, self.game.store)
            page.ask(command, settle=0, **data)
            checks.assert_same(
                once, checks.state_of(self.server, self.game.store), "twice is not once"
            )

    def _note_hosts(self, command, data):
        self._may_hide |= command in HIDES_RESULTS | REMOVALS
        if command == "delete-event":
            self._results.deleted_event(data["id"])
        if command == "delete-record":
            self._results.deleted_record(data["board"], data["owner"])
        if data.get("joinPassword"):
            self.passwords.add(data["joinPassword"])

    def _pick(self, commands):
        (name,) = self.chance.choices(list(commands), [WEIGHTS.get(each, 1) for each in commands])
        return name, commands[name]

    def _a_pupil(self):
        """One whose phone was asleep wakes for this."""
        number = self.chance.randrange(PUPILS)
        page = self._pupils[number]
        if page.closed:
            page = Device(self, page.name, page)
            page = self._pupils[number] = page if page.token else Device(self, page.name, page)
            self.accepted.add("hello")
        return page

    def _pupil_commands(self):
        page = self._a_pupil()
        self._send(page, *self._pick(players_commands(self, page)))

    def _host_commands(self):
        self._send(self._host, *self._pick(hosts_commands(self)))

    def _class_joins(self):
        """Most do as the teacher says, so that the evening gets somewhere."""
        code = self.a_code()
        for _ in range(PUPILS):
            page = self._a_pupil()
            self._send(page, "give-password", {"password": self.join_password})
            self._send(page, "join-room", {"code": code, "nickname": page.name})

    def _next_round(self):
        command = "game-rise" if self.an_event().round else "game-start"
        self._send(self._host, command, hosts_commands(self)[command])

    def _garbled_command(self):
        page = self._a_pupil()
        command, data = self._pick(players_commands(self, page))
        page.passwords.add(data.get("password"))
        text = json.dumps({"type": "command", "data": {"command": command, **data}})
        self.server.native.receive(page, garble(text, self.chance))

    def _time_passes(self):
        self.game.run(self.chance.choices([0.3, 2, 6, 62], [30, 30, 5, 1])[0])

    def _phone_drops(self):
        """It reloads at once, sleeps until its next turn, or is swapped for one with no token."""
        page = self._a_pupil()
        page.vanish()
        fate = self.chance.choice(["reload", "sleep", "sleep", "lost"])
        page.is_lost = fate == "lost"
        if fate == "reload":
            self._pupils[self._pupils.index(page)] = Device(self, page.name, page)

    def _pupil_flaps(self):
        page, code = self._a_pupil(), self.an_event().plan.code
        for _ in range(15):
            page.ask("leave-room", settle=0.1)
            page.ask("join-room", code=code, settle=0.1)

    def _one_heat_ends(self):
        heats = [heat for event in self.server.tournaments for heat in event.heats.values()]
        for heat in heats[:1]:
            heat.call_time()
            self.game.run(self.chance.choice([0.1, 2]))

    def _stranger_pries(self):
        """It knows no code and no password."""
        if self._stranger.closed:
            self._stranger = Device(self, "")
        command = self.chance.choice(
            ["follow-event", "watch-room", "get-records", "watch", "list-rooms"]
        )
        if self.chance.random() < 0.3:
            command, data = self._pick(hosts_commands(self))
            if command != "set-admin":
                assert self._stranger.ask(command, settle=0, **data), "a stranger has the controls"
        else:
            self._stranger.ask(
                command, settle=0, **({"code": "NONE"} if command == "watch-room" else {})
            )
        driver = Driver(self.game)
        driver.ask("get-users")
        driver.leave()
        assert "Name" not in json.dumps(driver.heard), "a stranger has read a name"

    def _removal_and_undo(self):
        page = self._a_pupil()
        session = self.server.sessions.of(self.server.services.people.get(key_of(page.token)))
        person, room, event = session.person, session.room, session.tournament
        # What an onlooker watches or claims is not put back, nor is an offer after a reload.
        # Someone who has wished for a colour gets it on their return, if it has come free.
        looks_on = event and not session.seat and (event.heats or not session.entrant)
        is_offered = session.entrant and session.entrant.offered
        wishes = session.seat and session.style not in (None, session.seat.shown_style)
        if person.removed_from or looks_on or is_offered or wishes or not session.joined:
            return
        ways = [(self._host, "remove-player", "restore-player", {"id": person.id})]
        if session.entrant:
            target = {"code": event.plan.code, "id": session.entrant.id}
            ways.append((self._host, "kick-entrant", "restore-entrant", target))
        owner = getattr(room, "owner", None)
        if owner and owner is not session.seat and owner.occupant.is_connected:
            ways.append((owner.occupant.peer.pipe, "kick", "restore", {"id": session.seat.id}))
        actor, remove, undo, target = self.chance.choice(ways)
        self.log.append((remove, target))
        before = checks.state_of(self.server, self.game.store)
        if actor.ask(remove, settle=0, **target) is None and session.is_idle:
            if self.chance.random() < 0.3:
                page.vanish()
                self._pupils[self._pupils.index(page)] = Device(self, page.name, page)
            if actor.ask(undo, settle=0, **target) is None:
                checks.assert_same(before, checks.state_of(self.server, self.game.store), "Undo")

    def _boom_car(self):
        if len(self._drivers) < 3:
            self._drivers.append(Driver(self.game))
        driver = self.chance.choice(self._drivers)
        often = ["join-event", "set-nickname", "give-password", "game-end"] * 4
        command = self.chance.choice(
            [*often, *BOOM_CAR, *boomcar.QUESTIONS, *sorted(boomcar.CAR_COMMANDS), None]
        )
        if command is None:
            driver.close()
        else:
            name = self.chance.choice(["Name A", "Name B", self.borrowed_name()])
            driver.ask(
                command, code=self.an_event().plan.code, nickname=name, password=self.join_password
            )
            self.accepted.add(f"boom car {command}")

    def _classic(self):
        if not self._classics or self.chance.random() < 0.3:
            wire, port = Wire(), next(self._ports)
            with contextlib.suppress(RefusedError):
                self.server.classic.login(
                    Login(self.borrowed_name(), port, False), wire, ("10.0.1.1", port)
                )
                self._classics.append(wire)
        elif line := self.chance.choice([b"restart", b"full", b"full", None]):
            self.server.classic.line(self._classics[0], line)
            self.accepted.add(f"classic {line.decode()}")
        else:
            self._classics[0].close()

    def _ball_game(self):
        if len(self._ball_games) < 2:
            self._ball_games.append(Wire())
            self.server.ball_game.connect(self._ball_games[-1])
        wire, method = (
            self.chance.choice(self._ball_games),
            self.chance.choice(["create", "join", "join", "play", None]),
        )
        if method:
            request = {"method": method, "gameId": self.a_code(), "ballId": 1}
            self.server.ball_game.receive(wire, json.dumps(request))
            self.accepted.add(f"ball game {method}")
        else:
            wire.close()

    def _crash(self):
        self._check()
        # A redo at which no heat had finished is dropped, and the attempt before it is shown again.
        self._may_hide |= any(each.results.attempt_number > 1 for each in self.server.tournaments)
        self.game.crash()
        for page in self._pupils:
            page.closed = True
        self._connect_the_rest()

    def _check(self):
        server = self.server
        gateways = server.boom_car, server.classic, server.ball_game
        for gateway, clients in zip(
            gateways, (self._drivers, self._classics, self._ball_games), strict=True
        ):
            for client in [each for each in clients if each.closed]:
                gateway.disconnect(client)
                clients.remove(client)
        self.game.run(ticks=4)
        self._results.check(server, self.game.store, self._may_hide)
        self._may_hide = False
        checks.check_placement(server)
        self.tokens.update(page.token for page in self._pupils if page.token)
        for page in (*self._pupils, self._stranger):
            checks.check_secrets(self, page, "".join(page.unread))
            checks.check_budget(page, self.seconds - page.since)
            page.unread.clear(), page.heard.clear()
            if not page.closed:
                self._check_place(page)
        self._host.heard.clear()

    def _check_place(self, page):
        """Once its budget allows, the changes that it was sent add up to the truth."""
        session = self.server.sessions.of(self.server.services.people.get(key_of(page.token)))
        truth = self._place_of(session)
        checks.check_removed_are_unseen(self.server, truth)
        until = self.seconds + 2
        while missed := difference(page.place, truth):
            assert self.seconds < until, f"a change was never told: {missed}"
            self.game.run(ticks=1)
            truth = self._place_of(session)

    def _place_of(self, session):
        return checks.as_json(self.server.visibility.place_of(session))


if __name__ == "__main__":
    logging.disable(logging.WARNING)
    until, first = time.monotonic() + 60 * float(sys.argv[1]), int((sys.argv[2:] or [0])[0])
    for seed in itertools.count(first):
        print(f"Seed {seed}", flush=True)
        Evening(seed).play(steps=2000)
        if time.monotonic() > until:
            break
