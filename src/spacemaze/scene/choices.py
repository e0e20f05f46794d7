"""What a seat may do now, factored as the page offers it: dice, cards and their targets, and routes."""

from typing import Any

from spacemaze.rules import codes
from spacemaze.rules.cells import each
from spacemaze.rules.dice import die_colour
from spacemaze.rules.edition import Card
from spacemaze.rules.effects import effect_of
from spacemaze.rules.listing import plays_with
from spacemaze.rules.maze import COLOURS
from spacemaze.rules.play import paying_dice
from spacemaze.rules.position import View, state_of
from spacemaze.rules.state import NOBODY, PICK, STEPS, State
from spacemaze.rules.turns import open_dice
from spacemaze.rules.writing import spell_alien
from spacemaze.scene.routes import range_of, routes
from spacemaze.scene.sparks import outlook, spark
from spacemaze.scene.story import target


def offers(view: View) -> dict[str, Any]:
    return offers_of(state_of(view), NOBODY if view.seat is None else view.seat)


def offers_of(state: State, seat: int) -> dict[str, Any]:
    found: dict[str, Any] = {
        # They cost 0.2 ms in all, and save a request when an alien is chosen.
        "ranges": {spell_alien(alien): range_of(state, alien) for alien in range(3 * state.players)},
        "dice": [],
        "cards": {},
        "routes": {},
    }
    if seat == state.turn and state.phase == PICK:
        dice = open_dice(state, seat)
        found["dice"] = [state.edition.die_names[die] for die in each(dice)]
        held = [card for card in state.edition.cards if card.is_in(state.hands[seat])]
        found["cards"] = {card.id: _card(state, card, each(paying_dice(state, card, dice))) for card in held}
    elif seat == state.turn and state.phase == STEPS:
        found["routes"] = {letter: routes(state, colour) for colour, letter in enumerate(COLOURS)}
    return found


def _card(state: State, card: Card, paying: list[int]) -> dict[str, Any]:
    """The dice that can pay, cheapest first, and the targets. A target with a `colour` needs a die of that colour.

    `example` is a well-formed target, with which the page can ask why a die will not do.
    """
    effect = effect_of(card)
    now = outlook(state)
    one_of_each = {COLOURS[die_colour(die)] if effect.by_colour else None: die for die in paying}
    targets = []
    for letter, die in one_of_each.items():
        for code in plays_with(state, card, die):
            aim = (card, die_colour(die), codes.which_of(code), codes.where_of(code))
            after = state.copy()
            effect.play(after, *aim)
            words = effect.spell(card, codes.which_of(code), codes.where_of(code))
            targets.append(
                target(state, *aim) | {"words": words, "colour": letter, "spark": spark(now, outlook(after))}
            )
    colours = {aim["colour"] for aim in targets}
    names = [state.edition.die_names[die] for die in paying]
    usable = [name for name in names if None in colours or name[0] in colours]
    return {"dice": sorted(usable, key=lambda name: name[1]), "targets": targets, "example": effect.spell(card, 0, 0)}
