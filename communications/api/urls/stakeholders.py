from rest_framework.routers import SimpleRouter

from communications.api.plans import PlanLineViewSet
from communications.api.raci import RaciViewSet
from communications.api.stakeholders import StakeholderGroupViewSet, StakeholderViewSet

router = SimpleRouter(use_regex_path=False)
router.register("programs/<str:code>/stakeholders", StakeholderViewSet, "stakeholder")
router.register("programs/<str:code>/stakeholder-groups", StakeholderGroupViewSet, "stakeholder-group")
router.register("programs/<str:code>/raci", RaciViewSet, "raci")
router.register("programs/<str:code>/communication-plan", PlanLineViewSet, "plan-line")

urlpatterns = router.urls
