"""Clubs, races and quizzes, through the API."""

from tests.support.players import MISSES, error_of

NICKNAMES = ["Ada", "Ben", "Cy", "Dee", "Eli"]
PLURALS = {"club": "clubs", "race": "races", "quiz": "quizzes"}


class Group:
    """The first player founds it, and the others join."""

    def __init__(self, kind, founder, others, **fields):
        created = founder.post(f"/api/{PLURALS[kind]}", {"nickname": NICKNAMES[0], **fields})
        assert created.status_code == 201, created.content
        self.kind, self.code = kind, created.json()["code"]
        for player, nickname in zip(others, NICKNAMES[1:], strict=False):
            self.do(player, "join", nickname=nickname)

    @classmethod
    def at(cls, code):
        """One that was founded in a browser."""
        group = cls.__new__(cls)
        group.kind, group.code = cls.__name__.lower(), code
        return group

    @property
    def page(self):
        return f"/{self.kind}/{self.code}"

    @property
    def api(self):
        return f"/api/{PLURALS[self.kind]}/{self.code}"

    def attempt(self, player, action, **fields):
        return player.post(f"{self.api}/{action}", fields)

    def do(self, player, action, **fields):
        response = self.attempt(player, action, **fields)
        assert response.status_code in {200, 201}, response.content
        return response.json()

    def refused(self, player, action, **fields):
        return error_of(self.attempt(player, action, **fields))

    def view(self, player):
        response = player.get(self.api)
        assert response.status_code == 200, response.content
        return response.json()

    def id_of(self, player):
        return self.view(player)["you"]

    def nicknames(self, player):
        return [member["nickname"] for member in self.view(player)["members"]]


class Club(Group):
    def __init__(self, owner, *members, name="The Lovelaces", **fields):
        super().__init__("club", owner, members, name=name, **fields)

    def today(self, player, rules, *columns):
        rows = self.view(player)["today"][rules]
        return [tuple(row[name] for name in ("nickname", *columns)) for row in rows]


class Race(Group):
    def __init__(self, host, *racers, **fields):
        super().__init__("race", host, racers, **fields)

    def board(self, player):
        return self.view(player)["game"]

    def play(self, player, *words, misses=0):
        """Returns the board's view after the last guess."""
        code = self.board(player)
        return [player.guess(code, word) for word in [*MISSES[:misses], *words]][-1]

    def standings(self, player, *columns):
        rows = self.view(player)["standings"]
        return [tuple(row[name] for name in ("nickname", *columns)) for row in rows]


class Quiz(Race):
    """`words` are bare words, or pairs of a word and its hint."""

    def __init__(self, setter, *players, words=("clerk",), **fields):
        pairs = [(one, "") if isinstance(one, str) else one for one in words]
        listed = [{"word": word, "hint": hint} for word, hint in pairs]
        Group.__init__(self, "quiz", setter, players, words=listed, **fields)

    def board(self, player):
        """The one that is open, or else their next."""
        return self.do(player, "next")["game"]
