"""What a client can ask for, each declared once, with its ranges."""

from typing import Annotated
from urllib.parse import urlencode

from msgspec import Meta, Struct

from netcode.protocol.display import AnswerText, Pixels, Style
from netcode.protocol.drawing import Ink, Points, StrokeNumber, Width
from netcode.protocol.plan import MOST_PLAYERS, MOST_ROUNDS, Plan, RoundPlan

ARENA = "ARENA"  # the public arena's code
Text = Annotated[str, Meta(max_length=200)]


def room_link(site: str, code: str, password: str = "") -> str:
    query = urlencode({key: value for key, value in (("room", code), ("key", password)) if value})
    return f"{site}/?{query}" if query else site


class Message(Struct, tag_field="command", rename="camel"):
    pass


class Hello(Message, tag="hello"):
    version: int
    name: Text = ""
    token: Text | None = None
    host_pass: Text = ""  # from an `overview`
    here: bool = False  # the token is from a node that has just sent them on to this one


class GivePassword(Message, tag="give-password"):
    """The join password. A wrong one shows only when it is needed."""

    password: Text


class Leave(Message, tag="leave"):
    """Gives up the seat, and ends the connection."""


class Ping(Message, tag="ping"):
    """For a page, which cannot see the WebSocket's own pings."""


class CheckIn(Message, tag="check-in"):
    """A page that was opened from the host's check-up has its socket."""

    round_trip: Annotated[int, Meta(ge=0, le=60_000)]  # ms


class ListRooms(Message, tag="list-rooms"):
    pass


class Routed(Message, kw_only=True):
    """In a cluster it may be answered with a redirect, unless it says `here`."""

    here: bool = False


class CreateRoom(Routed, tag="create-room"):
    mode: Text
    nickname: Text | None = None
    language: Text = ""  # the sender's, for a game that has a choice of that name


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
    language: Text = ""  # as for a new room


class AddBot(Message, tag="add-bot"):
    pass


class Kick(Message, tag="kick"):
    id: int


class Restore(Message, tag="restore"):
    """One of the room's `removed`."""

    id: int


class StartRound(Message, tag="start-round"):
    pass


class StopRound(Message, tag="stop-round"):
    """Back to the lobby, from a round or from its results."""

    results: bool = False  # a round that is running ends with the standings so far instead


class Restart(Message, tag="restart"):
    pass


class Tap(Message, tag="tap"):
    x: Pixels
    y: Pixels


class PickAnswer(Message, tag="answer"):
    """To the question of that number."""

    question: int
    index: int


class TypeAnswer(Message, tag="type-answer"):
    question: int
    text: AnswerText


class Draw(Message, tag="draw"):
    """Adds to a stroke, which the sender numbers. With no points, it undoes that stroke."""

    sheet: int
    stroke: StrokeNumber
    ink: Ink = 0
    width: Width = 0
    points: Points = []


class Skip(Message, tag="skip"):
    """Wipes that drawing and ends that turn. Either is ignored if there has been another since."""

    sheet: int | None = None
    turn: int | None = None


class SetTeam(Message, tag="set-team"):
    team: Text


class SetStyle(Message, tag="set-style"):
    """From the next round or life on. In a room, whoever asked first keeps a colour."""

    style: Style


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
    """Without entering it. A host may leave the code out, for the one on the projector."""

    code: Text | None = None


class Watch(Message, tag="watch"):
    """A group of the running round, from 0, or none."""

    group: int | None = None


class GetHeats(Message, tag="get-heats"):
    """What is happening in each, of the event that the sender follows."""


class WatchRoom(Message, tag="watch-room"):
    """For a host, or of the room that is on the projector."""

    code: Text


class SetAdmin(Message, tag="set-admin"):
    password: Text


class ListEvents(Message, tag="list-events"):
    pass


class CreateEvent(Message, tag="create-event"):
    plan: Plan


class _ToAnEvent(Message, kw_only=True):
    """With no code, the event that the sender follows, or else the one on the projector."""

    code: Text | None = None
    event: Text | None = None  # its id, since a later event may have the same code


class _ToARound(_ToAnEvent, kw_only=True):
    """If it names a `round`, from 1, and the event has moved on from there, nothing happens."""

    round: int | None = None


class GameStart(_ToARound, tag="game-start"):
    pass


class GameRise(_ToARound, tag="game-rise"):
    pass


class RedoRound(_ToARound, tag="redo-round"):
    """If it names an `attempt`, and there has been another since, nothing happens."""

    attempt: int | None = None


