from rest_framework.routers import SimpleRouter

from governance.api.updates import StakeholderUpdateViewSet

router = SimpleRouter(use_regex_path=False)
router.register("programs/<str:code>/stakeholder-updates", StakeholderUpdateViewSet, "stakeholder-update")

urlpatterns = router.urls
