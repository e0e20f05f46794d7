"""The public story of a table, entry by entry, as its pages show it."""

from collections.abc import Sequence

from spacemaze import scene
from spacemaze.server.wire import encode, with_members
from spacemaze.table.events import Change, Event, Played, Seated, Started, TimedOut, Undone
from spacemaze.table.state import Table


class Story:
    """Everything here is made from a spectator's views, and is kept encoded."""

    def __init__(self, table_id: str, log: Sequence[Change]) -> None:
        self.entries: list[bytes] = []
        self._is_action = bytearray()
        self._actions = 0
        self._board: bytes | None = None
        self.table = Table.from_log(table_id, log[:1])
        for change in log[1:]:
            self.follow(change, self.table.after(change), with_boards=False)

    @property
    def board(self) -> bytes:
        if self.table.status == "waiting":
            return b"null"
        if self._board is None:
            self._board = encode(scene.board(self.table.position.view(None)))
        return self._board

    def follow(self, change: Change, after: Table, with_boards: bool = True) -> tuple[int, list[bytes]]:
        """Tells of a change. Returns how many of the earlier entries stand, and the entries to add to those."""
        event, keep = change.event, len(self.entries)
        if isinstance(event, Started | Played):
            told = self._tell_actions(event.actions, with_boards)
        else:
            if isinstance(event, Undone):
                keep = self._take_back(event.keep)
            if notice := _notice(event):
                self._add(notice, is_action=False)
            told = self.entries[keep:]
        self.table = after
        return keep, told

    def _tell_actions(self, actions: Sequence[str], with_boards: bool) -> list[bytes]:
        position = self.table.position.copy()
        before, told = position.view(None), []
        for action in actions:
            position.apply(action)
            after = position.view(None)
            self._add(encode(scene.entry(before, action, after)), is_action=True)
            self._board = encode(scene.board(after)) if with_boards else None
            if self._board is not None:
                told.append(with_members(self.entries[-1], board=self._board))
            before = after
        return told

    def _take_back(self, actions_kept: int) -> int:
        # A notice outlives the undo, or a host could hide having replaced someone's key.
        notices: list[bytes] = []
        while self._actions > actions_kept:
            entry = self.entries.pop()
            if self._is_action.pop():
                self._actions -= 1
            else:
                notices.append(entry)
        keep = len(self.entries)
        for notice in reversed(notices):
            self._add(notice, is_action=False)
        self._board = None
        return keep

    def _add(self, entry: bytes, is_action: bool) -> None:
        self.entries.append(entry)
        self._is_action.append(is_action)
        self._actions += is_action


def _notice(event: Event) -> bytes | None:
    match event:
        case Seated(why=str()):
            what = str(event.why)
        case TimedOut():
            what = "timeout"
        case Undone(whole_turn=True):
            what = "takeback"
        case _:
            return None
    return encode({"kind": "notice", "what": what, "seat": event.seat})
