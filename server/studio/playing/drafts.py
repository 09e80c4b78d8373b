"""Run and Invite: each author's own room, which plays what is in their editor."""

import functools
import secrets

from game.common.labels import printable
from netcode.protocol.worker import Declaration
from server.matches.seat import Occupant, Seat
from server.people.admission import Admission
from server.people.census import Census
from server.person import Person
from server.refusal import RefusedError
from server.rooms.lobby import LobbyRoom
from server.rooms.services import Services
from server.studio.playing.games import remote_game
from server.studio.playing.tab import Ran, Run, Tab
from server.studio.playing.worker import Worker
from server.studio.projects.content import Content, checked

WITH_BOTS = 3  # players, in a game that has bots and asks for none


class AuthorsRoom(LobbyRoom):
    author: Person | None = None
    takes_guests = False

    @property
    def owner(self) -> Seat | None:
        own = (s for s in self.seats.values() if s.person is self.author and not s.away)
        return next(own, None) or super().owner

    def make_seat(self, occupant: Occupant, name: str) -> Seat:
        if not (self.takes_guests or occupant.person is self.author):
            raise RefusedError("ERR_NOT_INVITED")
        return super().make_seat(occupant, name)

    def play(self, mode: str) -> None:
        self._own_mode = mode
        self.change(mode, {}, None, "")


class Drafts:
    def __init__(
        self, services: Services, census: Census, admission: Admission, period: int
    ) -> None:
        self._services, self._admission, self._period = services, admission, period
        self._registry, self._census = census.rooms, census
        self._rooms: dict[int, tuple[AuthorsRoom, str]] = {}  # with its mode, by author

    def run(self, tab: Tab, run: Run) -> None:
        content = checked(run.content)
        if run.project not in tab.workers:  # One project's code never meets another's.
            tab.end_workers(*tab.workers.values())
            tab.add_worker(run.project)
        worker = tab.workers[run.project]
        if not worker.takes_a_load:
            raise RefusedError("ERR_TOO_FAST")
        worker.load(content, functools.partial(self._loaded, tab, worker, content))

    def invite(self, tab: Tab) -> None:
        """It goes back to its lobby, so that those who come are in the next round."""
        if self._admission.controls.news.no_new_rooms:
            raise RefusedError("ERR_NO_NEW_ROOMS")
        self._forget_the_expired()
        if not tab.author or tab.author.id not in self._rooms:
            raise RefusedError("ERR_MOVED_ON")
        room = self._rooms[tab.author.id][0]
        room.takes_guests = True
        room.stop()

    def close(self, author: int | None = None) -> None:
        """That author's room, or everyone's."""
        for room, _ in [each for id_, each in self._rooms.items() if author in (None, id_)]:
            self._census.close_room(room)
        self._forget_the_expired()

    def _forget_the_expired(self) -> None:
        for author, (room, mode) in list(self._rooms.items()):
            if self._registry.get(room.code) is not room:
                del self._rooms[author]
                self._services.modes.set_remote(mode, None)

    def _loaded(
        self, tab: Tab, worker: Worker, content: Content, declared: Declaration | None
    ) -> None:
        """If it has not loaded, the last version that did plays on."""
        try:
            if declared:
                self._play(tab, worker, content, declared)
            tab.tell(Ran(declared is not None))
        except RefusedError as error:
            tab.tell(error.notice())
            tab.tell(Ran(False))

    def _play(self, tab: Tab, worker: Worker, content: Content, declared: Declaration) -> None:
        assert tab.author
        if self._census.sessions.of(tab.session.person) is not tab.session:
            raise RefusedError("ERR_SEAT_NOT_FOUND")
        name = self._admission.check(tab.session, tab.author.name)
        modes, is_new = self._services.modes, self._open_room(tab.author.id)
        room, mode = self._rooms[tab.author.id]

        def check_can_begin() -> None:
            if worker.has_ended:
                raise RefusedError("ERR_AUTHOR_AWAY")

        title = printable(content.title)
        title = (
            f"{title} · {name}" if title and self._admission.controls.allows_text(title) else name
        )
        room.stop()
        modes.set_remote(
            mode,
            remote_game(
                mode, title, content, declared, False, self._period, lambda: worker, check_can_begin
            ),
        )
        room.author = tab.session.person
        room.play(mode)
        self._seat_author(tab, room, name)
        if is_new and room.mode.bots and not room.mode.fill:
            while len(room.seats) < min(max(WITH_BOTS, room.mode.min_players), room.capacity):
                room.add_bot()
        if not room.players_missing:
            room.start()

    def _seat_author(self, tab: Tab, room: AuthorsRoom, name: str) -> None:
        """Their last tab may still hold a seat, under the same name."""
        for session in self._census.sessions:
            if session is not tab.session and session.room is room and session.name == name:
                self._census.placement.send_out(session, "ERR_SEAT_MOVED")
        self._census.placement.join_room(tab.session, room, name)

    def _open_room(self, author: int) -> bool:
        """Returns whether they had none."""
        self._forget_the_expired()
        if is_new := author not in self._rooms:
            modes = self._services.modes
            room = self._registry.create(AuthorsRoom, modes.set_up(modes.default))
            self._rooms[author] = room, f"draft_{secrets.token_hex(6)}"
        return is_new
