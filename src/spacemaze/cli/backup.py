"""`spacemaze backup`."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from spacemaze.cli import options
from spacemaze.cli.errors import BadInput


def backup(
    target: Annotated[str, typer.Argument(help="A new SQLite file, or the URL of an empty database.")],
    database: options.DatabaseUrl = None,
) -> None:
    """Copy every game, player and result. It is safe while games go on."""
    from spacemaze.cli import databases
    from spacemaze.store import upkeep
    from spacemaze.store.database import Database

    def opened(given: str | None) -> closing[Database]:
        return closing(Database(databases.chosen_url(given), may_pause=True))

    with databases.plain_store_errors(), opened(database) as source:
        if "://" in target:
            with opened(target) as other:
                count, name = upkeep.copy(source, other), other.name
        else:
            try:
                count, name = upkeep.copy_to_file(source, Path(target).expanduser()), target
            except OSError as error:
                raise BadInput(f"The backup cannot be written to {target}: {error.strerror}.") from error
        print(f"Copied {options.counted(count, 'game')} to {name}.")
        upkeep.check_pages(source)
