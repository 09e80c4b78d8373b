"""One stay on a server: reaching it, the session there, and leaving nothing behind."""

import asyncio
from dataclasses import dataclass

from game.client import network
from game.client.address import Address
from game.client.channel import Channel, Impaired
from game.client.classic_session import ClassicSession
from game.client.native_session import NativeSession
from game.client.problem import Problem
from game.client.session import Session, Stick
from game.client.solo import SoloServer
from game.engine.loader import Loader
from netcode.link import Conditions


@dataclass(frozen=True)
class Options:
    loader: Loader
    conditions: Conditions | None = None
    classic_only: bool = False


class Visit:
    def __init__(self, address: Address, options: Options, solo_mode: str | None = None) -> None:
        """With `solo_mode`, only the address's name is used."""
        self.session: Session | None = None
        self.address = address
        self.solo = SoloServer(solo_mode, options.loader.paths) if solo_mode else None
        self._options = options
        self._dialling = network.in_background(self._dial())

    @classmethod
    def alone(cls, name: str, options: Options, mode: str) -> "Visit":
        return cls(Address(name, "127.0.0.1", 0), options, mode)

    def wait_for_answer(self) -> None:
        """Raises Problem if the server cannot be reached."""
        self._dialling.result()

    def update(self, now: float, stick: Stick) -> None:
        """Raises Problem when the visit is over."""
        if self.session is None:
            if not self._dialling.done():
                return
            dialled = self._dialling.result()
            channel: Channel = dialled
            if self._options.conditions:
                channel = Impaired(channel, self._options.conditions)
            kind = ClassicSession if isinstance(dialled, network.ClassicChannel) else NativeSession
            catalog = self._options.loader.catalog
            self.session = kind(channel, self.address.name, self.address.place, catalog)
        if self.solo and not self.solo.running:
            raise Problem("solo.failed")
        self.session.update(now, stick)

    def close(self) -> None:
        if self.session:
            self.session.close()
        elif not self._dialling.cancel() and not self._dialling.exception():
            self._dialling.result().close()
        if self.solo:
            self.solo.stop()

    async def _dial(self) -> network.ClassicChannel | network.NativeChannel:
        if self.solo:
            self.address = self.address._replace(port=await asyncio.to_thread(self.solo.read_port))
        return await network.dial(self.address, self._options.classic_only)
