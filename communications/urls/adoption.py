from django.urls import URLPattern, URLResolver, include, path

from communications.views import adkar, roadmap, survey_links, surveys

pages = [
    path("", adkar.heat_map_page, name="adoption"),
    path("suggestions/", adkar.suggestions_page, name="adoption-suggestions"),
    path("suggestions/take-up/", adkar.take_up, name="adoption-take-up"),
    path("surveys/", surveys.listing, name="surveys"),
    path("surveys/new/", surveys.add, name="survey-add"),
    path("surveys/<str:number>/", surveys.page, name="survey"),
    path("surveys/<str:number>/report/", surveys.report, name="survey-report"),
    path("surveys/<str:number>/invite/", surveys.invite, name="survey-invite"),
    path("surveys/<str:number>/extend/", surveys.extend, name="survey-extend"),
    path("surveys/<str:number>/close/", surveys.close, name="survey-close"),
    path("waves/", roadmap.listing, name="roadmap"),
    path("waves/new/", roadmap.add, name="wave-add"),
    path("waves/<str:number>/", roadmap.page, name="wave"),
    path("waves/<str:number>/edit/", roadmap.edit, name="wave-edit"),
    path("waves/<str:number>/cancel/", roadmap.cancel, name="wave-cancel"),
    path("waves/<str:number>/milestone/", roadmap.add_milestone, name="wave-milestone"),
    path("waves/<str:number>/indicator/", roadmap.add_indicator, name="wave-indicator"),
    path("indicators/<str:number>/edit/", roadmap.edit_indicator, name="indicator-edit"),
    path("indicators/<str:number>/reading/", roadmap.add_reading, name="indicator-reading"),
    path("tasks/<str:number>/", roadmap.milestone_page, name="adoption-milestone"),
    path("tasks/<str:number>/drop/", roadmap.drop_milestone, name="adoption-milestone-drop"),
]

urlpatterns: list[URLPattern | URLResolver] = [
    path("programs/<str:code>/adoption/", include(pages)),
    path("survey/<str:token>/", survey_links.page, name="survey-link"),
]
