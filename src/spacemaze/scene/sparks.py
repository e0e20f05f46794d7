"""Which card plays would help the acting team to get about, so that the page can mark them."""

from spacemaze.rules.cells import HUB, UFO, holds, only, size
from spacemaze.rules.state import NOBODY, State
from spacemaze.rules.steps import walks

NO_HELP, OPENS_A_WAY, NEARS_THE_GOAL = 0, 1, 2

_NEAR = 2  # steps: what one move die can give an alien
_FAR = 5  # steps: beyond this, the maze will have changed before the alien gets there

Outlook = list[tuple[int, int]]


def outlook(state: State) -> Outlook:
    """For each of the acting seat's aliens: how many cells are near, and how far its goal is."""
    return [_outlook(state, alien) for alien in range(3 * state.turn, 3 * state.turn + 3)]


def spark(before: Outlook, after: Outlook) -> int:
    if min(distance for _, distance in after) < min(distance for _, distance in before):
        return NEARS_THE_GOAL
    return OPENS_A_WAY if any(now[0] > was[0] for was, now in zip(before, after, strict=True)) else NO_HELP


def _outlook(state: State, alien: int) -> tuple[int, int]:
    if state.on_display(alien):
        return 0, _FAR + 1
    seat = alien // 3
    team_carries = state.carrier != NOBODY and state.carrier // 3 == seat
    goal = state.dock(seat) if alien == state.carrier else HUB if team_carries else state.artifact()
    outside = state.place(alien) == UFO
    reach = only(state.dock(seat) if outside else state.place(alien))
    near, distance = 0, _FAR + 1
    for walked in range(_FAR + 1):
        if holds(reach, goal):
            distance = min(distance, walked + outside)
        if walked == _NEAR:
            near = size(reach)
        reach |= walks(state, alien, reach)
    # While the team has the artifact, only the carrier's way counts.
    return near, _FAR + 1 if team_carries and alien != state.carrier else distance
