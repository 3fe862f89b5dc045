from django.urls import path

from orprogram.facts import views
from orprogram.facts.lineage.views import rework_page

urlpatterns = [
    path("programs/<str:code>/facts/", views.fact_list, name="facts"),
    # Every key holds a dot, so these words cannot be a fact's.
    path("programs/<str:code>/facts/propose/", views.propose, name="fact-propose"),
    path("programs/<str:code>/facts/import/", views.import_table, name="fact-import"),
    path("programs/<str:code>/facts/confirm/", views.confirm_old, name="facts-confirm"),
    path(
        "programs/<str:code>/facts/changes/<str:number>/withdraw/",
        views.withdraw,
        name="fact-change-withdraw",
    ),
    path("programs/<str:code>/facts/<str:key>/", views.fact_page, name="fact"),
    path("programs/<str:code>/facts/<str:key>/confirm/", views.confirm, name="fact-confirm"),
    path("programs/<str:code>/rework/", rework_page, name="rework"),
]
