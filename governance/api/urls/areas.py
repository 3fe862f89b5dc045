from django.urls import include, path

from governance.api.areas import AreaViewSet, SystemViewSet

of_a_program = [
    path("areas/", AreaViewSet.as_view({"get": "matrix"}), name="area-list"),
    path("areas/<slug:slug>/", AreaViewSet.as_view({"get": "retrieve"}), name="area-detail"),
    path(
        "areas/<slug:slug>/criteria/<slug:criterion>/", AreaViewSet.as_view({"get": "rows"}), name="area-rows"
    ),
    path("unplaced-rows/", AreaViewSet.as_view({"get": "unplaced"}), name="unplaced-rows"),
    path("burn-downs/", AreaViewSet.as_view({"get": "burn_down"}), name="burn-downs"),
    path("skyline/", SystemViewSet.as_view({"get": "skyline"}), name="skyline"),
    path("systems/", SystemViewSet.as_view({"get": "list"}), name="system-list"),
    path("systems/<path:system>/", SystemViewSet.as_view({"get": "retrieve"}), name="system-detail"),
    path("dossiers/<path:system>/", SystemViewSet.as_view({"get": "dossier"}), name="system-dossier"),
]

urlpatterns = [path("programs/<str:code>/", include(of_a_program))]
