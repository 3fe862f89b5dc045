from django.urls import URLPattern, URLResolver, path
from rest_framework.routers import SimpleRouter

from communications.api.bulletins import BulletinViewSet
from communications.api.feedback import FeedbackViewSet
from communications.api.polishes import PolishViewSet

router = SimpleRouter(use_regex_path=False)
router.register("programs/<str:code>/bulletins", BulletinViewSet, "bulletin")
router.register("programs/<str:code>/feedback", FeedbackViewSet, "feedback")

POLISH = "programs/<str:code>/polish/<str:number>/"

urlpatterns: list[URLPattern | URLResolver] = [
    path(POLISH, PolishViewSet.as_view({"get": "retrieve", "post": "ask"}), name="polish"),
    path(f"{POLISH}undo/", PolishViewSet.as_view({"post": "undo"}), name="polish-undo"),
    *router.urls,
]
