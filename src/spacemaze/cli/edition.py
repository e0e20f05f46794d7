"""`spacemaze edition`."""

import tomllib
from pathlib import Path
from typing import Annotated

import typer

from spacemaze.cli.errors import BadInput
from spacemaze.rules.edition_table import BUILT_IN, load_edition
from spacemaze.rules.errors import InvalidEdition

app = typer.Typer(help="Work with editions: the game's data.")


@app.command()
def show(name_or_file: Annotated[str, typer.Argument(help="A built-in name, or a TOML file.")]) -> None:
    """Check an edition and print it as TOML, to be saved and edited."""
    import tomli_w

    try:
        given = name_or_file if name_or_file in BUILT_IN else tomllib.loads(Path(name_or_file).read_text("utf-8-sig"))
        table = load_edition(given).table()
    except OSError as error:
        raise BadInput(f"{name_or_file} is not {' or '.join(BUILT_IN)}, nor a file ({error.strerror}).") from error
    except InvalidEdition as error:
        raise BadInput(f"{name_or_file}: {error}") from error
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{name_or_file} is not a TOML file: {error}.") from error
    typer.echo(tomli_w.dumps(table).encode(), nl=False)
