from django.urls import path

from governance.views import forecast

urlpatterns = [
    path("programs/<str:code>/forecast/", forecast.forecast_page, name="forecast"),
    path("programs/<str:code>/forecast/estimates/<str:number>/", forecast.estimate_page, name="estimate"),
    path("programs/<str:code>/forecast/estimates/<str:number>/clear/", forecast.clear, name="estimate-clear"),
]
