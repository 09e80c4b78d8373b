"""What a client can ask for, each declared once, with its ranges."""

from typing import Annotated

from msgspec import Meta, Struct

from netcode.display import Pixels

ARENA = "ARENA"  # the public arena's code
Text = Annotated[str, Meta(max_length=200)]


def room_link(site: str, code: str) -> str:
    return f"{site}/?room={code}"


class Message(Struct, tag_field="command", rename="camel"):
    pass


class Hello(Message, tag="hello"):
    version: int
    name: Text = ""
    token: Text | None = None


class Leave(Message, tag="leave"):
    """Gives up the seat and the token."""


class ListRooms(Message, tag="list-rooms"):
    pass


class CreateRoom(Message, tag="create-room"):
    mode: Text
    nickname: Text | None = None


class JoinRoom(Message, tag="join-room"):
    code: Text
    nickname: Text | None = None


class LeaveRoom(Message, tag="leave-room"):
    pass


class SetRoom(Message, tag="set-room"):
    """What is left out stays as it is."""

    mode: Text | None = None
    choices: dict[Text, Text] = {}
    public: bool | None = None


class AddBot(Message, tag="add-bot"):
    pass


class Kick(Message, tag="kick"):
    id: int


class StartRound(Message, tag="start-round"):
    pass


class StopRound(Message, tag="stop-round"):
    """Back to the lobby, from a round or from its results."""


class Restart(Message, tag="restart"):
    pass


class Tap(Message, tag="tap"):
    x: Pixels
    y: Pixels


class GetRecords(Message, tag="get-records"):
    pass


class GetScene(Message, tag="get-scene"):
    """Asks for the scene again in a new epoch, and so for every entity whole."""


class SetView(Message, tag="set-view"):
    """An upright view is 600 x 800 instead of 800 x 600."""

    upright: bool


OwnerCommand = SetRoom | AddBot | Kick | StartRound | StopRound
PlayCommand = Restart | Tap | GetRecords
RoomCommand = ListRooms | CreateRoom | JoinRoom | LeaveRoom
Command = Hello | Leave | GetScene | SetView | RoomCommand | OwnerCommand | PlayCommand
