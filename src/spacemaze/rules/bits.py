"""Sets of cells, dice, aliens or options, each as one integer with a bit for every member."""

from mypy_extensions import i64


def bit(member: i64) -> i64:
    """The set that holds one cell, die or option."""
    one: i64 = 1
    return one << member


def has_bit(members: i64, member: i64) -> bool:
    return (members >> member) & 1 != 0


def count_bits(members: i64) -> i64:
    """How many members a set of up to 32 has."""
    pairs = members - ((members >> 1) & 0x55555555)
    nibbles = (pairs & 0x33333333) + ((pairs >> 2) & 0x33333333)
    octets = (nibbles + (nibbles >> 4)) & 0x0F0F0F0F
    return ((octets * 0x01010101) >> 24) & 0xFF


def lowest_bit(members: i64) -> i64:
    return count_bits((members & -members) - 1)


def nth_bit(members: i64, index: i64) -> i64:
    while index > 0:
        members &= members - 1
        index -= 1
    return lowest_bit(members)


def each_bit(members: i64) -> list[int]:
    found: list[int] = []
    while members:
        found.append(lowest_bit(members))
        members &= members - 1
    return found
