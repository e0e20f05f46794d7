"""What the network is told about a position: one team's groups of features.

A feature is one entry of a group, picked by up to four small numbers. Each team has its own copy of every group, in
turn order from the seat whose chance is judged. Nothing here names a card, a dock or a goal: `board` and
`round_features` measure those from the edition.
"""

from typing import Final

from mypy_extensions import i64


class Group:
    def __init__(self, name: str, a: i64, b: i64, c: i64, d: i64) -> None:
        self.name = name
        self.shape: list[int] = [a, b, c, d]
        self.first: i64 = GROUPS[-1].end if GROUPS else 0
        self.end: i64 = self.first + a * b * c * d
        self._b = b
        self._c = c
        self._d = d
        GROUPS.append(self)

    def at(self, a: i64, b: i64, c: i64, d: i64) -> i64:
        return self.first + ((a * self._b + b) * self._c + c) * self._d + d


GROUPS: Final[list[Group]] = []

# Who holds the artifact, as one team sees it.
ON_HUB: Final = 0
OURS: Final = 1
THEIRS: Final = 2

# An alien's pace: the steps that the pool still offers it.
NO_FEET: Final = 0
ONE_FOOT: Final = 1
TWO_FEET_AT_RISK: Final = 2  # a rival picks first, and could take the only such die
TWO_FEET: Final = 3
UNROLLED: Final = 4
ON_DISPLAY: Final = 5

# A team's action dice still to take are 0, 1, 2, or this between rounds.
NEXT_ROUND: Final = 3

# The sorts of card. `UNSEEN` is one that a planned step will draw.
SORTS: Final = 8
UNSEEN: Final = 7

# A race: whether the carrier could be home this round, and whether this team acts before that.
NO_RACE: Final = 0
HOME_LATER: Final = 1
HOME_AFTER_US: Final = 2
HOME_BEFORE_US: Final = 3
WE_CARRY: Final = 4

# Of the round and the cards.
DRAFT: Final = Group("draft", 2, 4, 4, 1)  # has moved, action dice to take, turns to wait
GOAL: Final = Group("goal", 4, 4, 1, 1)  # deliveries to win, grabs to win
HAND: Final = Group("hand", 8, 4, 1, 1)  # cards, action dice to take
POOL: Final = Group("pool", 6, 6, 2, 1)  # highest die, second highest, action dice to take
CARD: Final = Group("card", SORTS, 4, 2, 1)  # sort, dice that pay for it, copies; of the judged seat alone

# Of each alien but the carrier.
WAY: Final = Group("way", 3, 6, 6, 4)  # holder, pace, steps to the artifact, the same with one shut passage
BOOST: Final = Group("boost", 3, 6, 4, 3)  # holder, could dash or beam or step, steps, tiles apart
PLACE: Final = Group("place", 3, 6, 4, 4)  # holder, tiles from the hub, from its dock, from a rival's dock
HUB_WAY: Final = Group("hub way", 2, 3, 6, 4)  # holder, carrier's way home, steps to the hub, with one shut passage

# Of the carrier.
CARRY: Final = Group("carry", 7, 6, 4, 1)  # way home, pace, could dash or beam
ESCORT: Final = Group("escort", 4, 2, 3, 3)  # way home, a rival could beam it, teammates near, tiles from the hub

# Of the team's best-placed alien.
THREAT: Final = Group("threat", 5, 5, 4, 2)  # race, threat, turns to wait, between rounds
STAKES: Final = Group("stakes", 5, 3, 3, 3)  # threat, holder, deliveries to win, grabs to win

FEATURES_A_TEAM: Final[i64] = GROUPS[-1].end
