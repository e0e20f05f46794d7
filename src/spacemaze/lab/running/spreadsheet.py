"""A CSV file as a spreadsheet may have saved it: its rows by column, and new rows in the file's own manner."""

import csv
import io
import json
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from spacemaze.lab.errors import LabError

_BYTE_ORDER_MARK = "\ufeff"
_LINES_TO_THE_HEADER = 50
_LONGEST_LINE = 100_000  # of a file that is something else. The module csv takes no cell much longer


class Line(NamedTuple):
    number: int
    cells: dict[str, str]  # by their columns, each of which is here
    is_ended: bool
    is_short: bool  # of cells


class Spreadsheet:
    """It may have a title above its header, and its columns in any order among others. It is only ever added to."""

    def __init__(self, path: Path) -> None:
        self.header: list[str] = []
        self.is_blank = True
        self._path = path
        self._delimiter, self._line_end = ",", "\r\n"
        self._header_number = 0
        self._last_line = "\n"
        with path.open("a+b") as file:
            self._size = file.tell()
            file.seek(0)
            # With no mark to go by, the name says which byte comes first, as it must for adding to the file.
            self._encoding = json.detect_encoding(file.read(16).lstrip(b"\xef\xbb\xbf\xff\xfe"))

    def find_header(self, columns: set[str]) -> None:
        """The first line that has these columns."""
        for number, line in enumerate(islice(self._text(), _LINES_TO_THE_HEADER), start=1):
            self.is_blank &= not line.strip()
            for delimiter in ",;\t|":
                cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
                names = ["_".join(cell.lower().split()) for cell in cells]
                if columns <= set(names):
                    self.header, self._header_number, self._delimiter = names, number, delimiter
                    self._line_end = line[len(line.rstrip("\r\n")) :] or self._line_end
                    return

    def lines(self) -> Iterator[Line]:
        """Those below the header."""
        below = islice(self._text(), self._header_number, None) if self.header else ()
        reader = csv.reader(below, delimiter=self._delimiter, skipinitialspace=True)
        try:
            for cells in reader:
                missing = len(self.header) - len(cells)
                by_column = dict(zip(self.header, [*map(str.strip, cells), *[""] * missing], strict=False))
                yield Line(self._header_number + reader.line_num, by_column, self._is_ended, is_short=missing > 0)
        except csv.Error as error:
            number = self._header_number + reader.line_num
            raise LabError(f"Line {number} of {self._path} cannot be read: {error}.") from None

    def drop_last_line(self) -> None:
        self._size -= len(self._encoded(self._last_line))
        self._last_line = "\n"
        with self._path.open("r+b") as file:
            file.truncate(self._size)

    def begin(self, header: Sequence[str], with_mark: bool) -> None:
        self.header = list(header)
        self._write((_BYTE_ORDER_MARK if with_mark and not self._size else "") + self._spelt(header))

    def append(self, cells: Mapping[str, object]) -> None:
        self._write(self._spelt([cells.get(column, "") for column in self.header]))

    @property
    def _is_ended(self) -> bool:
        return self._last_line.endswith(("\r", "\n"))

    def _text(self) -> Iterator[str]:
        # Only names can be in an old code page. They are never read, and so can stay as they are.
        with self._path.open(encoding=self._encoding, errors="surrogateescape", newline="") as file:
            try:
                while line := file.readline(_LONGEST_LINE):
                    self._last_line = line
                    yield line.lstrip(_BYTE_ORDER_MARK)
            except UnicodeDecodeError:
                raise LabError(f"{self._path} is not whole {self._encoding.upper()} text.") from None

    def _spelt(self, cells: Sequence[object]) -> str:
        text = io.StringIO()
        csv.writer(text, delimiter=self._delimiter, lineterminator=self._line_end).writerow(cells)
        return text.getvalue()

    def _encoded(self, text: str) -> bytes:
        return text.encode(self._encoding, errors="surrogateescape")

    def _write(self, line: str) -> None:
        data = self._encoded(line if self._is_ended else self._line_end + line)
        with self._path.open("ab") as file:
            if file.tell() != self._size:
                raise LabError(f"Another program has changed {self._path} during this run.")
            file.write(data)
        self._size += len(data)
        self._last_line = line
