"""Sends and receives datagrams. Linux takes many in one system call."""

import ctypes
import functools
import itertools
import socket
import sys
from collections.abc import Iterable

import numpy as np

from netcode.transport.auth import LARGEST_DATAGRAM
from server.monitoring.counters import drops, traffic
from server.transport.ports import Address

BATCH = 1024  # the most that Linux takes, and also the most that are read at a time
ROOM = LARGEST_DATAGRAM + 1  # so that one which is too large shows as that
Datagram = tuple[bytes, Address]


class OneByOne:
    def __init__(self, udp: socket.socket) -> None:
        self._udp = udp

    def send(self, datagrams: Iterable[Datagram]) -> None:
        for datagram, address in datagrams:
            try:
                traffic.udp_out += self._udp.sendto(datagram, address)
            except OSError:
                drops["udp_send"] += 1  # a full buffer or a missing route is one more lost packet

    def drain(self) -> list[Datagram]:
        """asyncio would read one datagram for each turn of its loop, which is far too few."""
        arrived = []
        for _ in range(BATCH):
            try:
                arrived.append(self._udp.recvfrom(ROOM))
            except BlockingIOError:
                break
            except OSError:
                continue  # Windows reports departed peers and oversized datagrams here
        traffic.udp_in += sum([len(datagram) for datagram, _ in arrived])
        return arrived


# C's iovec, and its mmsghdr with the msghdr written out.
_PIECE = np.dtype([("start", np.uintp), ("size", np.uintp)])
_MESSAGE = np.dtype(
    [
        *[("name", np.uintp), ("name_size", np.uint32), ("pieces", np.uintp), ("count", np.uintp)],
        *[("control", np.uintp), ("control_size", np.uintp), ("flags", np.uintp)],
        ("size", np.uint32),
    ],
    align=True,
)
_NAME_SIZE = 28  # of a sockaddr_in6, which also has room for a sockaddr_in


class _Batch:
    """The headers for one system call. Each message is one piece."""

    def __init__(self) -> None:
        self.messages, self.pieces = np.zeros(BATCH, _MESSAGE), np.zeros(BATCH, _PIECE)
        self.names = np.zeros(BATCH, f"V{_NAME_SIZE}")
        self.address, each = self.messages.ctypes.data, np.arange(BATCH)
        self.messages["name"] = self.names.ctypes.data + each * _NAME_SIZE
        self.messages["pieces"] = self.pieces.ctypes.data + each * _PIECE.itemsize
        self.messages["name_size"], self.messages["count"] = _NAME_SIZE, 1


class InBatches:
    def __init__(self, udp: socket.socket) -> None:
        self._file, library = udp.fileno(), ctypes.CDLL(None, use_errno=True)
        self._send, self._receive = library.sendmmsg, library.recvmmsg
        self._send.argtypes = ctypes.c_int, ctypes.c_void_p, ctypes.c_uint, ctypes.c_int
        self._receive.argtypes = *self._send.argtypes, ctypes.c_void_p
        self._out, self._in, self._inbox = _Batch(), _Batch(), np.zeros((BATCH, ROOM), np.uint8)
        self._in.pieces["start"] = self._inbox.ctypes.data + np.arange(BATCH) * ROOM
        self._in.pieces["size"] = ROOM
        self._sizes = self._in.messages["size"]

    def send(self, datagrams: Iterable[Datagram]) -> None:
        waiting = iter(datagrams)
        while batch := list(itertools.islice(waiting, BATCH)):
            payloads, addresses = zip(*batch, strict=True)
            joined, out, count = np.frombuffer(b"".join(payloads), np.uint8), self._out, len(batch)
            sizes = out.pieces["size"][:count] = np.fromiter(map(len, payloads), np.uintp, count)
            out.pieces["start"][:count] = joined.ctypes.data + sizes.cumsum() - sizes
            out.names[:count] = np.frombuffer(b"".join(map(_name_of, addresses)), out.names.dtype)
            traffic.udp_out += len(joined)
            done = 0
            while done < count:
                sent = self._send(
                    self._file, out.address + done * _MESSAGE.itemsize, count - done, 0
                )
                drops["udp_send"] += sent <= 0  # as above. The rest still go
                done += max(1, sent)

    def drain(self) -> list[Datagram]:
        if (count := self._receive(self._file, self._in.address, BATCH, 0, None)) <= 0:
            return []
        sizes = self._sizes[:count].tolist()
        traffic.udp_in += sum(sizes)
        widest = max(1, *sizes)
        payloads = self._inbox[:count, :widest].view(f"V{widest}").ravel().tolist()
        if min(sizes) < widest:
            payloads = [payload[:size] for payload, size in zip(payloads, sizes, strict=True)]
        return list(zip(payloads, map(_address_of, self._in.names[:count].tolist()), strict=True))


def best_for(udp: socket.socket) -> OneByOne | InBatches:
    return InBatches(udp) if sys.platform == "linux" and sys.maxsize > 2**32 else OneByOne(udp)


@functools.lru_cache(8192)
def _address_of(name: bytes) -> Address:
    family, port = int.from_bytes(name[:2], sys.byteorder), int.from_bytes(name[2:4])
    if family == socket.AF_INET:
        return socket.inet_ntop(family, name[4:8]), port
    scope = int.from_bytes(name[24:], sys.byteorder)
    return socket.inet_ntop(family, name[8:24]), port, int.from_bytes(name[4:8]), scope


@functools.lru_cache(8192)
def _name_of(address: Address) -> bytes:
    host, port, more = str(address[0]), int(address[1]), [int(each) for each in address[2:]]
    family = socket.AF_INET6 if more else socket.AF_INET
    head, packed = (
        family.to_bytes(2, sys.byteorder) + port.to_bytes(2),
        socket.inet_pton(family, host.partition("%")[0]),
    )
    if not more:
        return (head + packed).ljust(_NAME_SIZE, b"\0")
    return head + more[0].to_bytes(4) + packed + more[1].to_bytes(4, sys.byteorder)
