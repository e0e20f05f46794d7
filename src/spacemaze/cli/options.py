"""The options that several commands share. Each can also be set by its environment variable."""

import math
from typing import Annotated

import typer

DEFAULT_PORT = 8411


def _days(days: float | None) -> float | None:
    if days is not None and not (math.isfinite(days) and 0 < days < 10**6):
        raise typer.BadParameter("give a number of days above 0.")
    return days


def days_option(*names: str, help: str, envvar: str | None = None) -> object:
    return typer.Option(*names, metavar="DAYS", callback=_days, help=help, envvar=envvar)


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count} {noun}s"


DatabaseUrl = Annotated[
    str | None,
    typer.Option(
        envvar="SPACEMAZE_DATABASE",
        metavar="URL",
        help="A file, sqlite:///games.db or postgresql://host/games. The default is a file in the data folder,"
        " which SPACEMAZE_DATA chooses.",
    ),
]
Port = Annotated[
    int | None,
    typer.Option(
        envvar="SPACEMAZE_PORT", min=0, max=65535, metavar="PORT", help=f"The default is {DEFAULT_PORT}; 0 is any."
    ),
]
PublicUrl = Annotated[
    str | None,
    typer.Option(envvar="SPACEMAZE_PUBLIC_URL", metavar="URL", help="The address of a tunnel or proxy in front."),
]
LimitChoices = Annotated[
    list[str] | None,
    typer.Option("--limit", metavar="NAME=N", help="Change a limit; also SPACEMAZE_LIMIT_NAME=N. May be repeated."),
]
