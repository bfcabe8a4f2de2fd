"""The pages on which a quiz is set and played. A player's board is the ordinary game page."""

from django.http import HttpRequest

from clubs import quiz_overview
from clubs.models import Member, Quiz
from clubs.views import Context, link_to, members_page


@members_page("quiz/page.html")
def quiz_page(request: HttpRequest, quiz: Quiz, member: Member) -> Context:
    return link_to(request, quiz) | {"quiz": quiz_overview.overview_of(quiz, member)}
