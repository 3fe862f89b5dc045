from django.urls import include, path

from governance.views import kpis

of_a_program = [
    path("", kpis.scorecard, name="kpis"),
    # A key has no hyphen, so none can hide these.
    path("quality-criteria/", kpis.quality, name="kpi-quality"),
    path("add-kpi/", kpis.add, name="kpi-add"),
    path("corrective-actions/<str:task>/close/", kpis.close, name="kpi-close"),
    path("<str:key>/", kpis.kpi, name="kpi"),
    path("<str:key>/target/", kpis.target, name="kpi-target"),
    path("<str:key>/reset/", kpis.reset, name="kpi-reset"),
    path("<str:key>/switch/", kpis.switch, name="kpi-switch"),
    path("<str:key>/reading/", kpis.enter, name="kpi-reading"),
]

urlpatterns = [path("programs/<str:code>/kpis/", include(of_a_program))]
