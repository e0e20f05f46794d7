"""The 5 × 5 grid. A cell is `5 * file + rank`, which is also its name's string order; a set of cells is a bit mask."""

from typing import Final

from mypy_extensions import i64

CELLS: Final = 25
HUB: Final = 12
UFO: Final = 25  # the place of an alien that is on no cell

EVERY_CELL: Final = (1 << 25) - 1
TILES: Final = EVERY_CELL ^ (1 << HUB)
HAS_NORTH: Final = 0b01111_01111_01111_01111_01111
HAS_EAST: Final = (1 << 20) - 1
EDGE: Final = 0b11111_10001_10001_10001_11111

NORTH: Final = 0
EAST: Final = 1
SOUTH: Final = 2
WEST: Final = 3

CELL_NAMES: Final = tuple(file + rank for file in "abcde" for rank in "12345")
CELL_BY_NAME: Final = {name: cell for cell, name in enumerate(CELL_NAMES)}
RANKS_FROM_TOP: Final = tuple(tuple(range(rank, 25, 5)) for rank in (4, 3, 2, 1, 0))


_APART: Final = bytes([abs(a // 5 - b // 5) + abs(a % 5 - b % 5) for a in range(25) for b in range(25)])


def apart(cell: i64, other: i64) -> i64:
    """Steps between two cells, whatever the doors."""
    return _APART[25 * cell + other]


def across(cells: i64, northward: i64, eastward: i64) -> i64:
    """Where `cells` lead, either way, through the given sides. Each side is named by the cell to its south or west."""
    return (
        ((cells & northward) << 1) | ((cells >> 1) & northward) | ((cells & eastward) << 5) | ((cells >> 5) & eastward)
    )


def neighbours(cells: i64) -> i64:
    return across(cells, HAS_NORTH, HAS_EAST)


def side_toward(cell: i64, neighbour: i64) -> i64:
    if neighbour > cell:
        return NORTH if neighbour == cell + 1 else EAST
    return SOUTH if neighbour == cell - 1 else WEST
