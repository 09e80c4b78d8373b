"""What a server tells a client, each declared once, with its ranges."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from netcode.protocol.commands import CreateRoom, FollowEvent, JoinRoom, Message
from netcode.protocol.display import (
    DEFAULT_READOUTS,
    Announcement,
    Backdrop,
    Controls,
    HudValue,
    Moment,
    NumberTable,
    Question,
    Standing,
    Style,
    TeamStanding,
    WhoseTurn,
)
from netcode.protocol.drawing import Piece
from netcode.protocol.patches import Step
from netcode.protocol.plan import MOST_ROUNDS, Plan, Round
from netcode.protocol.snapshot import Layout
from netcode.protocol.tiles import ChangedTiles, WholeLevel

Tick = Annotated[int, Meta(ge=0, le=0xFFFFFFFF)]
Phase = Literal["lobby", "playing", "results"]
Url = Annotated[str, Meta(max_length=300)]
Digest = Annotated[str, Meta(pattern=r"^[0-9a-f]{64}\Z")]
MOST_FILES = 100  # of one mod
EventPhase = Phase | Literal["finished"]


class Part(Struct, frozen=True, rename="camel"):
    pass


class ModInfo(Part, frozen=True):
    name: str
    version: str
    predicted: bool


class Game(Part, frozen=True, omit_defaults=True):
    """A mode that a room can play, and what its owner can choose for it."""

    mode: str
    bots: bool
    choices: dict[str, Annotated[tuple[str, ...], Meta(min_length=1)]]
    of_class: bool = False  # a pupil has handed it in
    controls: Controls = Controls()


class Member(Part, frozen=True, omit_defaults=True):
    id: int
    name: str
    bot: bool
    away: bool
    by_name: bool = False  # this entrant's place has passed to them from another device
    offered: bool = False  # it passes to the next device that joins under this name
    style: Style | None = None  # if it is not their id's
    keeps_colour: bool = False  # They have asked for it, so nobody else in this room can.
    wins: int = 0  # in this room


class RoomFacts(Part, frozen=True):
    """What anyone may know of a room, or of an event, which has a `name`."""

    code: str
    mode: str
    phase: Phase
    players: int
    seats: int
    name: str | None = None


class Times(Part, frozen=True):
    """Each player's `best` time in a round, such as a lap, by id. If any `options` were on, those
    kept the times out of the records."""

    best: dict[int, str]
    options: tuple[str, ...]


class RoomView(Part, frozen=True):
    """An endless room has no lobby: people come, go and restart at any time."""

    code: str
    mode: str
    phase: Phase
    endless: bool
    seats: int
    choices: dict[str, str]
    results: tuple[Standing, ...]
    members: tuple[Member, ...] = ()
    owner: int | None = None
    public: bool = False
    teams: tuple[TeamStanding, ...] = ()  # in the lobby, and with the results
    removed: tuple[Member, ...] = ()  # for its owner and the host
    finer: dict[int, str] = {}  # by id: scores to show, where those of the results hide a gap
    missing: int = 0  # players, before a round can start
    times: Times | None = None  # with the results


class AttemptFacts(Part, frozen=True):
    """An attempt at a round, from 1, and how many of its `heats` were `played`."""

    number: int
    played: int
    heats: int


class EventView(Part, frozen=True):
    """While it is playing, the last of `rounds` is that one. `standings` come at the finish, and
    in a cup after each round."""

    plan: Plan
    phase: EventPhase
    locked: bool
    entrants: tuple[Member, ...]
    rounds: Annotated[tuple[Round, ...], Meta(max_length=MOST_ROUNDS)]
    standings: tuple[Standing, ...]
    by_teams: bool = False  # the last round was, and one team won it
    # In a cup, by entrant: the points that the last round gave, and the places that they climbed.
    moves: dict[int, tuple[int, int]] = {}
    left: tuple[int, ...] = ()  # entrants who sit a round out unless they come back first
    removed: tuple[Member, ...] = ()  # for the host
    interrupted: bool = False  # the last of `rounds` has heats that are still to be played
    times: Times | None = None  # of the last of `rounds`, by entrant
    attempt: int = 0  # at the last of `rounds`
    other_attempts: tuple[AttemptFacts, ...] = ()  # at that round, for the host to go back to
    id: str = ""  # for the host, as is the next
    edits: int = 0  # how often its rounds have been changed

    def has_bye(self, entrant: int | None) -> bool:
        entries = (entry for played in self.rounds[-1:] for group in played for entry in group)
        return any(each.id == entrant and each.place and each.score is None for each in entries)


class HostNews(Part, frozen=True, omit_defaults=True):
    """What the host has done that concerns everyone."""

    paused: bool = False
    resuming: bool = False  # the pause is about to end
    announcement: str = ""
    no_new_rooms: bool = False
    projector: str = ""  # for hosts: the code of the room that it shows, in the place of the event
    pinned: int = 0  # the group, from 1, that the projector stays on in this round
    site: str = ""  # the link to hand out, if the host has picked one or the network has changed
    gathering: str = ""  # the code of an event that everyone is asked into
    password: str = ""  # to join; told to hosts and to those who have given it, for QR codes


class Welcome(Message, tag="welcome"):
    """`site` is where a browser finds this server. Without a `udp_host`, datagrams go to the
    address that the WebSocket reached. `nodes` are where else to ask if this one goes silent."""

    token: str
    session: Annotated[int, Meta(ge=0, le=0xFFFFFFFF)]
    key: Annotated[bytes, Meta(min_length=32, max_length=32)]
    udp_port: Annotated[int, Meta(ge=1, le=0xFFFF)]
    site: Url
    udp_host: Annotated[str, Meta(max_length=45)] | None = None
    nodes: tuple[Url, ...] = ()
    run: str = ""  # another after a restart


class Pong(Message, tag="pong"):
    pass


class Redirect(Message, tag="redirect"):
    """Leave, say hello there, and send `then`. Without it, that is where the token belongs."""

    url: Url
    then: CreateRoom | JoinRoom | FollowEvent | None = None


class Games(Message, tag="games"):
    games: tuple[Game, ...]
    translations: dict[str, dict[str, str]]
    event_games: tuple[Game, ...] = ()  # those that only an event can play
    # Mods' pictures and sounds: the SHA-256 of each, by name.
    files: Annotated[dict[str, Digest], Meta(max_length=10 * MOST_FILES)] = {}
    long_sounds: tuple[str, ...] = ()  # those of the files that are best fetched only when played


class Place(Message, tag="place"):
    """Where the receiver is. `seat` is their id in the room, and `entrant` in the event. An
    onlooker has neither."""

    name: str
    room: RoomView | None = None
    seat: int | None = None
    event: EventView | None = None
    entrant: int | None = None
    admin: bool = False
    host: HostNews = HostNews()
    # An entrant, and the number of a device that asks for that place. A player sees only their own.
    claims: tuple[tuple[int, int], ...] = ()


class Change(Message, tag="change"):
    """What has changed about the receiver's place."""

    patch: list[Step]


