from django.urls import include, path

from agents.views import done_when

_pages = [
    path("tasks/<str:number>/done-when/", done_when.criteria, name="task-done-when"),
    path("submissions/<str:number>/done-when/", done_when.evidence, name="submission-done-when"),
]

urlpatterns = [path("programs/<str:code>/", include(_pages))]
