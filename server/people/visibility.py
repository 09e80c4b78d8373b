"""What each client may see of where it is. Every `place` is made here."""

from weakref import WeakKeyDictionary

from msgspec.structs import replace

from netcode.protocol.notices import Games, HostNews, Place, RoomView
from server.people.admission import Admission
from server.people.placement import Placement
from server.people.session import Session
from server.rooms.modes import ModeRegistry
from server.rooms.room import Room


class Visibility:
    def __init__(self, admission: Admission, placement: Placement, modes: ModeRegistry) -> None:
        self._admission, self._placement, self._modes = admission, placement, modes
        # A room's whole view, and the one for all but its owner, who share it.
        self._shared: WeakKeyDictionary[Room, tuple[RoomView, RoomView]] = WeakKeyDictionary()

    def place_of(self, session: Session) -> Place:
        tournament = session.tournament
        return Place(
            name=session.seat.name if session.seat else session.name,
            room=self._room_of(session, session.room) if session.room else None,
            seat=session.seat.id if session.seat else None,
            event=tournament.view(for_host=session.admin) if tournament else None,
            entrant=session.entrant.id if session.entrant else None,
            admin=session.admin,
            host=self._news_for(session),
            claims=self._claims_for(session),
        )

    def games_of(self, session: Session) -> Games:
        is_welcome = self._admission.is_welcome(session) or session.joined
        return self._modes.games(session.room.setup.mode if session.room else None, is_welcome)

    def _room_of(self, session: Session, room: Room) -> RoomView:
        view = room.view()
        if not view.removed or session.admin or (session.seat and session.seat.id == view.owner):
            return view
        if room not in self._shared or self._shared[room][0] is not view:
            self._shared[room] = view, replace(view, removed=())
        return self._shared[room][1]

    def _news_for(self, session: Session) -> HostNews:
        admission, controls = self._admission, self._admission.controls
        news, is_welcome = controls.news, admission.is_welcome(session)
        if not (is_welcome or session.joined):
            return HostNews(news.paused, news.resuming, no_new_rooms=news.no_new_rooms)
        knows_password = is_welcome and admission.knows_password(session)
        return replace(
            news,
            projector=news.projector if session.is_host else "",
            password=controls.preferences.join_password if knows_password else "",
        )

    def _claims_for(self, session: Session) -> tuple[tuple[int, int], ...]:
        if session.admin and session.tournament:
            claims = self._placement.claims(session.tournament)
            return tuple((entrant.id, each.person.id) for entrant, each in claims)
        return ((session.claim.id, session.person.id),) if session.claim else ()
