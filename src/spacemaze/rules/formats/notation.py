"""Actions as text. Each has exactly one spelling, and only that one is read."""

from typing import Final

from mypy_extensions import i64

from spacemaze.rules.cards.effects import effect_of
from spacemaze.rules.codes import (
    DISCARD_CARD,
    DRAW_CARD,
    END,
    MOVE,
    PLAY,
    SKIP,
    STEP,
    card_code,
    card_of,
    die_code,
    die_of,
    kind_of,
    move_dice_of,
    play_code,
    step_code,
    where_of,
    which_of,
)
from spacemaze.rules.dice import FIRST_MOVE_DIE
from spacemaze.rules.edition import Card, Edition
from spacemaze.rules.maze import COLOURS
from spacemaze.rules.steps import STEP_NAMES

UNREADABLE: Final = -1

_STEPS: Final[dict[str, int]] = {
    f"{COLOURS[colour]} {name}": step_code(colour, step) for colour in range(3) for step, name in enumerate(STEP_NAMES)
}


def spell(edition: Edition, code: i64, action_dice: i64 = 0) -> str:
    kind = kind_of(code)
    if kind == STEP:
        return f"{COLOURS[which_of(code)]} {STEP_NAMES[where_of(code)]}"
    if kind == END:
        return "end"
    if kind == MOVE:
        return "move " + edition.die_names[die_of(code)]
    if kind == SKIP:
        return "skip " + edition.die_names[die_of(code)]
    if kind == PLAY:
        card = edition.cards[card_of(code)]
        target = effect_of(card).aim.spell(card, which_of(code), where_of(code))
        return f"{card.id} {edition.die_names[die_of(code)]} {target}".rstrip()
    if kind == DRAW_CARD:
        return "draw " + edition.cards[card_of(code)].id
    if kind == DISCARD_CARD:
        return "discard " + edition.cards[card_of(code)].id
    return " ".join(["roll", *edition.spell_dice(action_dice, move_dice_of(code))])


def read(edition: Edition, text: str) -> i64:
    """The code of any action but a roll, legal or not, or `UNREADABLE`."""
    if text == "end":
        return END
    if text in _STEPS:
        return _STEPS[text]
    verb, _, rest = text.partition(" ")
    if verb in ("draw", "discard") and rest in edition.card_by_id:
        return card_code(DRAW_CARD if verb == "draw" else DISCARD_CARD, edition.card_by_id[rest].number)
    name, space, target = rest.partition(" ")
    die = edition.die_by_name.get(name, UNREADABLE)
    if die == UNREADABLE or (space and not target):
        return UNREADABLE
    if die >= FIRST_MOVE_DIE:
        return die_code(MOVE, die) if verb == "move" and not target else UNREADABLE
    if verb == "skip" and not target:
        return die_code(SKIP, die)
    card = edition.card_by_id.get(verb)
    if card is None or target not in _targets(card):
        return UNREADABLE
    which, where = card.targets[target]
    return play_code(card.number, die, which, where)


def _targets(card: Card) -> dict[str, tuple[int, int]]:
    if not card.targets:
        effect = effect_of(card)
        card.targets = {
            effect.aim.spell(card, which, where): (which, where)
            for which in range(int(effect.aim.whiches))
            for where in range(int(effect.aim.wheres))
        }
    return card.targets
