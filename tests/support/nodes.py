"""Records on the nodes of a cluster."""

from support.native import NativePlayer
from support.programs import ClassicPlayer


def leave_a_record(node, name):
    with ClassicPlayer(node, name):
        pass


def ranked_on(node):
    with NativePlayer(node) as reader:
        reader.say("join-room", code="arena", nickname="Reader")
        reader.say("get-records")
        return {row[2] for row in reader.hear("records")["rows"]} - {"Reader"}
