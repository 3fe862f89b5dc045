from django.urls import path
from rest_framework.routers import SimpleRouter

from agents.api.talks import NegotiationViewSet, TalkViewSet

router = SimpleRouter(use_regex_path=False)
router.register("programs/<str:code>/negotiations", NegotiationViewSet, "negotiation")

_TALK = "programs/<str:code>/tasks/<str:number>/talk/"

urlpatterns = [
    path(_TALK, TalkViewSet.as_view({"get": "retrieve", "post": "say"}), name="task-talk"),
    path(f"{_TALK}pass-on/", TalkViewSet.as_view({"post": "pass_on"}), name="task-talk-pass-on"),
    *router.urls,
]
