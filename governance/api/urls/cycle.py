from django.urls import include, path

from governance.api.cycle import GateCycleViewSet

view = GateCycleViewSet.as_view

of_a_gate = [
    path("cycle/", view({"get": "cycle", "post": "run"}), name="gate-cycle"),
    path("deliverables/", view({"get": "tracker"}), name="gate-tracker"),
    path("watch/", view({"post": "watch"}), name="gate-watch"),
    path("close-follow-up/", view({"post": "close"}), name="gate-close-follow-up"),
    path("changes/", view({"get": "changes"}), name="gate-changes"),
    path("changes/file/", view({"get": "changes_file"}), name="gate-changes-file"),
    path("cut-off-package/", view({"get": "package"}), name="gate-cut-off-package"),
]

urlpatterns = [path("programs/<str:code>/gates/<str:gate>/", include(of_a_gate))]
