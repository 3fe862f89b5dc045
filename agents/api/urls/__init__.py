from django.urls import include, path
from rest_framework.routers import SimpleRouter

from agents.api.adoption import AdoptionViewSet
from agents.api.aliases import AliasViewSet, MatchingViewSet
from agents.api.assignments import AssignmentViewSet
from agents.api.attempts import AttemptViewSet, CanaryViewSet
from agents.api.conflicts import ConflictViewSet
from agents.api.deliverables import DeliverableViewSet
from agents.api.failure_modes import FailureModeViewSet
from agents.api.imports import ImportViewSet
from agents.api.items import ItemViewSet
from agents.api.owners import OwnerViewSet
from agents.api.registers import AlarmViewSet, RegisterViewSet
from agents.api.rows import RowViewSet
from agents.api.runs import RunViewSet
from agents.api.sap_pm import SapPmViewSet
from agents.api.specialists import DraftingViewSet, SpecialistViewSet
from agents.api.starter import StarterViewSet
from agents.api.submissions import SubmissionViewSet
from agents.api.types import DeliverableTypeViewSet, RegisterTypeViewSet

router = SimpleRouter(use_regex_path=False)
router.register("register-types", RegisterTypeViewSet, "register-type")
router.register("deliverable-types", DeliverableTypeViewSet, "deliverable-type")
router.register("programs/<str:code>/registers", RegisterViewSet, "register")
router.register("programs/<str:code>/registers", RowViewSet, "row")
router.register("programs/<str:code>/checklist-starter", StarterViewSet, "checklist-starter")
router.register("programs/<str:code>/owners", OwnerViewSet, "owner")
router.register("programs/<str:code>/imports", ImportViewSet, "import")
router.register("programs/<str:code>/alarms", AlarmViewSet, "alarm")
router.register("programs/<str:code>/submissions", SubmissionViewSet, "submission")
router.register("programs/<str:code>/tasks", DeliverableViewSet, "deliverable")
router.register("programs/<str:code>/assignments", AssignmentViewSet, "assignment")
router.register("programs/<str:code>/adoptions", AdoptionViewSet, "adoption")
router.register("programs/<str:code>/fm-table", FailureModeViewSet, "fm-table")
router.register("programs/<str:code>/aliases", AliasViewSet, "alias")
router.register("programs/<str:code>/submissions", MatchingViewSet, "matching")
router.register("programs/<str:code>/sap-pm", SapPmViewSet, "sap-pm")
router.register("programs/<str:code>/specialists", SpecialistViewSet, "specialist")
router.register("programs/<str:code>/runs", RunViewSet, "run")
router.register("programs/<str:code>/attempts", AttemptViewSet, "attempt")
router.register("programs/<str:code>/canaries", CanaryViewSet, "canary")
router.register("programs/<str:code>/conflicts", ConflictViewSet, "conflict")

# The steps are not under `items/`, where any text may be an item's number.
_REGISTER = "programs/<str:code>/registers/<str:type>"
_STEPS = {"close": "close", "verify": "verify", "return": "send_back", "reopen": "reopen"}

urlpatterns = [
    path(f"{_REGISTER}/items/", ItemViewSet.as_view({"get": "list"}), name="item-list"),
    path(f"{_REGISTER}/items/<path:number>/", ItemViewSet.as_view({"get": "retrieve"}), name="item-detail"),
    path(
        f"{_REGISTER}/evidence/<str:sha256>/", ItemViewSet.as_view({"get": "evidence"}), name="item-evidence"
    ),
    *(
        path(
            f"{_REGISTER}/{verb}-items/",
            ItemViewSet.as_view({"post": method}, pagination_class=None),
            name=f"item-{verb}",
        )
        for verb, method in _STEPS.items()
    ),
    path("programs/<str:code>/drafting/", DraftingViewSet.as_view({"get": "retrieve"}), name="drafting"),
    *(
        path("", include(f"{__name__}.{topic}"))
        for topic in ("contracts", "control", "health", "hub", "plans", "reviews", "talks", "track_records")
    ),
    *router.urls,
]
