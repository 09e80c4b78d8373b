"""The browser's codec, in Node, on the same packets as Python's."""

import json
import subprocess
from pathlib import Path

import pytest
from support.released import RELEASE, frozen

from netcode.protocol import inputs

PACKETS = frozen("packets.json")


@pytest.fixture(scope="module")
def read():
    script = Path(__file__).with_name("golden_packets.js")
    return json.loads(subprocess.check_output(["node", script, RELEASE / "packets.json"]))


def test_snapshots_decode_to_the_released_values(read):
    released = [each for run in PACKETS["runs"] for each in run["snapshots"]]
    for new, old in zip(read["snapshots"], released, strict=True):
        assert {key: new[key] for key in old["header"]} == old["header"] | {"lines": new["lines"]}
        assert new["lines"] == [pytest.approx(line, abs=1e-9) for line in old["lines"]]
        assert [each | {"values": dict(each["values"])} for each in new["states"]] == old["states"]


def test_inputs_encode_as_they_do_in_python(read):
    for new, old in zip(read["packets"], PACKETS["inputs"], strict=True):
        *header, _ = inputs.decode(bytes.fromhex(old["hex"]))
        packed = (inputs.pack(**each, aim=-2.5, lag=12.3) for each in old["inputs"])
        assert new == inputs.Packet(*header, b"".join(packed)).encode().hex()
