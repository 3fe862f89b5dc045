from django.urls import path
from rest_framework.routers import SimpleRouter

from governance.api.seals import BundleViewSet, SealViewSet

router = SimpleRouter(use_regex_path=False)
router.register("programs/<str:code>/seals", SealViewSet, "seal")

urlpatterns = [
    path(
        "programs/<str:code>/gates/<str:gate>/bundle/",
        BundleViewSet.as_view({"post": "create"}),
        name="gate-bundle",
    ),
    *router.urls,
]