class Rooms(Message, tag="rooms"):
    rooms: tuple[RoomFacts, ...]


class PastFacts(Part, frozen=True):
    id: str
    code: str
    name: str
    closed_at: float  # Unix time
    players: int


class Events(Message, tag="events"):
    """The one on the projector is last, and so is the latest of the `past` ones."""

    events: tuple[RoomFacts, ...]
    free_code: str
    past: tuple[PastFacts, ...] = ()


class Gathered(Message, tag="gathered"):
    """Names. Those `asleep` come when they wake, and `missed` has the others by reason key."""

    code: str
    came: list[str] = []
    asleep: list[str] = []
    missed: dict[str, list[str]] = {}


class Visitor(Part, frozen=True):
    """Someone on the server, and the code of their room or event."""

    id: int
    name: str
    where: str | None
    away: bool


class ModState(Part, frozen=True):
    """A mod that did not load has no `version`. `faults` counts the rounds now being played in
    which a part of it is switched off."""

    name: str
    version: str | None
    optional: bool
    problem: str | None
    faults: int


class Reach(Part, frozen=True):
    """How phones can reach this server, and how far the last one got in the check-up."""

    sites: tuple[str, ...]  # its links, one for each of its networks
    picked: str  # by the host
    local_link: str  # by its name in mDNS
    port: int
    firewall_rules: tuple[str, ...]  # commands, on Windows
    page_came: bool
    round_trip: int | None  # ms


class Overview(Message, tag="overview"):
    """The whole server, for its host. `cup` is a plan that is ready to be created."""

    rooms: tuple[RoomFacts, ...]
    players: tuple[Visitor, ...]
    unlisted: int
    removed: tuple[Member, ...]
    mods: tuple[ModState, ...]
    arena: bool
    filter_names: bool
    words: tuple[str, ...]
    allowed_names: tuple[str, ...]
    refused_names: tuple[str, ...]  # lately
    cup: Plan
    host_pass: str
    reach: Reach
    folder: str  # the data folder


