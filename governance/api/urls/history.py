from django.urls import include, path

from governance.api.history import GateHistoryViewSet, TrailViewSet

of_a_program = [
    path("trails/", TrailViewSet.as_view({"get": "figures"}), name="trail-list"),
    path("trails/<str:figure>/", TrailViewSet.as_view({"get": "retrieve"}), name="trail-detail"),
    path("gates/<str:gate>/since/", GateHistoryViewSet.as_view({"get": "since"}), name="gate-since"),
    path("gates/<str:gate>/compare/", GateHistoryViewSet.as_view({"get": "compare"}), name="gate-compare"),
]

urlpatterns = [path("programs/<str:code>/", include(of_a_program))]
