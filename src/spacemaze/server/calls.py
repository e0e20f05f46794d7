"""What a route is given: who is asking, and about which table."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Path, Request
from starlette.responses import Response

from spacemaze.record import Record
from spacemaze.server.answers import answer
from spacemaze.server.guard import Visitor
from spacemaze.server.house import House
from spacemaze.server.room import Decision, Room
from spacemaze.store.logs import Write
from spacemaze.table import checks
from spacemaze.table.keys import Digest
from spacemaze.table.opening import NewTable
from spacemaze.table.refusals import BadKey
from spacemaze.table.state import Table

TableId = Annotated[str, Path(alias="id")]


def house_of(request: Request) -> House:
    house: House = request.app.state.house
    return house


def visitor_of(request: Request) -> Visitor:
    visitor: Visitor = request.scope["visitor"]
    return visitor


@dataclass(frozen=True, slots=True)
class Call:
    house: House
    room: Room
    visitor: Visitor

    @property
    def key(self) -> Digest | None:
        return self.visitor.key

    async def look(self) -> tuple[Table, int | None]:
        """The table as it is stored, and the seat whose view the caller gets."""
        table = await self.room.refresh()
        return table, checks.viewer(table, self.key)

    async def glance(self) -> tuple[Table, int | None]:
        """For a page that asks about what its socket has shown. With SQLite that came from this very room."""
        if self.house.storage.database.shared:
            return await self.look()
        return self.room.table, checks.viewer(self.room.table, self.key)

    async def change(self, decide: Decision, sequel: Write | None = None) -> Table:
        table = await self.room.change(decide, sequel)
        self.room.sponsor = self.visitor.client
        return table

    async def record(self, table: Table) -> Record:
        return await self.house.study.record(self.visitor.client, self.room, table)

    async def acknowledge(self, decide: Decision) -> Response:
        return answer({"version": (await self.change(decide)).version})


async def hand_over(house: House, visitor: Visitor, new: NewTable) -> Response:
    """Stores a new table, and gives its keys to whoever asked for it."""
    house.check_new_table(new.table, visitor.client)
    await house.storage.append(Write(new.table, new.log))
    house.admit(new.table, visitor.client)
    return answer({"id": new.table.id, "host_key": new.host_key, "keys": new.keys}, 201)


async def _call(request: Request, table_id: TableId) -> Call:
    house = house_of(request)
    return Call(house, await house.room(table_id), visitor_of(request))


async def _call_with_key(request: Request, table_id: TableId) -> Call:
    """Refuses a missing table or a bad key before the body is looked at. The referee checks the key again."""
    call = await _call(request, table_id)
    try:
        checks.key_holder(call.room.table, call.key)
    except BadKey:
        checks.key_holder(await call.room.refresh(), call.key)
    return call


AnyCall = Annotated[Call, Depends(_call)]
KeyedCall = Annotated[Call, Depends(_call_with_key)]
