from django.urls import include, path

from governance.api.forecast import EstimateViewSet, ForecastViewSet

of_a_program = [
    path("forecast/", ForecastViewSet.as_view({"get": "retrieve"}), name="forecast"),
    path("estimates/", EstimateViewSet.as_view({"get": "list"}), name="estimate-list"),
    path(
        "tasks/<str:number>/estimate/",
        EstimateViewSet.as_view({"post": "save", "delete": "destroy"}),
        name="task-estimate",
    ),
]

urlpatterns = [path("programs/<str:code>/", include(of_a_program))]
