from django.urls import path

from agents.views.health import discard, of_a_program, of_the_installation, overview, retry

urlpatterns = [
    path(f"{root}background/{rest}", whose(view), name=f"{prefix}{name}")
    for root, prefix, whose in (
        ("programs/<str:code>/", "", of_a_program),
        ("", "installation-", of_the_installation),
    )
    for rest, view, name in (
        ("", overview, "health"),
        ("<str:number>/retry/", retry, "job-retry"),
        ("<str:number>/discard/", discard, "job-discard"),
    )
]
