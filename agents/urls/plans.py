from django.urls import path

from agents.views import done_when

urlpatterns = [
    path("tasks/<str:number>/done-when/", done_when.criteria, name="task-done-when"),
    path("submissions/<str:number>/done-when/", done_when.evidence, name="submission-done-when"),
]
