"""The shapes of the page's answers and messages. Those of a position are in `scene.shapes`."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from spacemaze.coach import Hint, Review
from spacemaze.scene.shapes import Board, Entry, Offers, Reason
from spacemaze.table.chat import ChatLine
from spacemaze.table.events import Options, PublicSeat, Result
from spacemaze.table.listing import Credentials, Summary
from spacemaze.table.players import Player, Standing
from spacemaze.table.state import Status

Reach = Literal["machine", "network", "anywhere"]
Hands = dict[int, list[str]]  # by seat


class Card(TypedDict):
    """With the parameters of the built-in effects."""

    title: str
    cost: int
    count: int
    effect: str
    text: NotRequired[str]
    turns: NotRequired[list[str]]
    steps: NotRequired[int]
    distance: NotRequired[int]
    empty: NotRequired[bool]


class HandSizes(TypedDict):
    start: int
    limit: int


class Tokens(TypedDict):
    grab: int
    delivery: int
    win: int


class Switches(TypedDict, total=False):
    """Those that differ from their defaults."""

    after_delivery: str
    carrying_team_draws: bool
    boarding_steps: int
    hub_doors: str
    rob_on_display: bool


class Edition(TypedDict):
    """The keys that the page reads by name. All are declared in `rules.editions.keys`."""

    format: int
    name: str
    tiles: list[str]
    move_die: list[str]
    aliens_per_tile: int
    docks: dict[str, list[str]]
    hand: HandSizes
    tokens: Tokens
    rules: NotRequired[Switches]
    cards: dict[str, Card]


class EditionKey(TypedDict):
    """What the form needs to make a field."""

    path: str
    kind: str
    least: NotRequired[int]
    most: NotRequired[int]
    choices: NotRequired[list[str]]
    default: NotRequired[str | int | bool]
    example: NotRequired[str | int | bool | list[str]]


class Share(TypedDict):
    url: str | None  # where guests reach the game, ending in a slash; none if that is the page's own address
    reach: Reach
    may_open: bool  # whether this browser may let its network join


class Site(TypedDict):
    build: str
    version: str
    languages: dict[str, str]
    share: Share
    online: bool  # whether other devices can reach this host. If so, it has players
    thinks_less: list[str]  # the bots that search less here than on a server
    club: str | None
    push_key: str | None  # the public VAPID key, if notices can be pushed


class About(Site):
    bots: list[str]
    ladder: list[str]
    effects: dict[str, list[EditionKey]]  # the parameters of each
    card_keys: list[EditionKey]
    editions: dict[str, Edition]
    edition_keys: list[EditionKey]
    showcase: Board  # a picture for home
    longest_name: int


class Game(Summary):
    """A table on a list."""

    to_act: int | None  # the seat of the person whose turn it is
    seat: int | None  # of the asking player
    host: bool
    seconds_left: float | None


class Games(TypedDict):
    games: list[Game]
    damaged: list[str]  # the ids of tables that cannot be listed
    keys: list[Credentials]  # to the tables of this device's own screen
    more: bool


class SignedIn(Player):
    key: str


class Club(TypedDict):
    name: str
    open_tables: list[Game]
    playing_tables: list[Game]
    standings: list[Standing]


class Changed(TypedDict):
    """The change itself reaches the page as a `State`."""

    version: int


class Sat(Changed):
    seat: int


class NewKey(Changed):
    key: str


class Rematch(Changed):
    id: str


class OffersAt(Offers):
    version: int


class HintAt(Hint):
    version: int


class Frame(TypedDict):
    """One moment of a game, with the action that led to it."""

    entry: Entry | None
    board: Board
    hands: Hands  # the key's seat alone until the game is over, and then every seat


class ReplayPiece(TypedDict):
    """Moment N is the position after N actions."""

    status: Status
    result: Result | None
    seats: list[PublicSeat]
    edition: Edition
    edited: bool
    last: int
    start: int
    frames: list[Frame]


class ReviewProgress(TypedDict):
    done: int
    total: int
    review: Review | None


class Takeback(TypedDict):
    seat: int
    waiting: list[int]
    turns: int  # how far back it goes


class Headline(TypedDict):
    """What the API says of a table too."""

    version: int
    id: str
    status: Status
    result: Result | None
    seats: list[PublicSeat]
    seconds_left: float | None
    rematch: str | None


class State(Headline):
    """Sent at once, and for each new version."""

    type: Literal["state"]
    build: str
    options: Options
    takeback: Takeback | None
    board: Board | None  # none before the start
    keep: int  # the story keeps its first so many entries,
    entries: list[Entry]  # and gains these
    mine: list[int | None]  # the seat of each key of the hello
    player_seat: int | None
    claimed: list[bool]  # for each seat, whether it has a player
    host: bool
    head_start: list[int]
    rated: bool  # whether it may yet be
    edited: bool  # whether the edition has a built-in one's name, and other rules
    hands: Hands
    undo: dict[int, Literal["step", "turn", "ask"]]
    offers: NotRequired[Offers]  # if a seat at this screen is to act, and the host can spare the work
    edition: NotRequired[Edition]  # in the first state


class PresenceMessage(TypedDict):
    type: Literal["presence"]
    seats: list[bool]
    host: bool
    watchers: int
    idle: int | None  # the seat whose turn has lasted so long that any player may give it to a bot


class ChatMessage(TypedDict):
    type: Literal["chat"]
    lines: list[ChatLine]


class Beat(TypedDict):
    type: Literal["beat"]


class Gone(TypedDict):
    """The table does not exist, or was deleted."""

    type: Literal["gone"]


class Refused(TypedDict):
    type: Literal["refused"]
    reason: Reason


class GameChanged(TypedDict):
    """To home, when a table's seats or turn have changed."""

    type: Literal["game"]
    game: Game


class GameGone(TypedDict):
    """To home, when a table has been deleted."""

    type: Literal["game_gone"]
    id: str


Message = State | GameChanged | GameGone | PresenceMessage | ChatMessage | Beat | Gone | Refused
