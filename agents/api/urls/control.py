from django.urls import path

from agents.api.control import ControlViewSet

_PROGRAM = "programs/<str:code>"

urlpatterns = [
    path(f"{_PROGRAM}/control/", ControlViewSet.as_view({"get": "retrieve"}), name="control"),
    *(
        path(f"{_PROGRAM}/control/{verb}/", ControlViewSet.as_view({"post": verb}), name=f"control-{verb}")
        for verb in ("pause", "cancel", "resume", "tiers")
    ),
    path(
        f"{_PROGRAM}/tasks/<str:number>/budget/",
        ControlViewSet.as_view({"get": "budget", "post": "set_budget"}),
        name="task-budget",
    ),
]