class FoundRecord(Part, frozen=True):
    board: str
    owner: str
    name: str
    score: int | str
    hidden: bool  # its owner has been removed


class FoundRecords(Message, tag="found-records"):
    boards: tuple[str, ...]  # all that there are
    records: tuple[FoundRecord, ...]
    unlisted: int


class HeatNews(Part, frozen=True):
    """Of a group that is playing, from 0. `leader` is a player or a team that is alone in front."""

    group: int
    leader: str | None
    moment: Moment | None


class Heats(Message, tag="heats"):
    heats: tuple[HeatNews, ...]


class Results(Message, tag="results"):
    code: str
    csv: str


class Scene(Message, tag="scene"):
    """All that is needed to read the snapshots of one epoch, and to predict and draw them.
    Ticks run on from one scene to the next while `match` stays the same."""

    epoch: Annotated[int, Meta(ge=0, le=255)]
    match: int
    mode: str
    snapshot_ticks: Annotated[int, Meta(ge=1, le=120)]
    begins: Tick
    ends: Tick | None
    backdrop: Backdrop
    controls: Controls
    components: Annotated[tuple[Layout, ...], Meta(max_length=1000)]
    predicted: tuple[str, ...]
    mods: tuple[ModInfo, ...]
    settings: dict[str, dict[str, object]]
    # Fields of the own entity for the HUD: a component and a field, by translation key.
    readouts: dict[str, tuple[str, str]] = field(default_factory=DEFAULT_READOUTS.copy)
    angles: bool = False  # Each line of a snapshot ends with its entity's Heading.
    tables: dict[str, NumberTable] = {}
    # The trees of those `predicted` that are rules. Each is JSON text, so that a bad one spoils
    # only itself.
    rules: dict[str, str] = {}
    predictable: bool = True  # false when the server alone can tell how a player moves
    level: int = 0  # Unless it is 0, the map is the last `level` that has come. Each has another.


class Board(Message, tag="board", omit_defaults=True):
    """The live ranking: its top ten, and the receiver's own row when that is lower."""

    players: int
    rows: tuple[Standing, ...]
    teams: tuple[TeamStanding, ...] = ()
    styles: dict[int, Style] = {}  # of those rows whose style is not their id's


class Hud(Message, tag="hud", omit_defaults=True):
    values: dict[str, HudValue]
    question: Question | None = None
    announcement: Announcement | None = None
    ended: Tick | None = None  # the round was decided then, and nothing moves any more
    music: str | None = None  # the name of a sound to loop
    turn: WhoseTurn | None = None
    due: Tick | None = None  # when the turn or the question is over
    moment: Moment | None = None  # only for those who have no seat


class HudValues(Message, tag="values"):
    """Some values of the last `hud` have changed, and nothing else of it."""

    values: dict[str, HudValue]


class Sounds(Message, tag="sounds"):
    """To play now: names of `Games.files`, or of built-in sounds."""

    names: tuple[str, ...]


class Drawn(Message, tag="drawing"):
    """With `anew` these are all the pieces so far. Each wipe begins another `sheet`."""

    sheet: int
    anew: bool
    pieces: list[Piece]


class Died(Message, tag="died", omit_defaults=True):
    tick: int
    by: int | None  # the id of what hit them
    score: int
    rank: int | None  # of their best, in the records
    best: int | None = None
    place: tuple[int, int] | None = None  # and how many were alive with them


class RoundEnded(Message, tag="round-ended", omit_defaults=True):
    rows: tuple[Standing, ...]
    teams: tuple[TeamStanding, ...] = ()


class Records(Message, tag="records"):
    rows: tuple[Standing, ...]
    own: int | None = None  # the index of the receiver's row, since a name may be there twice


class Refusal(Message, tag="error"):
    """`reason_key` is also a translation key, and `details` fill in its blanks. After a `final`
    one the server closes the connection, and there is no use in coming back with the token."""

    reason_key: str
    details: dict[str, str | int] = {}
    final: bool = False


class ModProblem(Message, tag="mod-problem"):
    """For a host: what a mod did wrong, and where."""

    text: str


EventAnswer = Events | Heats | Gathered | Results
Answer = Welcome | Pong | Rooms | Records | EventAnswer | Overview | FoundRecords
InAMatch = (
    Scene | WholeLevel | ChangedTiles | Drawn | Board | Hud | HudValues | Sounds | Died | RoundEnded
)
Notice = Answer | Redirect | Games | Place | Change | InAMatch | ModProblem | Refusal
