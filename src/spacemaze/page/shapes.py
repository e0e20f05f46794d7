"""The shapes of the page's answers and messages. Those of a position are in `scene.shapes`."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from spacemaze.coach import Hint, Review
from spacemaze.coach.lessons import Progress
from spacemaze.missions.journey import Kind
from spacemaze.missions.terms import StarState
from spacemaze.scene.shapes import Board, Entry, Offers, Reason, SandboxState
from spacemaze.table.chat import ChatLine
from spacemaze.table.events import Options, PublicSeat, Result
from spacemaze.table.listing import Removal, Summary
from spacemaze.table.outcomes import Uncounted
from spacemaze.table.players import Player, Standing
from spacemaze.table.state import Status
from spacemaze.table.waiting import Wait

Reach = Literal["machine", "network", "anywhere"]
TunnelStatus = Literal["off", "connecting", "on", "reconnecting", "missing", "failed", "hung", "died"]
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


class TunnelState(TypedDict):
    status: TunnelStatus
    complaint: str  # the last error in the log of `cloudflared`
    install: str  # the command that installs it on the host's system


class Share(TypedDict):
    url: str | None  # where guests reach the game, ending in a slash; none if that is the page's own address
    reach: Reach
    may_open: bool  # whether this browser may let its network join
    tunnel: NotRequired[TunnelState]  # if this browser may turn it on and off


class Site(TypedDict):
    build: str
    version: str
    languages: dict[str, str]
    share: Share
    online: bool  # whether other devices can reach this host
    club: str | None
    push_key: str | None  # the public VAPID key, if notices can be pushed


class Step(TypedDict):
    """Of the journey."""

    id: str
    kind: Kind
    chapter: str


class About(Site):
    bots: list[str]
    ladder: list[str]
    effects: dict[str, list[EditionKey]]  # the parameters of each
    card_keys: list[EditionKey]
    editions: dict[str, Edition]
    edition_keys: list[EditionKey]
    showcase: Board  # a picture for home
    first_step: Step
    most_missed: int  # turns in a row that may run out before a person counts as gone
    games_to_rank: int  # with fewer, a rating is provisional


class Game(Summary):
    """A table on a list."""

    to_act: int | None  # the seat of the person whose turn it is
    mine: list[int]  # the seats that are played at the asking player's screens
    own: int | None  # the one of those that is not a guest's
    host: bool
    your_turn: bool
    waits: list[Wait]  # all that it waits for the player to do
    notice_tag: str
    unread: bool  # whether its chat has news
    removal: Removal
    seconds_left: float | None


class Games(TypedDict):
    games: list[Game]  # those that wait for the player come first, the most urgent before the rest
    damaged: list[str]  # the ids of tables that cannot be read
    more: int  # the finished games that are left out


class Me(Player):
    stored: bool  # a player is, once they have something to keep


class Linked(TypedDict):
    link: str  # a position or a view, as the end of its address


class Made(TypedDict):
    id: str


class Done(TypedDict):
    pass


class Score(TypedDict):
    """The player's own wins and losses against a bot, or against a person, who has a name."""

    id: str
    name: str | None
    won: int
    lost: int


class Solving(TypedDict):
    tries: int  # the one in hand, or the one that solved it
    solved: bool  # before its solution was shown
    shown: bool


class OwnRules(TypedDict):
    id: str
    revision: int
    edition: Edition


class Earned(TypedDict):
    next_rival: str
    beaten: list[str]
    scores: list[Score]  # people and then bots, the latest first
    lessons: list[str]
    puzzles: dict[str, Solving]
    daily: dict[int, Solving]  # of the days near today
    streak: int
    rules: list[OwnRules]  # the latest first
    next_step: Step | None  # none once all are done
    stars: int


class MapStep(Step):
    done: bool
    begun: bool  # whether the player has a game of it that is not over
    stars: list[bool]  # for each of a mission's, whether any game has earned it
    onward: Step | None  # where to go after it


class Journey(TypedDict):
    steps: list[MapStep]
    next_step: Step | None


class MissionState(TypedDict):
    id: str
    rounds: int | None  # after which the game is stopped
    stars: list[StarState]  # the goal is the first


class Briefing(MissionState):
    board: Board
    rivals: list[str]


class LadderMove(TypedDict):
    move: Literal["up", "down", "top", "shaky", "stays"]
    next_rival: str  # as of that game


class Rating(TypedDict):
    before: int
    after: int
    games_to_rank: int  # how many more it then took for the rating not to be provisional


class Ending(TypedDict):
    """What a finished game did for the asking player."""

    ladder: LadderMove | None
    uncounted: Uncounted | None  # why a duel with a rival did not count on the ladder
    rating: Rating | None
    scores: list[Score]  # against those at this table
    onward: Step | None  # on the journey, if the game was a step of it
    ends_chapter: str | None  # of which that step is the last


class SeatLink(TypedDict):
    name: str
    yours: bool  # whether it is already played at this player's screens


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


class LessonState(SandboxState):
    progress: Progress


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
    head_start: list[int]
    mine: list[int]
    own: int | None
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
    moved: int  # the version at which the position last changed. A click that was made since then still holds
    mine: list[int]  # the seats that are played at this screen
    own: int | None  # the one of those that is not a guest's
    awaited: list[int]  # in a rematch, the seats whose people the clock waits for
    may_miss: list[int]  # for each seat, how many more turns in a row may run out before its person counts as gone
    if_one_resigns: Literal["stopped", "lost", "goes_on"]
    host: bool
    head_start: list[int]
    rated: bool  # whether it may yet be
    edited: bool  # whether the edition has a built-in one's name, and other rules
    hands: Hands
    undo: dict[int, Literal["step", "turn", "ask"]]
    offers: NotRequired[Offers]  # if a seat at this screen is to act, and the host can spare the work
    edition: NotRequired[Edition]  # in the first state
    mission: NotRequired[MissionState]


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


class News(TypedDict):
    """To home, at once and whenever the player's games, name or progress may have changed."""

    type: Literal["news"]


Message = State | News | PresenceMessage | ChatMessage | Beat | Gone | Refused
