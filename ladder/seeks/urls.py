from ladder import urls

urlpatterns = urls.urlpatterns[2:]
