from django.urls import include, path

from agents.views import control

_SCOPES = {
    "program": "specialists/control",
    "specialist": "specialists/<str:workstream>",
    "task": "tasks/<str:number>",
}

_pages = [
    path("specialists/control/", control.overview, name="control"),
    path("specialists/control/tiers/", control.tiers, name="control-tiers"),
    path("tasks/<str:number>/budget/", control.task_budget, name="task-budget"),
    *(
        path(f"{under}/{verb}-agents/", control.steer, {"verb": verb}, name=f"{scope}-{verb}-agents")
        for scope, under in _SCOPES.items()
        for verb in ("pause", "cancel", "resume")
    ),
]

urlpatterns = [path("programs/<str:code>/", include(_pages))]