class ChooseAttempt(_ToARound, tag="choose-attempt"):
    """Goes back to another attempt at the last round, from 1."""

    attempt: int


class SetRounds(_ToARound, tag="set-rounds"):
    """All of the plan's rounds. Those that have been played must stay as they are."""

    rounds: Annotated[tuple[RoundPlan, ...], Meta(min_length=1, max_length=MOST_ROUNDS)]
    edits: int | None = None  # as in the event that was edited, in case another host has since


class EndRound(_ToARound, tag="end-round"):
    pass


class FinishEvent(_ToARound, tag="finish-event"):
    pass


class Gather(_ToAnEvent, tag="gather"):
    pass


class RestoreEntrant(_ToAnEvent, tag="restore-entrant"):
    id: int


class KickEntrant(_ToAnEvent, tag="kick-entrant"):
    id: int


class ReleaseEntrant(_ToAnEvent, tag="release-entrant"):
    id: int
    to: int | None = None  # the number of a device that claims the place


class RenameEntrant(_ToAnEvent, tag="rename-entrant"):
    id: int
    nickname: Text
    fixed: bool = False  # they cannot change it


class LockEvent(_ToAnEvent, tag="lock-event"):
    locked: bool


class FillEvent(_ToAnEvent, tag="fill-event"):
    players: int


class CloseEvent(_ToARound, tag="close-event"):
    """Moves it to the past events."""


class GetResults(_ToAnEvent, tag="get-results"):
    past: Text | None = None  # the id of a past event
    decimal_comma: bool = False  # as a German or a French spreadsheet expects


class DeleteEvent(Message, tag="delete-event"):
    """Erases one of the past events."""

    id: Text


class GetOverview(Message, tag="get-overview"):
    pass


class SetControls(Message, tag="set-controls"):
    """What is left out stays as it is. An empty text switches its thing off."""

    paused: bool | None = None
    new_rooms: bool | None = None
    arena: bool | None = None
    projector: Text | None = None  # a room's code
    pinned: Annotated[int, Meta(ge=0, le=MOST_PLAYERS)] | None = None  # a group from 1, or 0
    announcement: Text | None = None
    join_password: Text | None = None
    filter_names: bool | None = None
    site: Text | None = None  # the link to hand out, such as a tunnel's


class EditWords(Message, tag="edit-words"):
    """The filter's words, and the whole names that it lets through all the same."""

    add: tuple[Text, ...] = ()
    remove: tuple[Text, ...] = ()
    allow: tuple[Text, ...] = ()
    disallow: tuple[Text, ...] = ()


class CloseRoom(Message, tag="close-room"):
    code: Text


class RemovePlayer(Message, tag="remove-player"):
    id: int


class RestorePlayer(Message, tag="restore-player"):
    """One of the overview's `removed`."""

    id: int


class RenamePlayer(Message, tag="rename-player"):
    id: int
    nickname: Text


class FindRecords(Message, tag="find-records"):
    """Those whose name holds this text, on one board or on all."""

    name: Text = ""
    board: Text = ""


class DeleteRecord(Message, tag="delete-record"):
    """With its replay."""

    board: Text
    owner: Text


OwnerCommand = SetRoom | AddBot | Kick | Restore | StartRound | StopRound
PlayCommand = (
    Restart | Tap | PickAnswer | TypeAnswer | Draw | Skip | SetTeam | SetStyle | GetRecords
)
RoomCommand = ListRooms | CreateRoom | JoinRoom | LeaveRoom | WatchRoom | GivePassword
EventCommand = JoinEvent | SetNickname | FollowEvent | Watch | GetHeats | SetAdmin
AttemptCommand = RedoRound | ChooseAttempt | SetRounds
RoundCommand = GameStart | GameRise | EndRound | FinishEvent | CloseEvent | AttemptCommand
EntrantCommand = KickEntrant | RestoreEntrant | ReleaseEntrant | RenameEntrant
RosterCommand = EntrantCommand | LockEvent | FillEvent | Gather
HostCommand = ListEvents | CreateEvent | DeleteEvent | GetResults | RoundCommand | RosterCommand
PlayerCommand = RemovePlayer | RestorePlayer | RenamePlayer
RecordCommand = FindRecords | DeleteRecord
ConsoleCommand = GetOverview | SetControls | EditWords | CloseRoom | PlayerCommand | RecordCommand
PlayersCommand = RoomCommand | OwnerCommand | PlayCommand | EventCommand | CheckIn
ServerCommand = PlayersCommand | HostCommand | ConsoleCommand
Command = Hello | Leave | Ping | GetScene | SetView | ServerCommand
