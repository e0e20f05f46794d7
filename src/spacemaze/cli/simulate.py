"""`spacemaze simulate`."""

from typing import Annotated

import typer

from spacemaze.cli.errors import BadInput
from spacemaze.cli.lab_options import EditionName, LabOptions, lab_command

_USUAL_SKILL = "medium,easy"


@lab_command
def simulate(
    options: LabOptions,
    edition: EditionName = "standard",
    skill: Annotated[
        str | None,
        typer.Option(metavar="STRONG,WEAK", help=f"A report measures skill with these. The default is {_USUAL_SKILL}."),
    ] = None,
) -> None:
    """Play bots against each other, and say who wins and how long it takes."""
    from spacemaze.cli.lab_runs import LabRun, named_match, named_players
    from spacemaze.lab.reports import summary

    match = named_match("main", edition, options)
    if options.report is None:
        if skill is not None:
            raise BadInput("--skill is for a report: add --report FILE.html.")
        run = LabRun([match], options)
        run.output(summary.as_json(*run.tallies), summary.for_terminal(*run.tallies), None)
        return

    from spacemaze.lab.reports import balance

    skill = skill or _USUAL_SKILL
    rivals = named_players(skill, options.effort)
    if len(rivals) != 2:
        raise BadInput(f"--skill names a stronger bot and a weaker one, as in {_USUAL_SKILL}.")
    run = LabRun([match, match.on_layouts(), match.with_skill_gap(*rivals)], options)
    tallies = run.tallies
    run.output(
        summary.as_json(tallies[0]) | balance.balance_json(*tallies),
        summary.for_terminal(tallies[0]),
        lambda command: balance.balance_page(*tallies).html(command),
        *("simulate", "--edition", edition, "--skill", skill),
    )
