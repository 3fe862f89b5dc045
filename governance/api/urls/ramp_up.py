from django.urls import path

from governance.api.ramp_up import MonthlyOutputViewSet, RampUpViewSet

ROOT = "programs/<str:code>/ramp-up/"

urlpatterns = [
    path(ROOT, RampUpViewSet.as_view({"get": "retrieve", "patch": "partial_update"}), name="ramp-up"),
    path(f"{ROOT}file/", RampUpViewSet.as_view({"get": "file"}), name="ramp-up-file"),
    path(
        f"{ROOT}outputs/",
        MonthlyOutputViewSet.as_view({"get": "list", "post": "create"}),
        name="ramp-up-outputs",
    ),
    path(
        f"{ROOT}outputs/<str:month>/remove/",
        MonthlyOutputViewSet.as_view({"post": "remove"}),
        name="ramp-up-remove",
    ),
]
