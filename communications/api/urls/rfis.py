from rest_framework.routers import SimpleRouter

from communications.api.rfis import RfiViewSet

router = SimpleRouter(use_regex_path=False)
router.register("programs/<str:code>/rfis", RfiViewSet, "rfi")

urlpatterns = router.urls
