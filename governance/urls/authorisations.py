from django.urls import include, path

from governance.views import authorisations

of_one = [
    path("", authorisations.authorisation_page, name="authorisation"),
    path("withdraw/", authorisations.withdraw, name="authorisation-withdraw"),
    path("revoke/", authorisations.revoke, name="authorisation-revoke"),
    path("certificate/", authorisations.certificate, name="authorisation-certificate"),
    path("bundle/", authorisations.bundle, name="authorisation-bundle"),
]

urlpatterns = [
    path(
        "programs/<str:code>/start-up/areas/<str:slug>/authorise/",
        authorisations.ask,
        name="authorisation-request",
    ),
    path(
        "programs/<str:code>/start-up/authorisations/",
        authorisations.authorisation_list,
        name="authorisations",
    ),
    path("programs/<str:code>/start-up/authorisations/<str:number>/", include(of_one)),
]
