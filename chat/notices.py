"""What a player is told of the moderators' decisions about them."""

from typing import NamedTuple, TypedDict

from chat.models import Decision

_LIFTED = {
    Decision.Action.WARN.value: "Your warning has been withdrawn.",
    Decision.Action.MUTE.value: "Your mute has been lifted.",
    Decision.Action.SUSPEND.value: "Your suspension has been lifted.",
    Decision.Action.UNRANK.value: "You are back on the ladder, and can play rated games again.",
}


class Notice(TypedDict):
    id: int
    text: str


class Notices(NamedTuple):
    """Each has the latest first."""

    in_force: list[Notice]
    lifted: list[Notice]


def notices_for(player_id: int | None) -> Notices:
    # Few players have any decision, and the full question is a costly one.
    if player_id is None or not Decision.objects.filter(player=player_id).exists():
        return Notices([], [])
    theirs = Decision.objects.filter(player=player_id)
    decisions = (theirs.in_force() | theirs.lately_lifted()).select_related("undone_by")
    in_force, lifted = [], []
    # Of each kind only the latest is said to be lifted, and not while another like it stands.
    spoken_for = {decision.action for decision in decisions if not hasattr(decision, "undone_by")}
    for decision in decisions:
        if not hasattr(decision, "undone_by"):
            in_force.append(Notice(id=decision.pk, text=decision.notice))
        elif decision.action not in spoken_for:
            spoken_for.add(decision.action)
            lifted.append(Notice(id=decision.undone_by.pk, text=_LIFTED[decision.action]))
    return Notices(in_force, lifted)
