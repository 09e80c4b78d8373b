"""What a client can ask for, each declared once, with its ranges."""

from typing import Annotated

from msgspec import Meta, Struct

from netcode.protocol.display import Pixels
from netcode.protocol.plan import Plan

ARENA = "ARENA"  # the public arena's code
# Features that a client may ask for.
RULES = "rules"  # scenes come with the trees of their rules, and with their tables
ROSTER = "roster"  # changes among members and entrants come alone
SOUNDS = "sounds"  # those that a mod plays
FEATURES = RULES, ROSTER, SOUNDS
Text = Annotated[str, Meta(max_length=200)]


def room_link(site: str, code: str) -> str:
    return f"{site}/?room={code}"


class Message(Struct, tag_field="command", rename="camel"):
    pass


class Hello(Message, tag="hello"):
    version: int
    name: Text = ""
    token: Text | None = None
    features: Annotated[tuple[Text, ...], Meta(max_length=32)] = ()  # unknown ones are ignored


class Leave(Message, tag="leave"):
    """Gives up the seat and the token."""


class ListRooms(Message, tag="list-rooms"):
    pass


class Routed(Message, kw_only=True):
    """In a cluster it may be answered with a redirect, unless it says `here`."""

    here: bool = False


class CreateRoom(Routed, tag="create-room"):
    mode: Text
    nickname: Text | None = None


class JoinRoom(Routed, tag="join-room"):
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


class PickAnswer(Message, tag="answer"):
    """To the question of that number."""

    question: int
    index: int


class SetTeam(Message, tag="set-team"):
    team: Text


class GetRecords(Message, tag="get-records"):
    pass


class GetScene(Message, tag="get-scene"):
    """Asks for the scene again in a new epoch, and so for every entity whole."""


class SetView(Message, tag="set-view"):
    """An upright view is 600 x 800 instead of 800 x 600."""

    upright: bool


class JoinEvent(Message, tag="join-event"):
    """Under the present nickname. `join-room` takes an event's code too."""

    code: Text


class SetNickname(Message, tag="set-nickname"):
    nickname: Text


class FollowEvent(Routed, tag="follow-event"):
    """Without entering it. With no code, the one that is on the projector."""

    code: Text | None = None


class Watch(Message, tag="watch"):
    """A group of the running round, from 0, or none."""

    group: int | None = None


class SetAdmin(Message, tag="set-admin"):
    password: Text


class ListEvents(Message, tag="list-events"):
    pass


class CreateEvent(Message, tag="create-event"):
    plan: Plan


class _ToAnEvent(Message, kw_only=True):
    """With no code, the event that the sender follows, or else the one on the projector."""

    code: Text | None = None


class GameStart(_ToAnEvent, tag="game-start"):
    pass


class GameRise(_ToAnEvent, tag="game-rise"):
    pass


class RedoRound(_ToAnEvent, tag="redo-round"):
    pass


class EndRound(_ToAnEvent, tag="end-round"):
    pass


class KickEntrant(_ToAnEvent, tag="kick-entrant"):
    id: int


class ReleaseEntrant(_ToAnEvent, tag="release-entrant"):
    id: int


class RenameEntrant(_ToAnEvent, tag="rename-entrant"):
    id: int
    nickname: Text


class LockEvent(_ToAnEvent, tag="lock-event"):
    locked: bool


class FillEvent(_ToAnEvent, tag="fill-event"):
    players: int


class CloseEvent(_ToAnEvent, tag="close-event"):
    pass


class GetResults(_ToAnEvent, tag="get-results"):
    pass


OwnerCommand = SetRoom | AddBot | Kick | StartRound | StopRound
PlayCommand = Restart | Tap | PickAnswer | SetTeam | GetRecords
RoomCommand = ListRooms | CreateRoom | JoinRoom | LeaveRoom
EventCommand = JoinEvent | SetNickname | FollowEvent | Watch | SetAdmin
RoundCommand = GameStart | GameRise | RedoRound | EndRound
RosterCommand = KickEntrant | ReleaseEntrant | RenameEntrant | LockEvent | FillEvent
HostCommand = ListEvents | CreateEvent | CloseEvent | GetResults | RoundCommand | RosterCommand
ServerCommand = RoomCommand | OwnerCommand | PlayCommand | EventCommand | HostCommand
Command = Hello | Leave | GetScene | SetView | ServerCommand
