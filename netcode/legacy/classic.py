"""The classic Eraser protocol: tab-separated lines over TCP, big-endian datagrams over UDP."""

import struct
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from netcode.basics import Array, WireError

HEADER = struct.Struct(">hh")
CONTROL = struct.Struct(">hff")
_CONTROLS = np.dtype([("id", ">u2"), ("x", ">f4"), ("y", ">f4")])
PLAYER = np.dtype([("id", ">i2"), ("x", ">f4"), ("y", ">f4"), ("age", ">i2"), ("status", "i1")])
BULLET = np.dtype([("x", ">f4"), ("y", ">f4"), ("vx", ">f4"), ("vy", ">f4")])
LARGEST_SHORT = 0x7FFF
# The protocol names no game and carries no sizes. These are the original's.
MODE, BALL_SIZE, GROWTH, BULLET_SIZE = "eraser", 10, 0.5, 5
UPGRADE = "native"  # a third login field, and our server's answer to it


class Login(NamedTuple):
    name: str
    udp_port: int
    wants_native: bool


class Snapshot(NamedTuple):
    players: Array
    bullets: Array


def encode_line(*fields: object) -> bytes:
    return ("\t".join(map(str, fields)) + "\n").encode()


def encode_table(word: str, rows: Iterable[tuple[object, ...]]) -> bytes:
    """`WORD COUNT` and then every row's fields, as `list` and `full` have it."""
    listed = list(rows)
    return encode_line(word, len(listed), *(field for row in listed for field in row))


def extend_table(line: bytes, *row: object) -> bytes:
    word, count, *cells = line[:-1].split(b"\t", 2)
    return b"\t".join([word, b"%d" % (int(count) + 1), *cells, encode_line(*row)])


def decode_line(line: bytes) -> list[str]:
    """The fields of a line, less the tab and carriage return that the original may end it with."""
    return line.decode(errors="replace").rstrip("\r\n").removesuffix("\t").split("\t")


def decode_table(fields: list[str], width: int) -> list[list[str]]:
    """The rows of a `list` or `full` line."""
    cells = fields[2:]
    return [cells[start : start + width] for start in range(0, len(cells) - width + 1, width)]


def decode_id(field: str) -> int:
    if not 0 < int(field) <= LARGEST_SHORT:
        raise WireError(f"{field} is not an id")
    return int(field)


def decode_login(line: bytes) -> Login:
    name, port, extra, *_ = *decode_line(line), "", ""
    if not ((port := port.strip()).isdecimal() and len(port) < 20 and 0 < int(port) <= 0xFFFF):
        raise WireError("a login is a name, a tab and a UDP port")
    return Login(name, int(port), extra.strip() == UPGRADE)


def decode_controls(datagrams: bytes) -> tuple[Array, Array, Array]:
    """The ids, x and y of whole controls that have been joined. The numbers may be NaN."""
    controls = np.frombuffer(datagrams, _CONTROLS)
    with np.errstate(invalid="ignore"):
        return (
            controls["id"].astype(np.int64),
            controls["x"].astype(float),
            controls["y"].astype(float),
        )


def decode_snapshot(datagram: bytes) -> Snapshot:
    if len(datagram) < HEADER.size:
        raise WireError("a snapshot starts with two counts")
    players, bullets = HEADER.unpack_from(datagram)
    split = HEADER.size + players * PLAYER.itemsize
    if min(players, bullets) < 0 or len(datagram) < split + bullets * BULLET.itemsize:
        raise WireError(f"{len(datagram)} bytes cannot hold {players} players, {bullets} bullets")
    snapshot = Snapshot(
        np.frombuffer(datagram, PLAYER, players, HEADER.size),
        np.frombuffer(datagram, BULLET, bullets, split),
    )
    places = snapshot.players["x"], snapshot.players["y"], snapshot.bullets.view(">f4")
    if not all(np.isfinite(values).all() for values in places):
        raise WireError("a snapshot holds finite numbers")
    return snapshot
