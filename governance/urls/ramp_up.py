from django.urls import include, path

from governance.views import ramp_up

of_the_ramp_up = [
    path("", ramp_up.page, name="ramp-up"),
    path("edit/", ramp_up.edit, name="ramp-up-edit"),
    path("file/", ramp_up.file, name="ramp-up-file"),
    path("output/", ramp_up.output, name="ramp-up-record"),
    path("output/<str:month>/", ramp_up.output, name="ramp-up-correct"),
    path("output/<str:month>/remove/", ramp_up.remove, name="ramp-up-remove"),
]

urlpatterns = [path("programs/<str:code>/ramp-up/", include(of_the_ramp_up))]
