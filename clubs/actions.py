"""What a request can ask of a group. The JSON routes and the forms both come through here."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import TYPE_CHECKING, Annotated, Any, Literal

import msgspec
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy

from accounts.players import find_player
from chat.reports import THANKS_FOR_REPORT
from clubs import challenges, inbox, membership, names, quizzes, reports, rounds, weeks
from clubs.membership import G
from clubs.models import Club, Member, Quiz, Race
from daily.dates import utc_offset_of
from games.models import Game
from games.offer import assumed_language
from games.ops import throttle
from games.refusals import Refusal, require_one_of
from games.web.languages import checked_word_set, require_classic_length
from games.web.responses import address_of
from games.web.visitors import player_or_new_guest
from lists.words import read_title
from solver.word_sets import DEFAULT_LENGTH

if TYPE_CHECKING:
    from django.utils.functional import _StrOrPromise as Text

USUAL_SECONDS = 600
USUAL_DAYS = 7

Id = Annotated[int, msgspec.Meta(ge=1, le=2**63 - 1)]


class NewClub(msgspec.Struct):
    name: str
    nickname: str
    language: str = msgspec.field(default_factory=assumed_language)
    length: int = DEFAULT_LENGTH


class SetWord(msgspec.Struct):
    word: str
    hint: str | None = None


class NewRace(msgspec.Struct):
    nickname: str
    rules: Literal["counts", "colours"] = "counts"
    language: str = msgspec.field(default_factory=assumed_language)
    length: int = DEFAULT_LENGTH
    seconds: int = USUAL_SECONDS
    word: str | None = None
    words: list[SetWord] | None = None
    watch: bool = False
    # The code of a club whose page should offer it.
    club: str | None = None


class NewQuiz(msgspec.Struct):
    nickname: str
    words: list[SetWord]
    title: str = ""
    rules: Literal["counts", "colours"] = "counts"
    language: str = msgspec.field(default_factory=assumed_language)
    days: int = USUAL_DAYS
    club: str | None = None


class Correction(SetWord):
    number: Annotated[int, msgspec.Meta(ge=1, le=quizzes.MOST_WORDS)] = 1


class Nothing(msgspec.Struct):
    pass


class Nickname(msgspec.Struct):
    nickname: str


class Joining(msgspec.Struct):
    # A club's member needs none for its quiz.
    nickname: str | None = None


class Name(msgspec.Struct):
    name: str


class Someone(msgspec.Struct):
    member: Id


class Complaint(msgspec.Struct):
    # With none, it is about a club's own name, or the words of a quiz or a race.
    member: Id | None = None
    reason: str = ""


class WhichRound(msgspec.Struct):
    round: int | None = None


class NextRound(WhichRound):
    word: str | None = None
    watch: bool | None = None


@dataclass(frozen=True)
class Visit:
    # A club, a race or a quiz: the one that the action's table is for.
    group: Any
    member: Member
    address: str


@dataclass(frozen=True)
class Action:
    shape: type[msgspec.Struct]
    # A challenge returns its game, and a quiz's `next` its board.
    run: Callable[[Visit, Any], Game | None]
    # What a page says once it is done.
    notice: "Text" = ""


def look_up(request: HttpRequest, kind: type[G], code: str) -> tuple[G, Member | None]:
    group, member = membership.find(kind, code, find_player(request), address_of(request))
    if isinstance(group, Club):
        weeks.store_final_weeks(group)
    elif not isinstance(group, Quiz):
        rounds.settle(group)
    return group, member


def admit(request: HttpRequest, kind: type[G], code: str) -> tuple[G, Member]:
    group, member = look_up(request, kind, code)
    if member is None:
        raise Refusal("not_a_member")
    return group, member


def found_club(request: HttpRequest, wanted: NewClub) -> Member:
    require_classic_length(wanted.length, "a club")
    language = checked_word_set(wanted.language).language
    return membership.found_club(
        names.read_club_name(wanted.name), language.code, _arrival(request, wanted.nickname)
    )


def found_race(request: HttpRequest, wanted: NewRace) -> Member:
    if wanted.seconds not in (allowed := rounds.SECONDS):
        raise Refusal("bad_request", f"`seconds` must be from {allowed[0]} to {allowed[-1]}.")
    if wanted.word is not None and wanted.words is not None:
        raise Refusal("bad_request", "Give a race a `word` or `words`, but not both.")
    word_set = checked_word_set(wanted.language, wanted.length)
    word = rounds.read_own_word(wanted.word, word_set)
    listed = []
    if wanted.words is not None:
        typed = [(one.word, one.hint or "") for one in wanted.words]
        listed = quizzes.read_words(typed, word_set.language, Race.noun, rounds.MOST_ROUNDS)
    club = None if wanted.club is None else admit(request, Club, wanted.club)[0]
    race = Race(rules=wanted.rules, seconds=wanted.seconds, for_club=club)
    race.language, race.length = wanted.language, wanted.length
    founder = _arrival(request, wanted.nickname)
    return membership.found_race(race, founder, word, listed, watch=wanted.watch)


def found_quiz(request: HttpRequest, wanted: NewQuiz) -> Member:
    require_one_of("days", wanted.days, quizzes.DAYS)
    language = checked_word_set(wanted.language).language
    words = quizzes.read_words([(one.word, one.hint or "") for one in wanted.words], language)
    quiz = Quiz(title=read_title(wanted.title), rules=wanted.rules, language=language.code)
    quiz.seconds, quiz.closes_at = 0, timezone.now() + timedelta(days=wanted.days)
    quiz.for_club = None if wanted.club is None else admit(request, Club, wanted.club)[0]
    setter = membership.found_quiz(quiz, _arrival(request, wanted.nickname), words)
    inbox.tell_club_of(quiz)
    return setter


def join(request: HttpRequest, group: Club | Race, typed_nickname: str | None) -> Member:
    nickname = typed_nickname or membership.club_nickname(group, find_player(request))
    if nickname is None and typed_nickname is None:
        raise Refusal("bad_request", "Give a `nickname` to join under.")
    return membership.join(group, _arrival(request, nickname or ""))


def _arrival(request: HttpRequest, typed_nickname: str) -> membership.Arrival:
    """It may make a guest, so read all other input first: bad input must make none."""
    nickname = names.read_nickname(typed_nickname)
    player = player_or_new_guest(request)
    return membership.Arrival(player, nickname, address_of(request), utc_offset_of(request))


def _report(visit: Visit, complaint: Complaint) -> None:
    if complaint.member:
        reports.report_nickname(visit.member, complaint.member, complaint.reason)
    else:
        reports.report_group(visit.member.player, visit.group, complaint.reason)


def _challenge(visit: Visit, someone: Someone) -> Game:
    other = visit.member.fellow(someone.member)
    return challenges.challenge(visit.group, visit.member, other, visit.address)


_IN_ANY_GROUP = {
    "nickname": Action(
        Nickname,
        lambda visit, new: names.change_nickname(visit.member, new.nickname),
        gettext_lazy("Your nickname is changed."),
    ),
    "leave": Action(
        Nothing, lambda visit, _: membership.leave(visit.member), gettext_lazy("You have left.")
    ),
    "remove": Action(
        Someone,
        lambda visit, one: membership.remove(visit.member, one.member),
        gettext_lazy("They are removed."),
    ),
    "clear_name": Action(
        Someone,
        lambda visit, one: names.clear_nickname(visit.member, one.member),
        gettext_lazy("Their nickname is replaced."),
    ),
    "readmit": Action(
        Someone,
        lambda visit, one: membership.let_back_in(visit.member, one.member),
        gettext_lazy("They can join again, by the link."),
    ),
    "report": Action(Complaint, _report, THANKS_FOR_REPORT),
    "block": Action(
        Someone,
        lambda visit, one: membership.block(visit.member, visit.member.fellow(one.member)),
        gettext_lazy("They are blocked. Your profile can undo that."),
    ),
}
_HAND_OVER = Action(
    Someone,
    lambda visit, one: membership.hand_over(visit.member, one.member),
    gettext_lazy("You have handed it over."),
)
_ACTIONS = {
    Club.noun: _IN_ANY_GROUP
    | {
        "hand_over": _HAND_OVER,
        "rename": Action(
            Name,
            lambda visit, new: names.rename_club(visit.member, new.name),
            gettext_lazy("The club is renamed."),
        ),
        "new_link": Action(
            Nothing,
            lambda visit, _: membership.replace_link(visit.group, visit.member),
            gettext_lazy("The club has a new link and code. The old ones no longer let anyone in."),
        ),
        "delete": Action(
            Nothing,
            lambda visit, _: membership.delete_club(visit.group, visit.member),
            gettext_lazy("The club is deleted."),
        ),
        "challenge": Action(Someone, _challenge),
    },
    Race.noun: _IN_ANY_GROUP
    | {
        "hand_over": _HAND_OVER,
        "start": Action(Nothing, lambda visit, _: rounds.start(visit.group, visit.member)),
        "end": Action(
            WhichRound,
            lambda visit, which: rounds.end_early(visit.group, visit.member, which.round),
        ),
        "next": Action(
            NextRound,
            lambda visit, new: rounds.start_next(
                visit.group, visit.member, new.word, new.watch, new.round
            ),
        ),
    },
    Quiz.noun: _IN_ANY_GROUP
    | {
        "next": Action(Nothing, lambda visit, _: quizzes.next_board(visit.group, visit.member)),
        "correct": Action(
            Correction,
            lambda visit, new: quizzes.correct(
                visit.group, visit.member, new.number, new.word, new.hint
            ),
            gettext_lazy("It is changed. The link is the same."),
        ),
        "close": Action(
            Nothing,
            lambda visit, _: quizzes.close(visit.group, visit.member),
            gettext_lazy("The quiz is closed."),
        ),
        "delete": Action(
            Nothing,
            lambda visit, _: quizzes.delete(visit.group, visit.member),
            gettext_lazy("The quiz is deleted."),
        ),
    },
}


def action_for(visit: Visit, name: str) -> Action:
    throttle.spend("commands", visit.member.player_id)
    offered = _ACTIONS[visit.group.noun]
    if name not in offered:
        raise Refusal("not_found", f"Unknown action. Use one of: join, {', '.join(offered)}.")
    return offered[name]
