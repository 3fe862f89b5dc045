from django.urls import path

from agents.views import done_when

_PROGRAM = "programs/<str:code>"

urlpatterns = [
    path(f"{_PROGRAM}/tasks/<str:number>/done-when/", done_when.criteria, name="task-done-when"),
    path(f"{_PROGRAM}/submissions/<str:number>/done-when/", done_when.evidence, name="submission-done-when"),
]
