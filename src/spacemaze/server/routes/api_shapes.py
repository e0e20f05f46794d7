"""The shapes of the API's requests and answers, as `/openapi.json` shows them."""

from typing import Any, Literal

from pydantic import BaseModel, Field

from spacemaze.page.bodies import Body, Notation
from spacemaze.table.events import Result
from spacemaze.table.state import Status


class ActionRequest(Body):
    version: int = Field(description="The version at which the action was chosen.")
    action: Notation


class NewTableAnswer(BaseModel):
    id: str
    host_key: str = Field(description="Manages the table, and shows no hand.")
    keys: list[str | None] = Field(description="A key for each named seat. They are never shown again.")


class SeatAnswer(BaseModel):
    """With both `name` and `bot`, the bot stands in for that person."""

    name: str | None = None
    bot: str | None = None
    open: bool = False
    resigned: bool = False


class TableAnswer(BaseModel):
    id: str
    version: int = Field(description="Grows with every change to the game or its seats, and never repeats.")
    status: Status
    result: Result | None
    view: dict[str, Any] | None = Field(description="What the key's seat may know. Null while `waiting`.")
    seats: list[SeatAnswer]
    seconds_left: float | None = Field(description="Of this turn's time limit.")
    rematch: str | None = Field(description="The id of the next table, where the same keys hold.")


class ActionsAnswer(BaseModel):
    version: int
    actions: list[Notation]


class RecordAnswer(BaseModel):
    format: int
    seats: list[SeatAnswer]
    result: Result
    position: dict[str, Any] = Field(description="The opening position, with the edition's whole table.")
    actions: list[Notation]


class HealthAnswer(BaseModel):
    status: Literal["ok"]


class RefusalAnswer(BaseModel):
    detail: str = Field(description="A sentence for a person.")
    code: str = Field(description="Stable, for programs and translations.")
    params: dict[str, Any]
