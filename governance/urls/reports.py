from django.urls import include, path

from governance.views import branding, reports

_REPORTS = [
    path("", reports.overview, name="reports"),
    path("schedule/", reports.usual_schedule, name="report-schedule"),
    path("branding/<slug:part>/", branding.upload, name="branding"),
    path("branding/<slug:part>/file/", branding.file, name="branding-file"),
    path("branding/<slug:part>/remove/", branding.remove, name="branding-remove"),
    path("issues/<slug:number>/", reports.issued, name="report-issue"),
    path("issues/<slug:number>/download/", reports.issued_file, name="report-issue-download"),
    path("<slug:level>/", reports.live, name="report"),
    path("<slug:level>/download/", reports.live_file, name="report-download"),
    path("<slug:level>/issue/", reports.issue_now, name="report-issue-now"),
    path("<slug:level>/commentary/", reports.commentary, name="report-commentary"),
]

urlpatterns = [path("programs/<str:code>/reports/", include(_REPORTS))]
