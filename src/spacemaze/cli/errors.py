import typer


class BadInput(typer.TyperException):
    """Ends a command with one plain sentence on standard error, and exit status 2."""

    exit_code = 2
