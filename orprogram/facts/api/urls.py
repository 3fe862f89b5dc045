from rest_framework.routers import SimpleRouter

from orprogram.facts.api.changes import FactChangeViewSet
from orprogram.facts.api.facts import FactViewSet
from orprogram.facts.api.lineage import ConfirmationViewSet, LineageViewSet, ReworkViewSet

router = SimpleRouter(use_regex_path=False)
router.register("programs/<str:code>/facts", FactViewSet, "fact")
router.register("programs/<str:code>/fact-changes", FactChangeViewSet, "fact-change")
router.register("programs/<str:code>/rework", ReworkViewSet, "rework")
router.register("programs/<str:code>/confirmations", ConfirmationViewSet, "confirmation")
router.register("programs/<str:code>/tasks", LineageViewSet, "task")

urlpatterns = router.urls
