"""Classic players on real sockets. They steer 30 times a second, and restart when they die."""

import asyncio
import socket

from benchmarks.load import CIRCLING, Load, Member
from benchmarks.serving import Server
from netcode.legacy import classic

INPUT_RATE, TURNS = 30, 8
LARGEST_DATAGRAM, LONGEST_LINE = 1 << 16, 1 << 20


class ClassicPlayer(Member):
    def __init__(
        self, lines: asyncio.StreamReader, writer: asyncio.StreamWriter, number: int
    ) -> None:
        super().__init__(number)
        self.listed = asyncio.Event()
        self.udp = socket.socket(type=socket.SOCK_DGRAM)
        self.udp.setblocking(False)
        self.udp.bind(("127.0.0.1", 0))
        self.udp.connect(writer.get_extra_info("peername"))
        self._lines, self._writer = lines, writer
        self._id = 0
        self._bullets: dict[tuple[float, float], float] = {}  # x by velocity
        writer.write(classic.encode_line(self.name, self.udp.getsockname()[1]))

    def receive(self) -> None:
        datagram = self.udp.recv(LARGEST_DATAGRAM)
        if self.arrivals is not None:
            self._note_arrival(self._ticks_until(classic.decode_snapshot(datagram)))

    async def steer(self, now: float) -> None:
        self.udp.send(classic.CONTROL.pack(self._id, *CIRCLING[self._step(now)]))

    async def close(self) -> None:
        self.reader.cancel()
        self._writer.close()
        self.udp.close()

    def _ticks_until(self, snapshot: classic.Snapshot) -> int | None:
        """The protocol has no ticks, but a bullet moves by its velocity in each one."""
        before = self._bullets
        self._bullets = {(dx, dy): x for x, _, dx, dy in snapshot.bullets.tolist() if dx}
        for (dx, dy), x in self._bullets.items():
            if (dx, dy) in before:
                return round((x - before[dx, dy]) / dx)
        return None

    async def _read(self) -> None:
        async for line in self._lines:
            if line.startswith(b"id\t"):
                self._id = classic.decode_id(classic.decode_line(line)[1])
            elif line.startswith(b"list\t"):
                self.listed.set()
            elif line.startswith(b"die"):
                self._writer.write(classic.encode_line("restart"))


class ClassicCrowd(Load[ClassicPlayer]):
    def __init__(self, server: Server) -> None:
        super().__init__(server, INPUT_RATE, TURNS)

    async def add(self) -> None:
        streams = await asyncio.open_connection("127.0.0.1", self.server.port, limit=LONGEST_LINE)
        player = ClassicPlayer(*streams, next(self._numbers))
        await asyncio.wait_for(player.listed.wait(), timeout=30)
        self.players.append(player)
        self._read_datagrams(player, player.udp, player.receive)
