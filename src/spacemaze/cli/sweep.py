"""`spacemaze sweep`."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from spacemaze.cli.lab_options import EditionName, LabOptions, lab_command


@lab_command
def sweep(
    options: LabOptions,
    key: Annotated[str, typer.Argument(help="A number or a switch, such as cards.dash.cost or rules.after_delivery.")],
    values: Annotated[str, typer.Argument(help="Its values, as in 1..4, 2,4,8, true,false or nothing,all_home.")],
    edition: EditionName = "standard",
) -> None:
    """Vary one number or switch of an edition, and plot the effect in sweep-KEY.html or the page of --report."""
    from spacemaze.cli.lab_runs import LabRun, named_match
    from spacemaze.lab.reports.comparison import differences_json
    from spacemaze.lab.reports.sweep import Sweep
    from spacemaze.lab.stats.inference import differences

    plan = Sweep(named_match("main", edition, options), key, _values(values))
    options = replace(options, report=options.report or Path(f"sweep-{plan.key}.html"))
    run = LabRun(plan.matches, options, compared=True)
    tallies = run.tallies
    found = differences(tallies)
    run.output(
        differences_json(found, tallies),
        plan.for_terminal(found, tallies),
        lambda command: plan.page(found, tallies).html(command),
        *("sweep", plan.key, values, "--edition", edition),
    )


def _values(typed: str) -> list[int | bool | str]:
    """Which of them the key takes is for the edition to say."""
    values: list[int | bool | str] = []
    for word in map(str.strip, typed.lower().split(",")):
        if span := re.fullmatch(r"([0-9]{1,4})(?:\s*(?:\.\.|-)\s*([0-9]{1,4}))?", word):
            low, high = sorted((int(span[1]), int(span[2] or span[1])))
            values += range(low, high + 1)
        else:
            values.append({"true": True, "false": False}.get(word, word))
    return values
