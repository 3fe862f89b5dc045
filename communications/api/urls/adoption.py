from django.urls import URLPattern, URLResolver, path
from rest_framework.routers import SimpleRouter

from communications.api.adkar import AdkarViewSet
from communications.api.roadmap import AdoptionIndicatorViewSet, AdoptionTaskViewSet, WaveViewSet
from communications.api.surveys import SurveyViewSet

router = SimpleRouter(use_regex_path=False)
router.register("programs/<str:code>/surveys", SurveyViewSet, "survey")
router.register("programs/<str:code>/waves", WaveViewSet, "wave")
router.register("programs/<str:code>/adoption-tasks", AdoptionTaskViewSet, "adoption-task")
router.register("programs/<str:code>/adoption-indicators", AdoptionIndicatorViewSet, "adoption-indicator")

ADKAR = "programs/<str:code>/adkar/"

urlpatterns: list[URLPattern | URLResolver] = [
    *router.urls,
    path(ADKAR, AdkarViewSet.as_view({"get": "scores"}), name="adkar"),
    path(f"{ADKAR}suggestions/", AdkarViewSet.as_view({"get": "suggestions"}), name="adkar-suggestions"),
    path(f"{ADKAR}messages/", AdkarViewSet.as_view({"post": "message"}), name="adkar-messages"),
    path(
        f"{ADKAR}interventions/", AdkarViewSet.as_view({"post": "intervention"}), name="adkar-interventions"
    ),
]
