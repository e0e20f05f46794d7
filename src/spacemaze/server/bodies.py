"""The shapes of the API's requests and answers, as `/openapi.json` shows them."""

import re
from difflib import get_close_matches
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from spacemaze.table.events import Result, Seat
from spacemaze.table.refusals import Invalid
from spacemaze.table.state import Status

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]")


def _one_line(text: str) -> str:
    if _CONTROL.search(text):
        raise ValueError("must be one line, without control characters")
    return text


Line = Annotated[str, AfterValidator(_one_line)]
Notation = Annotated[str, Field(max_length=200, examples=["g b2"])]


def check_length(what: Literal["name", "chat"], text: str, limit: int) -> str:
    if len(text.strip()) > limit:
        noun = "name" if what == "name" else "line of chat"
        raise Invalid(f"{what}_too_long", f"A {noun} may have at most {limit} characters.", limit=limit)
    return text.strip()


class Body(BaseModel):
    """A misspelt key is refused, not ignored."""

    model_config = ConfigDict(strict=True, extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _has_known_keys(cls, given: object) -> object:
        known = cls.model_fields
        if not isinstance(given, dict):
            raise ValueError(f"must be an object, whose keys are from: {', '.join(known)}")
        for key in given:
            if key not in known:
                nearest = get_close_matches(key[:40], known, n=1) or known
                raise ValueError(f"there is no key {key[:40]!r}; try {', '.join(nearest)}")
        return given


class SeatRequest(Body):
    """A person or program (`name`), a built-in bot (`bot`), or a seat left for a guest (`open`)."""

    name: Line | None = Field(None, description="An empty name gets a default.")
    bot: str | None = None
    open: bool = False

    @model_validator(mode="after")
    def _is_one_thing(self) -> Self:
        if (self.name is not None) + (self.bot is not None) + self.open > 1:
            raise ValueError("give only one of name, bot and open")
        return self

    def wanted(self, longest_name: int) -> Seat:
        if self.open or self.bot is not None:
            return Seat(bot=self.bot)
        return Seat(name=check_length("name", self.name or "", longest_name))


class TableRequest(Body):
    model_config = ConfigDict(json_schema_extra={"examples": [{"seats": [{"name": "Ada"}, {"bot": "easy"}]}]})

    seats: list[SeatRequest] = Field(description="Two to four, in the order of play.")
    edition: str | dict[str, Any] = Field("standard", description="A built-in name, or an edition's whole table.")
    docks: list[str] | None = Field(None, description="An edge cell for each seat.")
    hands: Literal["open", "secret"] = Field("secret", description="Whether people at one screen see each other's.")
    turn_seconds: int | None = Field(None, description="The time limit. A bot plays a turn that runs out.")
    hints: list[int] | None = Field(None, description="The seats that the page gives hints. Default: a lone person.")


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
