"""One self-contained HTML page: findings, then sections that each have a chart and its figures."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from importlib import resources

from spacemaze.estimates import Estimate
from spacemaze.extras import needing
from spacemaze.lab.match import Match
from spacemaze.lab.reports import wording
from spacemaze.lab.reports.wording import Unit
from spacemaze.lab.running.game import RELEASE
from spacemaze.rules.editions.file import write_edition

with needing("lab", "A report, a comparison or a sweep"):
    import jinja2


@dataclass(frozen=True)
class Cell:
    """A figure, with its interval and its games."""

    estimate: Estimate | None
    unit: Unit
    marked: bool = False
    absence: str = "no games"  # why there is no estimate


@dataclass(frozen=True)
class Section:
    title: str
    text: str
    charts: Sequence[str]
    headings: Sequence[str]
    rows: Sequence[tuple[str, Sequence[Cell]]]


@dataclass(frozen=True)
class Page:
    title: str
    setting: str
    findings: Sequence[str]
    sections: Sequence[Section]
    editions: Sequence[Match]
    notes: Sequence[str] = field(default_factory=list)

    def html(self, command: str) -> str:
        """Everything is escaped but the charts, whose text Matplotlib has escaped."""
        source = (resources.files("spacemaze.lab.reports") / "page.jinja").read_text("utf-8")
        engine = jinja2.Environment(
            autoescape=True, trim_blocks=True, lstrip_blocks=True, undefined=jinja2.StrictUndefined
        )
        editions = [(match.title, write_edition(match.edition)) for match in self.editions]
        return engine.from_string(source).render(
            page=self, command=command, editions=editions, release=RELEASE, wording=wording
        )
