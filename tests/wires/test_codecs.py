import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.common.names import usable_name
from netcode.basics import WireError
from netcode.legacy import classic
from netcode.protocol import inputs, snapshot
from netcode.protocol.snapshot import Layout
from netcode.replication import encoder
from netcode.replication.changes import ChangeTracker, Columns, Motion
from netcode.transport import auth
from server.gateways.classic_view import Cutter, things

floats = st.floats(-1e6, 1e6, width=32)
shorts = st.integers(0, 0x7FFF)
KEY = bytes(range(32))
LAYOUT = Layout("Thing", (("a", "f32"), ("b", "i32"), ("c", "u8"), ("d", "text")), False)


@given(
    st.lists(st.tuples(shorts, floats, floats, shorts, st.integers(0, 2))),
    st.lists(st.tuples(floats, floats, floats, floats)),
)
def test_a_classic_snapshot_comes_back_as_it_went(players, bullets):
    rows = np.array(players, classic.PLAYER), np.array(bullets, classic.BULLET)
    decoded = classic.decode_snapshot(
        classic.HEADER.pack(*map(len, rows)) + b"".join(map(bytes, rows))
    )
    assert (decoded.players.tolist(), decoded.bullets.tolist()) == (players, bullets)


def test_classic_datagrams_are_big_endian_without_padding():
    motion = Motion(
        np.ones(1, bool), np.array([[1.0], [2.0]]), np.zeros((2, 1)), np.zeros(1), np.zeros(1, bool)
    )
    row = np.arange(1)
    players = things(np.array([(258, 0, 0, 3, 1)], classic.PLAYER), row, motion, 9)
    bullets = things(np.zeros(0, classic.BULLET), row[:0], motion, 9)
    (snapshot_,) = Cutter().cut(players, bullets, row, motion)
    assert snapshot_.hex() == "0001000001023f80000040000000000301"
    assert classic.decode_controls(bytes.fromhex("01023f800000bf800000")) == (258, 1, -1)


@given(st.lists(st.tuples(shorts, st.text())), st.sampled_from([b"\n", b"\t\n", b"\t\r\n"]))
def test_any_usable_name_survives_a_classic_line(typed, ending):
    rows = [[str(id_), usable_name(name, ())] for id_, name in typed]
    line = classic.encode_table("list", map(tuple, rows))[:-1] + ending
    assert line.count(b"\n") == 1
    assert classic.decode_table(classic.decode_line(line), 2) == rows


@given(
    st.lists(
        st.tuples(
            st.tuples(st.floats(0, 300), st.floats(0, 200), st.floats(-30, 30), st.floats(-30, 30)),
            st.tuples(
                floats, st.integers(-(2**31), 2**31 - 1), st.integers(0, 255), st.text(max_size=20)
            ),
        ),
        min_size=2,
        max_size=9,
    )
)
def test_a_native_snapshot_comes_back_as_it_went(entities):
    lines, values = (list(part) for part in zip(*entities, strict=True))
    everything, unit = np.ones(len(entities), bool), snapshot.position_unit(3600, 3600)
    x, y, dx, dy = np.array(lines).T
    motion = Motion(
        everything, np.array([x + 1, y]), np.array([dx, dy]), np.zeros(len(entities)), ~everything
    )
    fields = [np.array(column, object) for column in zip(*values, strict=True)]
    tracker = ChangeTracker([LAYOUT], unit)
    tracker.watch([Columns(everything, fields)])
    tracker.observe(1, motion)
    ((count, body),) = encoder.Encoder().cut(
        tracker.changes, motion, 1, [encoder.Viewer(own=0)], encoder.Camera()
    )

    decoded = snapshot.decode(snapshot.HEADER.pack(0, 1, 0, 0, 0, count) + body, [LAYOUT], unit)
    assert [state.values[0] for state in decoded.states] == values
    assert decoded.lines == pytest.approx(np.transpose([x + 1, y, dx, dy])[1:], abs=0.04)


@given(st.floats(-1, 1), st.floats(-1, 1), st.integers(0, 255))
def test_an_input_comes_back_to_within_a_step(x, y, buttons):
    packet = inputs.Packet(1, 2, 3, 4, 5, inputs.pack(x, y, buttons))
    assert inputs.decode(packet.encode()) == packet
    assert inputs.unpack(packet.inputs)[:3] == pytest.approx((x, y, buttons), abs=0.004)


@given(st.binary(max_size=100), st.data())
def test_a_sealed_datagram_opens_only_unchanged(body, data):
    sealed = bytearray(auth.Key(KEY).seal(body))
    assert auth.Key(KEY).unseal(bytes(sealed)) == body
    sealed[data.draw(st.integers(0, len(sealed) - 1))] ^= data.draw(st.integers(1, 255))
    with pytest.raises(WireError):
        auth.Key(KEY).unseal(bytes(sealed))
