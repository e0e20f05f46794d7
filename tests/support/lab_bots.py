"""Bots as users write them, good and bad. The lab's tests load them by path."""

import os
import random
import sys
from contextlib import suppress
from pathlib import Path


class Idle:
    def choose(self, view):
        return view.legal_actions()[0]  # a die and no card, then `end`


class Rusher:
    """Heads for the artifact, then for home, with no thought for the doors. It is quick, and it finishes games."""

    def choose(self, view):
        actions = view.legal_actions()
        if view.phase != "steps":
            return random.choice(actions)
        game = view.to_dict()
        return min(actions, key=lambda action: (self.cost(game, str(action).split()), random.random()))

    def cost(self, game, words):
        if words[-1] in ("board", "grab"):
            return -1
        if len(words) != 2 or not words[1][-1].isdigit():
            return {"enter": 1, "display": 5, "end": 9}.get(words[-1], 8)
        carrying = game["carrier"] == f"{game['seat']}{words[0]}"
        goal = game["players"][game["seat"]]["dock"] if carrying else "c3"
        return sum(abs(ord(here) - ord(there)) for here, there in zip(words[1], goal, strict=True))


class Chatty(Rusher):
    def __init__(self, seed):
        print("my seed is", seed)


class Raiser(Idle):
    def choose(self, view):
        return 1 / 0 if view.round == 2 else super().choose(view)


class Quitter:
    def choose(self, view):
        sys.exit("I give up")


class Cheat(Idle):
    def choose(self, view):
        return "g grab" if view.phase == "steps" else super().choose(view)


class Silent:
    def choose(self, view):
        pass


class Fussy:
    def __init__(self, depth):
        self.depth = depth


class Deadly:
    def choose(self, view):
        os._exit(1)


class Unlucky(Rusher):
    """Its process dies in the middle of one game, the first time only, if the folder `FATAL` names a seed."""

    def __init__(self, seed):
        self.fuse = Path(os.environ.get("FATAL", "nowhere"), str(seed))

    def choose(self, view):
        # Two workers may play this seed at once, for two editions. Only one can take the fuse away.
        with suppress(FileNotFoundError):
            self.fuse.unlink()
            os._exit(1)
        return super().choose(view)


class Stuck:
    """Says which process it is in, and never answers."""

    def choose(self, view):
        Path(f"stuck-{os.getpid()}").touch()
        while True:
            pass
