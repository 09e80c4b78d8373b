"""Stands in for the feed of a match that runs in a browser, where its real feed is."""

from dataclasses import dataclass, field

from game.engine.ecs.timers import Timers
from netcode.basics import WireError
from netcode.protocol import inputs, worker
from netcode.protocol.tiles import TileGrid
from server.gateways.native.link import Link
from server.matches.seat import Seat
from server.studio.playing.checks import Known, check_snapshot, checked_notice
from server.studio.playing.remote_match import RemoteMatch
from server.transport.limits import RELAYED, RELAYED_DEBT_SECONDS, Allowance
from server.transport.ports import Address, Datagrams


@dataclass(eq=False)
class Viewer:
    number: int
    seat: int | None = -1  # as the worker has it, which at first it does not
    known: Known = field(default_factory=Known)
    allowance: Allowance = field(default_factory=lambda: Allowance(RELAYED))


class Relay:
    def __init__(self, match: RemoteMatch, timers: Timers, udp: Datagrams) -> None:
        self.match, self.number = match, match.number
        self.streams: dict[Link, Viewer] = {}
        self._timers, self._udp = timers, udp
        match.audience = self

    def add(self, link: Link, seat: Seat | None) -> None:
        self.streams[link] = Viewer(next(self.match.viewer_numbers))
        self.follow_seat(link, seat)

    def follow_seat(self, link: Link, seat: Seat | None) -> None:
        viewer = self.streams[link]
        seat_id = seat.id if seat and self.match.seats.get(seat.id) is seat else None
        if seat_id != viewer.seat:
            viewer.seat = seat_id
            self.match.act(worker.Watch(viewer.number, seat_id, link.epoch))

    def resend_scene(self, link: Link) -> None:
        self.match.act(worker.ResendScene(self.streams[link].number))

    def remove(self, link: Link) -> None:
        self.match.act(worker.Unwatch(self.streams.pop(link).number))

    def receive(self, link: Link, data: bytes, udp: bool) -> None:
        number = inputs.decode(data)[1]
        if number > link.number:
            link.number, link.wants_udp = number, udp
            self.match.offer(worker.Steer(self.streams[link].number, data))

    def send(self) -> None:
        """Snapshots go out as they come."""

    def congested(self) -> list[int]:
        return [
            viewer.number
            for link, viewer in self.streams.items()
            if link.pipe.congested or viewer.allowance.seconds_in_debt(self._timers.seconds)
        ]

    def upright(self) -> list[int]:
        return [viewer.number for link, viewer in self.streams.items() if link.upright]

    def deliver(self, deliveries: list[worker.Delivery]) -> None:
        by_viewer = {delivery.viewer: delivery for delivery in deliveries}
        datagrams: list[tuple[bytes, Address]] = []
        levels: dict[str, TileGrid] = {}
        for link, viewer in list(self.streams.items()):
            if delivery := by_viewer.get(viewer.number):
                notices = self._checked(delivery, viewer, levels)
                link.epoch = viewer.known.scene.epoch if viewer.known.scene else link.epoch
                if delivery.snapshot:
                    address = link.udp_address(self._timers.tick)
                    link.deliver(notices, delivery.snapshot, address, datagrams)
                else:
                    link.pipe.send(*notices)
        if datagrams:
            self._udp.send(datagrams)

    def _checked(
        self, delivery: worker.Delivery, viewer: Viewer, levels: dict[str, TileGrid]
    ) -> list[str]:
        if delivery.notices:
            now = self._timers.seconds
            viewer.allowance.borrow(now, sum(len(text) + 100 for text in delivery.notices))
            if viewer.allowance.seconds_in_debt(now) > RELAYED_DEBT_SECONDS:
                raise WireError("it sends a player too much")
        notices = [
            checked_notice(text, self.match, viewer.known, levels) for text in delivery.notices
        ]
        if delivery.snapshot:
            check_snapshot(delivery.snapshot, viewer.known)
        return notices
