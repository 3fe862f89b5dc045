from django.urls import URLPattern, URLResolver, include, path

from communications.views import plans, raci, stakeholders

the_plan = [
    path("", plans.plan, name="communication-plan"),
    path("new/", plans.add, name="plan-line-add"),
    path("usual/", plans.add_usual, name="plan-lines-usual"),
    path("<str:number>/", plans.line_page, name="plan-line"),
    path("<str:number>/edit/", plans.edit, name="plan-line-edit"),
    path("<str:number>/pause/", plans.set_active, {"active": False}, name="plan-line-pause"),
    path("<str:number>/resume/", plans.set_active, {"active": True}, name="plan-line-resume"),
    path("<str:number>/remove/", plans.remove, name="plan-line-remove"),
]
the_stakeholders: list[URLPattern | URLResolver] = [
    path("", stakeholders.register, name="stakeholders"),
    path("new/", stakeholders.add, name="stakeholder-add"),
    path("import/", stakeholders.import_table, name="stakeholder-import"),
    path("template/", stakeholders.template, name="stakeholder-template"),
    path("grid/", stakeholders.grid, name="stakeholder-grid"),
    path("groups/new/", stakeholders.add_group, name="stakeholder-group-add"),
    path("groups/<int:pk>/", stakeholders.edit_group, name="stakeholder-group-edit"),
    path("groups/<int:pk>/remove/", stakeholders.remove_group, name="stakeholder-group-remove"),
    path("raci/", raci.matrix, name="raci"),
    path("raci/<str:number>/", raci.edit, name="raci-edit"),
    path("plan/", include(the_plan)),
    path("<str:number>/", stakeholders.page, name="stakeholder"),
    path("<str:number>/edit/", stakeholders.edit, name="stakeholder-edit"),
    path(
        "<str:number>/deactivate/", stakeholders.set_active, {"active": False}, name="stakeholder-deactivate"
    ),
    path(
        "<str:number>/reactivate/", stakeholders.set_active, {"active": True}, name="stakeholder-reactivate"
    ),
]
urlpatterns: list[URLPattern | URLResolver] = [
    path("programs/<str:code>/stakeholders/", include(the_stakeholders))
]
