from django.urls import include, path

from agents.views import talks

program_pages = [
    path("negotiations/", talks.negotiation_list, name="negotiations"),
    path("negotiations/<str:number>/", talks.negotiation_page, name="negotiation"),
    path("negotiations/<str:number>/turn/", talks.take_turn, name="negotiation-turn"),
    path("negotiations/<str:number>/step-in/", talks.step_in, name="negotiation-step-in"),
    path("negotiations/<str:number>/apply/", talks.apply, name="negotiation-apply"),
    path("tasks/<str:number>/negotiate/", talks.negotiate_task, name="task-negotiate"),
    path("conflicts/<str:number>/negotiate/", talks.negotiate_conflict, name="conflict-negotiate"),
    path("tasks/<str:number>/talk/", talks.talk, name="task-talk"),
    path("talk/<str:number>/pass-on/", talks.pass_remark_on, name="talk-pass-on"),
]

urlpatterns = [path("programs/<str:code>/", include(program_pages))]
