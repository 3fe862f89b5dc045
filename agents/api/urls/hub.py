from django.urls import path
from rest_framework.routers import SimpleRouter

from agents.api.hub import HubToolViewSet
from agents.api.outside_agents import ClaimViewSet, HubCallViewSet, OutsideAgentViewSet

_HUB = "programs/<str:code>/hub"

router = SimpleRouter(use_regex_path=False)
router.register(f"{_HUB}/outside-agents", OutsideAgentViewSet, "outside-agent")
router.register(f"{_HUB}/claims", ClaimViewSet, "claim")
router.register(f"{_HUB}/calls", HubCallViewSet, "hub-call")

urlpatterns = [
    path(f"{_HUB}/tools/", HubToolViewSet.as_view({"get": "list"}), name="hub-tools"),
    path(f"{_HUB}/tools/<str:name>/", HubToolViewSet.as_view({"post": "call"}), name="hub-tool"),
    *router.urls,
]
