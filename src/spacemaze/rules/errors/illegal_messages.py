"""Every reason to refuse an action, in a player's words."""

from typing import Any

from spacemaze.rules.errors import IllegalAction

SENTENCES = {
    "not_an_action": "{text} is not an action.",
    "game_over": "The game is over.",
    "not_your_turn": "It is not your turn.",
    "roll_first": "The dice must be rolled first.",
    "pick_first": "Take a die from the pool first.",
    "steps_first": "A die is in use: take steps or end the turn.",
    "draw_first": "A card must be drawn first.",
    "discard_first": "Discard down to {limit} cards first.",
    "no_chance": "No roll or draw is due.",
    "bad_roll": "A roll has one move die and one action die of each colour for each of the {players} players.",
    "unsorted_roll": "A roll lists its dice in alphabetical order.",
    "not_in_deck": "There is no {card} card in the deck.",
    "not_in_hand": "You have no {card} card.",
    "not_in_pool": "There is no {die} die in the pool.",
    "one_move_die": "You have already taken your move die this round.",
    "two_action_dice": "You have already taken two action dice this round: take a move die.",
    "die_too_low": "{card} needs a die of {cost} or more, and this one shows {value}.",
    "no_steps": "{alien} has no step left.",
    "on_display": "{alien} is on a display and stays there until the round ends.",
    "on_ufo": "{alien} is still on the UFO.",
    "already_entered": "{alien} is already in the maze.",
    "not_neighbours": "{cell} is not next to {other}.",
    "tile_full": "{cell} is full: a tile holds {limit} aliens.",
    "wrong_passage": "{alien} cannot pass: {door} and {facing} make {mix}.",
    "shut_passage": "{alien} cannot pass: two {door} doors open only to the carrier.",
    "wrong_hub_door": "{alien} cannot pass: a {door} door at the hub opens only to {one} and {another}.",
    "no_display": "The hub has no display.",
    "display_taken": "Someone is already on the display at {cell}.",
    "artifact_elsewhere": "{alien} must be on the artifact's tile, {cell}, to grab it.",
    "own_carrier": "Your team already has the artifact.",
    "not_carrier": "{alien} does not have the artifact.",
    "no_teammate": "The artifact can be given only to a teammate on the same tile.",
    "not_at_dock": "{alien} must stand on your dock, {cell}, to board the UFO.",
    "boarding_is_a_step": "{alien} has no step left, and in this edition boarding takes one.",
    "carrying_team_draws_none": "In this edition, a team that has the artifact may not step onto a display.",
    "safe_on_display": "In this edition, a carrier on a display cannot be robbed.",
    "hub_fixed": "No card turns or moves the hub.",
    "wrong_turn": "{card} cannot turn a tile that way.",
    "two_cells": "Name two different tiles, in alphabetical order.",
    "too_far": "{card} reaches tiles at most {distance} apart.",
    "tile_occupied": "{card} needs tiles with no alien, and there is one on {cell}.",
    "bad_target": "{card} cannot be played there.",
    "no_such_seat": "There is no seat {seat} in this game.",
}

ALIEN_WORDS = {"g": "green", "o": "orange", "p": "purple"}
_COLOUR_WORDS = ALIEN_WORDS | {"r": "red", "y": "yellow", "b": "blue"}
_COLOUR_PARAMS = ("alien", "door", "facing", "mix", "one", "another")


def refusal(code: str, **params: Any) -> IllegalAction:
    """`params` keep the notation's letters and ids, for a client to translate. `title` names `card` in the sentence."""
    words = {key: _COLOUR_WORDS[value] if key in _COLOUR_PARAMS else value for key, value in params.items()}
    if "title" in params:
        words["card"] = params["title"]
    sentence = SENTENCES[code].format(**words)
    if SENTENCES[code].startswith("{alien}"):
        sentence = sentence[0].upper() + sentence[1:]
    return IllegalAction(sentence, code, params)
