"""What can be wrong with an edition, a position or a record. Each fault has a stable code, for translation."""

from typing import TypeVar

from spacemaze.rules.errors import InvalidEdition, InvalidPosition, RuleError

_Error = TypeVar("_Error", bound=RuleError)

SENTENCES = {
    # Any data
    "fault_not_number": "{value} is not a whole number from {least} to {most}",
    "fault_not_choice": "{value} is not one of {choices}",
    "fault_misspelt_choice": "{value} is not one of {choices}; the nearest is '{nearest}'",
    "fault_not_list": "{value} is not a list of strings",
    "fault_not_table": "{value} is not a table with the keys {keys}",
    "fault_not_truth": "{value} is not true or false",
    "fault_not_line": "{value} is not a line of 1 to {most} characters",
    "fault_missing_key": "the key '{name}' is missing",
    "fault_missing_keys": "the keys {keys} are missing",
    "fault_unknown_key": "there is no key {value}; the keys are {keys}",
    "fault_misspelt_key": "there is no key {value}; the nearest is '{nearest}'",
    "fault_key_of_top": "there is no key {value}; it belongs at the top of the file, above every [heading]",
    "fault_key_of_section": "there is no key {value}; it belongs under [{section}]",
    "fault_key_of_card": "there is no key {value}; it belongs under a card's heading, such as [cards.dash]",
    "fault_key_of_effect": "there is no key {value}; it belongs to a card whose effect is {effect}",
    "fault_key_name": (
        "there is no key {value}; a card has a 'title', and the edition's name belongs at the top of the file"
    ),
    "fault_key_twice": "the key {value} is given twice",
    # Editions
    "fault_not_edition": "{value} is not standard, heist or raid, nor a table of an edition's keys",
    "fault_newer_format": "format {found} is from a newer release; this one reads {known}",
    "fault_wrong_count": "there are {found}, not {wanted}",
    "fault_count_outside": "there are {found}, not {least} to {most}",
    "fault_not_tile": "{value} is not four doors, each r, y or b",
    "fault_not_face": "{value} is not 1 to 8 feet, each g, o or p",
    "fault_not_turn": "{value} is not left, half or right",
    "fault_dock_count": "give one cell for each of the {players} seats",
    "fault_dock_inside": "a dock is a cell on the maze's edge, and {value} is not",
    "fault_dock_shared": "two seats have the dock {dock}",
    "fault_no_tokens": "a grab or a delivery must earn a token, or nobody could win",
    "fault_not_cards": "this is not a table of up to {most} cards, by their ids",
    "fault_too_many_cards": "there are more than {most} cards",
    "fault_too_few_cards": "{cards} cards are too few to deal {each} to each of {players} players",
    "fault_not_id": (
        "{value} is not a card's id: 2 to 40 small Latin letters, digits or _, a letter first, and none of "
        "{reserved}; the name that players see goes in 'title'"
    ),
    "fault_unknown_card": "there is no card {value}, and a new one needs an effect; the cards are {cards}",
    "fault_misspelt_card": "there is no card {value}, and a new one needs an effect; the nearest is '{nearest}'",
    "fault_card_for_effect": "'{name}' is a card, and its effect is '{effect}'",
    "fault_no_effect": "the key 'effect' is missing; it is one of {choices}",
    "fault_no_extends": (
        "the key '{name}' is missing; to state only what differs, begin with the line extends = \"standard\""
    ),
    "fault_file_empty": "the file is empty",
    "fault_file_too_large": "the file is larger than {most} KB",
    "fault_not_unicode": "line {line} is not UTF-8 or UTF-16 text; save the file as UTF-8",
    "fault_line_too_long": "line {line} is too long",
    "fault_too_deep": "a value is too long or too deeply nested",
    "fault_cut_short": "the file ends too soon to be TOML: {complaint}",
    "fault_not_toml": "line {line}, {text}, is not TOML: {complaint}",
    "fault_unquoted": (
        "line {line}, {text}, is not TOML: invalid value; text goes in quotes, and yes or no is true or false"
    ),
    # Positions
    "fault_players": "this is not a list of 2 to 4 players",
    "fault_ranks": "this is not five ranks of five tiles",
    "fault_hub_moved": "the hub, {tile}, must be on c3",
    "fault_foreign_tile": "the edition has no tile {value}, or fewer than are laid",
    "fault_not_feet": "{value} is not a string of feet, each g, o or p",
    "fault_not_place": "{value} is not 'ufo', a cell, or a cell's display",
    "fault_crowded": "there are more than {most} aliens on {cell}",
    "fault_hub_display": "the hub, c3, has no display",
    "fault_display_shared": "there are two aliens on the display of {cell}",
    "fault_carrier_aboard": "{value} is on its UFO, where no alien can hold the artifact",
    "fault_not_slot": "{value} is not a die, or a die and a card",
    "fault_unpaid": "{die} cannot pay for {name}",
    "fault_panel_full": "a player takes one move die and two action dice in a round",
    "fault_dice_between_rounds": "the pool and the panels are empty in the phase {phase}",
    "fault_pool": "with the panels, it must hold a move die and an action die of each colour for each player",
    "fault_foreign_card": "the edition has no card {value}",
    "fault_copies": "they hold {found} of {name}, and the edition has {wanted}",
    "fault_card_total": "they hold {found} cards, and the edition has {wanted}",
    "fault_idle_steps": "there are none in the phase {phase}",
    "fault_empty_deck": "it is empty, so the phase cannot be draw",
    "fault_early_winner": "there is none until the phase is over",
    "fault_winner_turn": "once the game is over, turn is the winner's seat",
    "fault_winning_tokens": "the winner, and nobody else, has {least} or more",
    "fault_display_between_rounds": "no alien is on a display in the phase {phase}",
    "fault_roll_turn": "in the phase roll it equals first",
    "fault_discard_turn": "in the phase discard it is the first seat whose hand is over the limit",
    "fault_draft_order": "dice are taken in turn, starting with the first player",
    "fault_no_picks_left": "every panel is full, so nobody can pick",
    "fault_bare_panel": "the phase {phase} needs a die on it",
    "fault_wrong_turn": "by the panels it is the turn of seat {seat}",
    "fault_unearned_steps": "the last die on the acting seat's panel does not give these",
    "fault_not_generator": "{value} is not a random.Random",
    "fault_head_start_count": "give a number of tokens for each of the {players} seats",
    "fault_head_start_wins": "a head start of {value} would already win, as {least} tokens do",
    "fault_spectator": "a spectator has nothing to play",
    # Records
    "fault_not_format": "{value} is not a format's number",
    "fault_not_actions": "this must be a list",
    "fault_seat_count": "this must be a list of {players}, one for each player",
    "fault_nameless_seat": "a seat must have a name or a bot",
    "fault_not_name": "{value} is not one line of up to {most} characters",
    "fault_not_result": "this must have a winner and a reason",
    "fault_wrong_result": "this is not how the actions end",
    "fault_half_character": "{value} holds half of a character",
}


def fault(kind: type[_Error], name: str, key: str, code: str, params: dict[str, object]) -> _Error:
    """`name` is the error's own code, and `code` that of its cause."""
    sentence = f"{key}: {SENTENCES[code].format(**params)}."
    return kind(sentence, name, {"key": key, "cause": {"code": code, "params": params}})


def invalid_edition(key: str, code: str, **params: object) -> InvalidEdition:
    return fault(InvalidEdition, "invalid_edition", f"edition.{key}" if key else "edition", code, params)


def invalid_position(key: str, code: str, **params: object) -> InvalidPosition:
    return fault(InvalidPosition, "invalid_position", key, code, params)
