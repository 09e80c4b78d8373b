"""Today's codecs read and write the bytes that the release did."""

import json

import pytest
from support.native import NativePlayer
from support.released import frozen, trimmed

from netcode.protocol import inputs, messages, snapshot
from netcode.transport import auth

PACKETS = frozen("packets.json")
RUNS = {run["name"]: run for run in PACKETS["runs"]}
DATAGRAMS = PACKETS["datagrams"]
KEY = auth.Key(bytes.fromhex(DATAGRAMS["key"]))


def name_of(message):
    return message.get("sent", message)["data"]["command"]


def encoded_again(decode, message):
    return json.loads(messages.encode(decode(json.dumps(message))))


def named(state, layouts):
    return {
        "id": state.id,
        "present": [each.name for bit, each in enumerate(layouts) if state.present >> bit & 1],
        "values": {
            layouts[index].name: dict(zip(dict(layouts[index].fields), values, strict=True))
            for index, values in state.values.items()
        },
    }


@pytest.mark.parametrize("run", RUNS.values(), ids=RUNS)
def test_snapshots_decode_to_the_same_values(run):
    scene = messages.decode_notice(json.dumps(run["scene"]))
    unit = snapshot.position_unit(scene.backdrop.width, scene.backdrop.height)
    for old in run["snapshots"]:
        new = snapshot.decode(bytes.fromhex(old["hex"]), scene.components, unit)
        assert {key: getattr(new.header, key) for key in old["header"]} == old["header"]
        assert new.line_ids.tolist() == [line["id"] for line in old["lines"]]
        assert new.lines.tolist() == [
            pytest.approx([line[key] for key in ("x", "y", "dx", "dy")], abs=1e-9)
            for line in old["lines"]
        ]
        assert [named(state, scene.components) for state in new.states] == old["states"]


@pytest.mark.parametrize("mode", ["eraser", "race"])
def test_a_server_still_sends_the_released_components(start_server, mode):
    with NativePlayer(start_server("--mode", mode), "Ann") as ann:
        ann.say("join-room", code="ARENA")
        new = {each["name"]: each for each in ann.hear("scene")["components"]}
    old = {each["name"]: each for each in RUNS[mode]["scene"]["data"]["components"]}
    used = {name: old[name] for name in old.keys() & new.keys()}  # a scene lists no others
    assert trimmed(new, used) == used and {"Look", "Player", "Position", "Velocity"} <= used.keys()


@pytest.mark.parametrize("old", PACKETS["inputs"], ids=lambda old: str(len(old["inputs"])))
def test_short_inputs_are_read_as_they_were(old):
    keys = "epoch", "number", "newestSnapshot", "earlierSnapshots", "lastTick"
    header, data = [old[key] for key in keys], bytes.fromhex(old["hex"])
    sticks = [(each["x"], each["y"], each["buttons"]) for each in old["inputs"]]
    packed = [inputs.pack(*stick) for stick in sticks]
    assert tuple(inputs.decode(data)) == (*header, b"".join(packed))
    assert [inputs.unpack(each)[:3] for each in packed] == sticks


def check_sealing(old, message):
    assert KEY.seal(message).hex() == old["hex"]
    assert KEY.unseal(bytes.fromhex(old["hex"])) == message


@pytest.mark.parametrize("kind", ["probe", "client"])
def test_a_clients_datagram_is_the_same(kind):
    old, name = DATAGRAMS[kind], auth.name_of(DATAGRAMS["session"])
    header = auth.CLIENT_HEADER.pack(name, old["counter"], bytes.fromhex(old["cookie"]))
    check_sealing(old, header + bytes.fromhex(old["body"]))


def test_a_challenge_is_the_same():
    old = DATAGRAMS["challenge"]
    body = auth.CHALLENGE_BODY.pack(old["counter"], bytes.fromhex(old["cookie"]))
    check_sealing(old, auth.CHALLENGE + body)


def test_a_snapshots_datagram_is_the_same():
    old = DATAGRAMS["snapshot"]
    check_sealing(old, auth.SNAPSHOT + bytes.fromhex(old["body"]))


@pytest.mark.parametrize("old", PACKETS["commands"], ids=name_of)
def test_a_command_keeps_its_fields(old):
    assert trimmed(encoded_again(messages.decode_command, old), old) == old


@pytest.mark.parametrize("old", PACKETS["shortCommands"], ids=name_of)
def test_a_command_keeps_its_defaults(old):
    new = encoded_again(messages.decode_command, old["sent"])
    assert trimmed(new, old["read"]) == old["read"]


@pytest.mark.parametrize(
    "old", [*PACKETS["notices"], *(run["scene"] for run in RUNS.values())], ids=name_of
)
def test_a_notice_keeps_its_fields(old):
    assert trimmed(encoded_again(messages.decode_notice, old), old) == old
