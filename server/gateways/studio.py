"""The tabs that run workers, each on a WebSocket of its own beside its session's."""

from weakref import WeakKeyDictionary

import msgspec

from netcode.basics import WireError
from netcode.protocol import messages
from server.monitoring.counters import drops
from server.people import tokens
from server.people.admission import Admission
from server.people.census import Census
from server.people.session import Session
from server.person import SERVER
from server.refusal import RefusedError
from server.rooms.services import Services
from server.studio.playing.drafts import Drafts
from server.studio.playing.showcase import Showcase
from server.studio.playing.tab import Ended, Hello, Invite, Ran, Ready, Run, Stop, Tab
from server.studio.playing.worker import COMPILING
from server.studio.projects.authors import Author
from server.transport.limits import BUSY_COMMAND, STARTING_COMMAND, Allowance
from server.transport.ports import MessagePipe

_messages = msgspec.json.Decoder(Hello | Run | Invite | Stop | Ended)


class StudioGateway:
    def __init__(
        self, services: Services, census: Census, admission: Admission, period: int
    ) -> None:
        self.authors: WeakKeyDictionary[Session, Author] = WeakKeyDictionary()  # who have signed in
        self.drafts = Drafts(services, census, admission, period)
        self.showcase = Showcase(services, census, period)
        self._services, self._sessions, self._admission = services, census.sessions, admission
        self._tabs: dict[MessagePipe, Tab] = {}
        self._compiling: dict[Author | None, Allowance] = {}  # which outlasts a tab
        services.timers.every(0.5, self.review)

    def session_of(self, token: str) -> Session:
        """Raises RefusedError, unless they are the host or may use the Studio."""
        person = self._services.people.get(tokens.key_of(token))
        if not (session := person and self._sessions.of(person)):
            raise RefusedError("ERR_SEAT_NOT_FOUND")
        if not session.admin:
            self._check_open_to(session)
        return session

    def author_of(self, session: Session) -> Author:
        if not (author := self.authors.get(session)):
            raise RefusedError("ERR_SIGN_IN")
        self._admission.checked_name(session, author.name)
        return author

    def admit(self, session: Session, name: str) -> str:
        return self._admission.check(session, name)

    def sign_in(self, session: Session, author: Author) -> None:
        self.admit(session, author.name)
        self.authors[session] = author

    def sign_out(self, author: int) -> None:
        for session in [each for each, signed_in in self.authors.items() if signed_in.id == author]:
            del self.authors[session]
        self.drafts.close(author)
        self.review()

    def charge(self, session: Session, cost: int) -> None:
        if not (session.admin or session.allowance.spend(self._services.timers.seconds, cost)):
            drops["too_fast"] += 1
            raise RefusedError("ERR_TOO_FAST")

    def review(self) -> None:
        """Closes the tabs of those who may no longer run a game."""
        if not self._admission.controls.preferences.studio:
            self.drafts.close()
        for pipe, tab in list(self._tabs.items()):
            if tab.author and tab.session.person.is_removed_from(SERVER):
                self.drafts.close(tab.author.id)
            if not self._may_stay(tab):
                self.disconnect(pipe)
                pipe.close()

    def connect(self, pipe: MessagePipe) -> None:
        """The page speaks first."""

    def knows(self, pipe: MessagePipe) -> bool:
        return pipe in self._tabs

    def receive(self, pipe: MessagePipe, data: str | bytes) -> None:
        tab = self._tabs.get(pipe)
        try:
            if tab and isinstance(data, bytes):
                tab.receive(data)
            elif tab:
                self._handle(tab, messages.decode(_messages, data))
            else:
                self._greet(pipe, messages.decode(_messages, data))
        except (WireError, RefusedError):
            drops["bad_message"] += tab is not None
            self.disconnect(pipe)
            pipe.close()

    def disconnect(self, pipe: MessagePipe) -> None:
        if tab := self._tabs.pop(pipe, None):
            if tab in self.showcase.tabs:
                self.showcase.tabs.remove(tab)
            tab.end_workers(*tab.workers.values())

    def send_orders(self) -> None:
        for tab in list(self._tabs.values()):
            self._services.faults.contain(tab.send_orders)

    def _greet(self, pipe: MessagePipe, hello: object) -> None:
        if not isinstance(hello, Hello):
            raise WireError("the first message is hello")
        session = self.session_of(hello.token)
        author = None if session.admin else self.author_of(session)
        self.charge(session, STARTING_COMMAND)
        for earlier in [each for each in self._tabs.values() if each.session is session]:
            self.disconnect(earlier.pipe)
            earlier.pipe.close()
        compiling = self._compiling.setdefault(author, Allowance(COMPILING))
        tab = self._tabs[pipe] = Tab(pipe, session, author, self._services, compiling)
        if not author:
            self.showcase.tabs.append(tab)
        pipe.widen()
        tab.tell(Ready())

    def _handle(self, tab: Tab, message: Hello | Run | Invite | Stop | Ended) -> None:
        try:
            match message:
                case Ended(number):
                    tab.note_end(number)
                case Run() if tab.author:
                    self.charge(tab.session, STARTING_COMMAND)
                    self.drafts.run(tab, message)
                case Invite():
                    self.charge(tab.session, BUSY_COMMAND)
                    self.drafts.invite(tab)
                case Stop():
                    tab.end_workers(*tab.workers.values())
        except RefusedError as error:
            tab.tell(error.notice())
            if isinstance(message, Run):
                tab.tell(Ran(False))

    def _check_open_to(self, session: Session) -> None:
        if not self._admission.controls.preferences.studio:
            raise RefusedError("ERR_STUDIO_CLOSED")
        self._admission.check_welcome(session)

    def _may_stay(self, tab: Tab) -> bool:
        session = tab.session
        if self._sessions.of(session.person) is not session:
            return False
        try:
            if tab.author:
                self._check_open_to(session)
        except RefusedError:
            return False
        return self.authors.get(session) == tab.author if tab.author else session.admin
