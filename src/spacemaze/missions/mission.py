"""One mission, as its data says it: terms, rivals, an edition and an opening position."""

from random import Random
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from spacemaze.missions.terms import SEAT, Terms
from spacemaze.rules.editions.loading import load_edition
from spacemaze.rules.position import Position, View


class Team(BaseModel):
    model_config = ConfigDict(extra="forbid")

    rival: str | None = None  # the bot that plays it. The player's team has none
    aliens: dict[str, str] = {}  # those that are not on the UFO
    tokens: int = 0


class Mission(Terms):
    # What differs from `standard`, or from the edition that it `extends`.
    edition: dict[str, Any] = Field(default_factory=dict)
    deck: dict[str, int] | None = None  # the copies of each card, if not the edition's. Any other card is left out
    tiles: list[str]
    teams: list[Team]
    hand: tuple[str, ...] = ()  # the player's. The rivals' cards are dealt anew for each game
    carrier: str | None = None

    @property
    def terms(self) -> Terms:
        return Terms(**{name: getattr(self, name) for name in Terms.model_fields})

    def opening(self) -> View:
        """What the player knows before the first roll."""
        position = Position.new(len(self.teams), self._whole_edition(), Random(0))
        data = position.view(None).to_dict()
        for player, team in zip(data["players"], self.teams, strict=True):
            player["aliens"] |= team.aliens
            player["tokens"] = team.tokens
        own = data["players"][SEAT]
        data["deck"] += own["hand"] - len(self.hand)
        own["hand"] = self.hand
        return View.from_dict(data | {"seat": SEAT, "tiles": self.tiles, "carrier": self.carrier})

    def _whole_edition(self) -> dict[str, Any]:
        # With its base's name, a replay calls it that edition with changed rules, in any language.
        base = self.edition.get("extends", "standard")
        edition = load_edition({**self.edition, "extends": base, "name": base}).to_dict()
        if self.deck is not None:
            edition["cards"] = {card: edition["cards"][card] | {"count": count} for card, count in self.deck.items()}
        return edition
