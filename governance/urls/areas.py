from django.urls import include, path

from governance.views import areas, systems

of_start_up = [
    path("", areas.start_up, name="start-up"),
    path("no-area/", areas.unplaced, name="unplaced-rows"),
    path("burn-down/", areas.burn_down_figures, name="burn-down"),
    path("areas/<slug:slug>/", areas.area_page, name="area"),
    path("areas/<slug:slug>/criteria/<slug:criterion>/", areas.cell_page, name="area-criterion"),
    path("systems/", systems.system_list, name="systems"),
    # A system's code may hold a slash.
    path("systems/<path:system>/", systems.system_page, name="system"),
]

urlpatterns = [path("programs/<str:code>/start-up/", include(of_start_up))]
