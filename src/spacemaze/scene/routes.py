"""Where one alien can get, found by taking the engine's own steps."""

from collections.abc import Iterator
from typing import cast

from spacemaze.rules import steps
from spacemaze.rules.bits import each_bit
from spacemaze.rules.cards.effects import effect_of
from spacemaze.rules.cells import CELL_NAMES, CELLS, UFO
from spacemaze.rules.dice import FIRST_MOVE_DIE, dice_of_colour, feet_of, one_foot
from spacemaze.rules.maze import COLOURS
from spacemaze.rules.state import NOBODY, STEPS, State
from spacemaze.rules.turns import open_dice
from spacemaze.scene.shapes import Range, Route, StepKind

_MOST_FEET = 15  # that one colour's count can hold


def _paths(state: State, colour: int, past_grab: bool = False) -> Iterator[tuple[list[int], State]]:
    """Each shortest series of steps to a new place, or to a deed such as a grab, and the state after it."""
    alien = 3 * state.turn + colour
    seen = {(state.place(alien), state.carrier)}
    queue: list[tuple[list[int], State]] = [([], state)]
    for path, here in queue:
        for step in each_bit(steps.open_steps(here, colour)):
            there = here.copy()
            steps.take_step(there, colour, step)
            goes_on = step < CELLS or step == steps.ENTER or (past_grab and step == steps.GRAB)
            if goes_on:
                if (there.place(alien), there.carrier) in seen:
                    continue
                seen.add((there.place(alien), there.carrier))
                if there.phase == STEPS:
                    queue.append(([*path, step], there))
            yield [*path, step], there


def routes(state: State, colour: int) -> list[Route]:
    alien, letter = 3 * state.turn + colour, COLOURS[colour]
    found: list[Route] = []
    for path, after in _paths(state, colour):
        kind = step_kind(path[-1])
        if kind == "display" and any(route["kind"] == "display" for route in found):
            continue  # any tile has one: the nearest is enough
        place = state.dock(state.turn) if after.place(alien) == UFO else after.place(alien)
        route: Route = {
            "kind": "walk" if kind == "enter" else kind,
            "cell": CELL_NAMES[place],
            "cost": sum(steps.cost_of(state, step) for step in path),
            "actions": [f"{letter} {steps.STEP_NAMES[step]}" for step in path],
        }
        if kind == "give":
            route["to"] = COLOURS[path[-1] - steps.GIVE]
        if kind == "display":
            route["draws"] = after.phase != STEPS
        found.append(route)
    return found


def range_of(state: State, alien: int, cards: int = 1) -> Range:
    """Where an alien could get in this round as the maze stands, judged by what everyone can see.

    `steps` counts the feet in use and the best move die left. Beyond those, it allows for so many `cards`.
    """
    seat, colour = divmod(alien, 3)
    dice = open_dice(state, seat)
    on_dice = [feet_of(state.edition.feet(die), colour) for die in each_bit(dice) if die >= FIRST_MOVE_DIE]
    feet = max(on_dice, default=0) + (feet_of(state.feet, colour) if seat == state.turn else 0)
    by_cards = [
        effect_of(card).steps(card)
        for card in state.edition.cards
        if card.count and card.dice & dice & dice_of_colour(colour)
    ]
    most = min(feet + max(by_cards, default=0) * min(cards, state.hand_size(seat)), _MOST_FEET)

    trial = state.copy()
    trial.turn, trial.phase, trial.feet = seat, STEPS, most * one_foot(colour)
    costs: dict[str, int] = {}
    robs = False
    for path, after in _paths(trial, colour, past_grab=True):
        if after.place(alien) not in (UFO, state.place(alien)):
            costs.setdefault(CELL_NAMES[after.place(alien)], len(path))
        robs |= path[-1] == steps.GRAB and state.carrier != NOBODY
    return {"steps": feet, "cells": costs, "robs": robs}


def step_kind(step: int) -> StepKind:
    return "walk" if step < CELLS else cast(StepKind, steps.STEP_NAMES[step].split()[0])
