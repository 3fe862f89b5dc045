from django.urls import include, path

from governance.views import cycle

of_a_gate = [
    path("deliverables/", cycle.tracker, name="gate-tracker"),
    path("deliverables/<str:name>/watch/", cycle.watch, name="gate-watch"),
    path("steps/<str:step>/", cycle.step, name="gate-step"),
    path("follow-ups/<str:number>/", cycle.close, name="gate-follow-up"),
    path("changes/", cycle.changes, name="gate-changes"),
    path("cut-off-package/", cycle.package, name="gate-cut-off-package"),
]

urlpatterns = [path("programs/<str:code>/gates/<str:gate>/", include(of_a_gate))]
