import random

import fuzzing
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from game.client.net import network
from game.client.net.channel import Arrival, Kind
from netcode.basics import WireError
from netcode.protocol import commands, messages


@pytest.mark.parametrize("name", fuzzing.DECODERS)
@given(data=st.binary(max_size=80) | st.text('{}[]":,\t0123@typedata').map(str.encode))
@example(data=b"\t\x1e1")  # strip() takes that for a space, and int() does not
def test_a_decoder_raises_nothing_but_wire_errors(name, data):
    fuzzing.decode(name, data)


@pytest.mark.parametrize("seed", range(20))
def test_a_session_survives_a_server_that_sends_nonsense(seed):
    fuzzing.client(bytes([seed]))


def test_every_screen_survives_a_server_that_sends_nonsense(desktop, start_server, monkeypatch):
    chance, poll = random.Random(1), network.NativeChannel.poll

    def garbling(channel, now):
        arrivals = poll(channel, now)
        texts = [
            each.data for each in arrivals if each.kind is Kind.MESSAGE and each.data[:1] == "{"
        ]
        news = [text for text in texts if '"welcome"' not in text]
        return arrivals + [Arrival(Kind.MESSAGE, fuzzing.garble(text, chance)) for text in news]

    monkeypatch.setattr(network.NativeChannel, "poll", garbling)
    server, seen = start_server(), set()
    desktop.join(f"Ann@{server.place}")
    desktop.wait(lambda: desktop.session)
    desktop.session.command(commands.SetAdmin(server.password))
    screens, texts = {"EventScreen", "LobbyScreen", "RoomsScreen"}, fuzzing.sound_commands()[:-1]
    for number, text in enumerate(texts * 20):
        if number >= 3 * len(texts) and seen >= screens:
            break
        if not desktop.session:
            desktop.join(f"Ann@{server.place}")
            desktop.wait(lambda: desktop.session)
        desktop.session.command(messages.decode_command(text))
        for _ in range(3):
            desktop.frame()
            seen.add(desktop.screen)
    assert seen >= screens


def test_json_has_a_greatest_depth_and_brackets_in_text_do_not_count():
    def command(extra):
        return '{"type": "command", "data": {"command": "leave", "x": ' + extra + "}}"

    assert messages.decode_command(command('"' + '[\\"' * 50 + '"')) == commands.Leave()
    assert messages.decode_command(command("[" * 14 + "]" * 14)) == commands.Leave()
    with pytest.raises(WireError, match="more than 16 deep"):
        messages.decode_command(command("[" * 15 + "]" * 15))
