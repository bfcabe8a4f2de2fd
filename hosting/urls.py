from django.urls import path

from hosting import pages, sitemaps

urlpatterns = [
    path("about", pages.about, name="about"),
    path("privacy", pages.privacy, name="privacy"),
    path("robots.txt", sitemaps.robots),
    path("sitemap.xml", sitemaps.sitemap, name="sitemap"),
]
