from django.urls import path

from agents.api.done_when import CriteriaMetViewSet, DoneWhenViewSet

_TASK = "programs/<str:code>/tasks/<str:number>"

urlpatterns = [
    path(
        f"{_TASK}/done-when/",
        DoneWhenViewSet.as_view({"get": "retrieve", "post": "change"}),
        name="task-done-when",
    ),
    path(f"{_TASK}/stuck/", DoneWhenViewSet.as_view({"post": "struggle"}), name="task-stuck"),
    path(
        "programs/<str:code>/submissions/<str:number>/done-when/",
        CriteriaMetViewSet.as_view({"get": "retrieve", "post": "give"}),
        name="submission-done-when",
    ),
]
