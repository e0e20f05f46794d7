"""`spacemaze prune`."""

from contextlib import closing
from typing import Annotated

import typer

from spacemaze.cli import options


def prune(
    older_than: Annotated[float, options.days_option(help="How long a game must have gone unchanged.")],
    database: options.DatabaseUrl = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only count them.")] = False,
) -> None:
    """Delete old games, finished or not. It is safe while games go on."""
    from spacemaze.cli import databases
    from spacemaze.store import migrate, upkeep

    url = databases.chosen_url(database)
    with databases.plain_store_errors(), closing(migrate.open_database(url, create=False)) as opened:
        stale = upkeep.stale_tables(opened, older_than)
        if dry_run:
            print(f"Would delete {options.counted_games(len(stale))}.")
        else:
            count = sum(upkeep.prune(opened, some, older_than) for some in upkeep.handfuls(stale))
            print(f"Deleted {options.counted_games(count)}.")
