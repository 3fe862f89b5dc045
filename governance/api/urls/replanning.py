from rest_framework.routers import SimpleRouter

from governance.api.replanning import BaselineViewSet, PlanChangeViewSet, ScopeViewSet

router = SimpleRouter(use_regex_path=False)
router.register("programs/<str:code>", ScopeViewSet, "plan")
router.register("programs/<str:code>/plan-changes", PlanChangeViewSet, "plan-change")
router.register("programs/<str:code>/baselines", BaselineViewSet, "baseline")

urlpatterns = router.urls
