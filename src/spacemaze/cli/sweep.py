"""`spacemaze sweep`."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from spacemaze.cli.errors import BadInput
from spacemaze.cli.lab_options import EditionName, LabOptions, lab_command

_MOST_VALUES = 20


@lab_command
def sweep(
    options: LabOptions,
    key: Annotated[str, typer.Argument(help="A number of the edition, such as tokens.win or cards.dash.cost.")],
    values: Annotated[str, typer.Argument(help="Its values, as in 1..4 or 2,4,8.")],
    edition: EditionName = "standard",
) -> None:
    """Vary one number of an edition and plot the effect, in sweep-KEY.html unless --report names another page."""
    from spacemaze.cli.lab_runs import Outcome, named_match
    from spacemaze.lab.reports.comparison import differences_json
    from spacemaze.lab.reports.sweep import Sweep
    from spacemaze.lab.stats.inference import differences

    plan = Sweep(named_match("main", edition, options), key, _numbers(values))
    options = replace(options, report=options.report or Path(f"sweep-{plan.key}.html"))
    outcome = Outcome(plan.matches, options, compared=True)
    tallies = outcome.tallies
    found = differences(tallies)
    outcome.give(
        differences_json(found, tallies),
        plan.for_terminal(found, tallies),
        lambda command: plan.page(found, tallies).html(command),
        *("sweep", plan.key, values, "--edition", edition),
    )


def _numbers(values: str) -> list[int]:
    numbers: set[int] = set()
    for part in values.split(","):
        span = re.fullmatch(r"\s*([0-9]{1,4})\s*(?:(?:\.\.|-)\s*([0-9]{1,4})\s*)?", part)
        if span is None:
            raise BadInput(f"The values must be whole numbers, as in 1..4 or 2,4,8, and {part!r} is not.")
        low, high = sorted((int(span[1]), int(span[2] or span[1])))
        numbers.update(range(low, high + 1))
    if not 2 <= len(numbers) <= _MOST_VALUES:
        raise BadInput(f"A sweep takes 2 to {_MOST_VALUES} different values, not {len(numbers)}.")
    return sorted(numbers)
