from rest_framework.routers import SimpleRouter

from governance.api.authorisations import AuthorisationViewSet

router = SimpleRouter(use_regex_path=False)
router.register("programs/<str:code>/authorisations", AuthorisationViewSet, "authorisation")

urlpatterns = router.urls
