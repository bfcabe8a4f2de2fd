from django.contrib import admin
from django.utils import timezone

from accounts.admin_bases import ReadOnlyAdmin
from ladder.models import Exclusion, Rating, RatingEntry, is_provisional


class PlayersRowsAdmin(ReadOnlyAdmin):
    list_select_related = ["player__user"]
    search_fields = ["player__user__username"]


@admin.register(Rating)
class RatingAdmin(PlayersRowsAdmin):
    list_display = ["player", "rules", "points", "deviation_now", "provisional", "games"]
    list_filter = ["rules"]

    @admin.display(description="rating", ordering="rating")
    def points(self, row: Rating) -> int:
        return round(row.rating)

    def deviation_now(self, row: Rating) -> int:
        return round(row.at(timezone.now()).deviation)

    @admin.display(boolean=True)
    def provisional(self, row: Rating) -> bool:
        return is_provisional(row.at(timezone.now()).deviation)


@admin.register(RatingEntry)
class RatingEntryAdmin(PlayersRowsAdmin):
    list_display = ["made_at", "player", "game", "__str__", "uncounted"]
    list_filter = ["uncounted"]
    list_select_related = ["player__user", "game"]
    search_fields = ["player__user__username", "=game__code"]


@admin.register(Exclusion)
class ExclusionAdmin(PlayersRowsAdmin):
    list_display = ["player", "cause"]
    list_filter = ["cause"]
