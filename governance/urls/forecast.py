from django.urls import path

from governance.views.overview import dashboard

urlpatterns = [path("programs/<str:code>/forecast/", dashboard, name="forecast")]
