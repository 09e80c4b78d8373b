"""WebSocket frames against another library's, and datagrams both ways that they are sent."""

import itertools
import socket
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.programs import wait_for
from websockets.frames import Frame, Opcode
from websockets.streams import StreamReader

from netcode.protocol import inputs
from netcode.replication.input_queue import InputQueue, Played
from netcode.transport import frames
from server.transport import datagrams

MESSAGES = st.lists(
    st.tuples(st.sampled_from([1, 2]), st.binary(max_size=400), st.integers(0, 400))
)


def masked(kind, payload, final=True):
    return Frame(Opcode(kind), payload, final).serialize(mask=True)


@given(MESSAGES, st.integers(1, 300))
def test_messages_come_whole_however_they_are_split(messages, chunk):
    stream = b""
    for kind, payload, split in messages:
        if split < len(payload):
            stream += masked(kind, payload[:split], False) + masked(frames.PING, b"?")
        stream += masked(0, payload[split:]) if split < len(payload) else masked(kind, payload)
    reader = frames.Reader(400)
    read = [f for at in range(0, len(stream), chunk) for f in reader.feed(stream[at : at + chunk])]
    assert [each for each in read if each[0] in (1, 2)] == [each[:2] for each in messages]


@pytest.mark.parametrize("size", [0, 125, 126, 65_535, 65_536])
def test_another_library_reads_what_is_sent(size):
    (stream := StreamReader()).feed_data(frames.encode(frames.BINARY, bytes(size)))
    with pytest.raises(StopIteration) as done:
        next(Frame.parse(stream.read_exact, mask=False))
    assert (done.value.value.opcode, done.value.value.data) == (Opcode.BINARY, bytes(size))


@pytest.mark.parametrize(
    ("stream", "code"),
    [
        (frames.encode(frames.TEXT, b"unmasked"), 1002),
        (masked(0, b"of nothing"), 1002),
        (masked(1, b"begun", False) + masked(2, b"another"), 1002),
        (b"\xc1\x80\0\0\0\0", 1002),  # compressed
        (b"\x83\x80\0\0\0\0", 1002),  # no such kind
        (b"\x82\xff" + (1 << 62).to_bytes(8), 1009),
        (masked(1, bytes(60), False) + masked(0, bytes(60)), 1009),
    ],
    ids=itertools.count(),  # masks are random, and workers must agree on the names
)
def test_a_bad_frame_is_refused_with_its_code(stream, code):
    with pytest.raises(frames.FrameError) as refused:
        list(frames.Reader(100).feed(stream))
    assert refused.value.code == code


def has_ipv6_loopback():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        return False
    return True


HOSTS = ["127.0.0.1", "::ffff:127.0.0.1", *["::1"] * has_ipv6_loopback()][
    : 3 if socket.has_dualstack_ipv6() else 1
]
WAYS = [datagrams.OneByOne, *[datagrams.InBatches] * (sys.platform == "linux")]


@pytest.mark.parametrize("host", HOSTS)
@pytest.mark.parametrize("way", WAYS)
def test_datagrams_arrive_in_order_with_their_senders_and_a_bad_one_stops_none(way, host):
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    with (
        socket.socket(family, socket.SOCK_DGRAM) as ours,
        socket.socket(family, socket.SOCK_DGRAM) as theirs,
    ):
        for each in ours, theirs:
            each.bind((host, 0))
            each.setblocking(False)
        payloads = [b"first\0", b"", bytes(70_000), bytes(range(200)), bytes(5000)]
        way(ours).send((payload, theirs.getsockname()) for payload in payloads)
        receiver, arrived = way(theirs), []
        wait_for(lambda: arrived.extend(receiver.drain()) or len(arrived) == 4)
        expected = [*payloads[:2], payloads[3], bytes(datagrams.ROOM)]
        assert arrived == [(payload, ours.getsockname()) for payload in expected]


def test_a_press_and_a_release_that_come_together_both_count():
    queue, x, y, buttons = InputQueue(), np.zeros(1), np.zeros(1), np.zeros(1, np.int64)
    queue.connect(slot := queue.open(), 0)
    for pressed in 1, 0:
        queue.put(slot, 96, inputs.pack(0, 0, pressed), 96, 100)
    columns = Played(x, y, buttons, np.zeros(1), np.zeros(1))
    played = [queue.take(tick, columns) or buttons[0] for tick in range(101, 105)]
    assert played == [1, 0, 0, 0]


@pytest.mark.parametrize(
    ("payload", "code"),
    [
        (b"\x03", 1002),
        ((1005).to_bytes(2), 1002),
        ((999).to_bytes(2), 1002),
        (b"\x03\xe8\xff", 1007),
    ],
)
def test_a_close_frame_that_no_client_may_send_is_a_protocol_error(payload, code):
    with pytest.raises(frames.FrameError) as refusal:
        list(frames.Reader(400).feed(masked(frames.CLOSE, payload)))
    assert refusal.value.code == code
    for good in b"", (1001).to_bytes(2) + b"bye":
        assert list(frames.Reader(400).feed(masked(frames.CLOSE, good))) == [(frames.CLOSE, good)]
