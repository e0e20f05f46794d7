"""`spacemaze compare`."""

import sys
from dataclasses import replace
from typing import Annotated

import typer

from spacemaze.cli.lab_options import LabOptions, lab_command


@lab_command
def compare(
    options: LabOptions,
    a: Annotated[str, typer.Argument(metavar="A", help="An edition: standard, heist, raid or a TOML file.")],
    b: Annotated[str, typer.Argument(metavar="B", help="Another.")],
) -> None:
    """Play two editions on the same deals and dice, and say which differences are real."""
    from spacemaze.cli.lab_runs import LabRun, named_match
    from spacemaze.lab.reports import comparison
    from spacemaze.lab.reports.changes import changes
    from spacemaze.lab.stats.inference import differences

    first, second = named_match("A", a, options), named_match("B", b, options)
    if first.title == second.title:
        first, second = replace(first, title=a), replace(second, title=b)
    if not changes(first.edition, second.edition):
        print(comparison.SAME, file=sys.stderr)
    run = LabRun([first, second], options, compared=True)
    tallies = run.tallies
    found = differences(tallies)
    run.output(
        comparison.differences_json(found, tallies),
        comparison.for_terminal(found, tallies),
        lambda command: comparison.comparison_page(found, tallies).html(command),
        *("compare", a, b),
    )
