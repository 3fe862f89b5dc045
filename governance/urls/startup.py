from django.urls import include, path

from governance.views import areas

of_start_up = [
    path("", areas.start_up, name="start-up"),
    path("areas/<slug:slug>/", areas.area_page, name="area"),
]

urlpatterns = [path("programs/<str:code>/start-up/", include(of_start_up))]
