from django.urls import path

from governance.views import history

urlpatterns = [
    path("programs/<str:code>/trails/", history.trails, name="trails"),
    path("programs/<str:code>/trails/<str:figure>/", history.trail, name="trail"),
    path("programs/<str:code>/gates/compare/", history.comparison, name="gate-comparison"),
    path("programs/<str:code>/gates/<str:gate>/since/", history.since, name="gate-since"),
]
