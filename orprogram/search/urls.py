from django.urls import path

from orprogram.search import views

urlpatterns = [
    path("programs/<str:code>/search/", views.everything, name="search"),
    path("programs/<str:code>/search/opened/", views.opened, name="search-opened"),
    path("programs/<str:code>/search/log/", views.log, name="search-log"),
]
