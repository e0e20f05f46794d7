"""What can be wrong with an edition, or with the shape of a position. Each fault has a stable code, for translation."""

from spacemaze.rules.errors import InvalidEdition, InvalidPosition, invalid_position

SENTENCES = {
    "fault_not_number": "{value} is not a whole number from {least} to {most}",
    "fault_not_choice": "{value} is not one of {choices}",
    "fault_misspelt_choice": "{value} is not one of {choices}; the nearest is '{nearest}'",
    "fault_not_list": "{value} is not a list of strings",
    "fault_not_table": "{value} is not a table with the keys {keys}",
    "fault_not_truth": "{value} is not true or false",
    "fault_not_line": "{value} is not a line of 1 to {most} characters",
    "fault_missing_key": "the key '{name}' is missing",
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
    "fault_not_edition": "{value} is not standard or heist, nor an edition's whole table",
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
        "{value} is not a card's id: 2 to 40 small letters, digits or _, a letter first, and none of {reserved}"
    ),
    "fault_unknown_card": "there is no card {value}, and a new one needs an effect; the cards are {cards}",
    "fault_misspelt_card": "there is no card {value}, and a new one needs an effect; the nearest is '{nearest}'",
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
    "fault_unquoted": "line {line}, {text}, is not TOML: invalid value; text goes in quotes",
}


def invalid_edition(key: str, code: str, **params: object) -> InvalidEdition:
    key = f"edition.{key}" if key else "edition"
    sentence = f"{key}: {SENTENCES[code].format(**params)}."
    return InvalidEdition(sentence, "invalid_edition", {"key": key, "cause": {"code": code, "params": params}})


def misshapen_position(key: str, code: str, **params: object) -> InvalidPosition:
    return invalid_position(key, SENTENCES[code].format(**params))
