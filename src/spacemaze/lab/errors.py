"""What stops a run."""


class LabError(Exception):
    """One sentence for the user that names the cause."""
