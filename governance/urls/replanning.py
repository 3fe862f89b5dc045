from django.urls import include, path

from governance.views import baselines, replanning

of_a_program = [
    path("gates/<str:gate>/move/", replanning.move, name="gate-move"),
    path("schedule/apply/", replanning.apply_linked_dates, name="schedule-apply"),
    path("baselines/", baselines.baseline_list, name="baselines"),
    path("baselines/change-scope/", replanning.change_scope, name="scope-change"),
    path("baselines/<str:number>/", baselines.baseline_page, name="baseline"),
    path("plan-changes/<str:number>/refresh/", replanning.refresh, name="plan-change-refresh"),
    path("plan-changes/<str:number>/withdraw/", replanning.withdraw, name="plan-change-withdraw"),
]

urlpatterns = [path("programs/<str:code>/", include(of_a_program))]
