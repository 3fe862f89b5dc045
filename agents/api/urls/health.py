from rest_framework.routers import SimpleRouter

from agents.api.health import FailedJobViewSet, StallViewSet

router = SimpleRouter(use_regex_path=False)
router.register("programs/<str:code>/failed-jobs", FailedJobViewSet, "failed-job")
router.register("programs/<str:code>/stalls", StallViewSet, "stall")

urlpatterns = router.urls
