from rest_framework.routers import SimpleRouter

from governance.api.branding import BrandingViewSet
from governance.api.reports import ReportIssueViewSet, ReportViewSet, ScheduledReportViewSet

router = SimpleRouter(use_regex_path=False)
router.register("programs/<str:code>/reports", ReportViewSet, "report")
router.register("programs/<str:code>/report-issues", ReportIssueViewSet, "report-issue")
router.register("programs/<str:code>/report-periods", ScheduledReportViewSet, "report-period")
router.register("programs/<str:code>/branding", BrandingViewSet, "branding")

urlpatterns = router.urls
