"""The join password, removals and deleted records hold on every node."""

from support.native import NativePlayer, host_of
from support.nodes import leave_a_record, ranked_on
from support.programs import wait_for


def refusal_on(node, name, password=""):
    """Why someone new is kept out of the arena, or None."""
    with NativePlayer(node) as newcomer:
        if password:
            newcomer.say("give-password", password=password)
        newcomer.say("join-room", code="arena", nickname=name, here=True)
        answer = newcomer.hear(None, lambda data: data.get("room") or data["command"] == "error")
        return answer.get("reasonKey")


def test_a_join_password_holds_on_a_node_that_starts_later(start_node):
    first, second = start_node("1"), start_node("2")
    with host_of(first) as host:
        host.say("set-controls", joinPassword="Blue fox")
        wait_for(lambda: refusal_on(second, "Ann") == "ERR_PASSWORD_NEEDED")
    assert refusal_on(second, "Ann", "bluefox") is None
    assert refusal_on(start_node("3"), "Ann") == "ERR_PASSWORD_NEEDED"


def test_a_removal_and_its_undo_hold_on_another_node(start_node):
    first, second = start_node("1"), start_node("2")
    with host_of(first) as host, NativePlayer(first, "Rude") as rude:
        rude.say("join-room", code="arena")
        rude.hear("scene")
        host.say("get-overview")
        (player,) = host.hear("overview")["players"]
        host.say("remove-player", id=player["id"])
        wait_for(lambda: refusal_on(second, "rude") == "ERR_KICKED")

        # The token is the same person's on any node.
        with NativePlayer(second, "Polite", rude.token, here=True) as again:
            again.say("join-room", code="arena", here=True)
            assert again.hear("error")["reasonKey"] == "ERR_KICKED"
        host.say("restore-player", id=player["id"])
        wait_for(lambda: refusal_on(second, "rude") is None)


def test_a_deleted_record_stays_deleted_when_a_node_that_had_it_returns(start_node):
    first, second = start_node("1"), start_node("2")
    for name in "Rude", "Ann":
        leave_a_record(second, name)
    wait_for(lambda: ranked_on(first) == {"Rude", "Ann"})
    second.process.terminate()
    second.process.wait()
    with host_of(first) as host:
        host.say("find-records", name="Rude")
        (record,) = host.hear("found-records")["records"]
        host.say("delete-record", board=record["board"], owner=record["owner"])
        wait_for(lambda: ranked_on(first) == {"Ann"})
    second = start_node("2")
    wait_for(lambda: ranked_on(second) == {"Ann"})
    assert ranked_on(first) == {"Ann"}
