from django.urls import include, path

from communications.views import rfi_links, rfi_steps, rfis

of_one = [
    path("", rfis.page, name="rfi"),
    path("pdf/", rfis.pdf, name="rfi-pdf"),
    path("files/<str:sha256>/", rfis.attachment, name="rfi-file"),
    path("edit/", rfi_steps.edit, name="rfi-edit"),
    path("submit/", rfi_steps.submit, name="rfi-submit"),
    path("withdraw/", rfi_steps.withdraw, name="rfi-withdraw"),
    path("answer/", rfi_steps.answer, name="rfi-answer"),
    path("extend/", rfi_steps.extend, name="rfi-extend"),
    path("renew-link/", rfi_steps.renew, name="rfi-renew"),
    path("revoke-link/", rfi_steps.revoke, name="rfi-revoke"),
    path("restrict/", rfi_steps.restrict, name="rfi-restrict"),
    path("unrestrict/", rfi_steps.unrestrict, name="rfi-unrestrict"),
    path("close/", rfi_steps.close, name="rfi-close"),
    path("cancel/", rfi_steps.cancel, name="rfi-cancel"),
    path("ask-again/", rfi_steps.again, name="rfi-again"),
]

urlpatterns = [
    path("programs/<str:code>/rfis/", rfis.log, name="rfis"),
    path("programs/<str:code>/rfis/new/", rfi_steps.draft, name="rfi-draft"),
    path("programs/<str:code>/rfis/<str:number>/", include(of_one)),
    path("rfi/<str:token>/", rfi_links.page, name="rfi-link"),
    path("rfi/<str:token>/<str:sha256>/", rfi_links.file, name="rfi-link-file"),
]
