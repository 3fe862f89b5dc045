from django.urls import path
from rest_framework.routers import SimpleRouter

from governance.api.portfolio import DependencyViewSet, PortfolioViewSet

router = SimpleRouter(use_regex_path=False)
router.register("programs/<str:code>/dependencies", DependencyViewSet, "dependency")

urlpatterns = [
    path("portfolio/", PortfolioViewSet.as_view({"get": "retrieve"}), name="portfolio"),
    *router.urls,
]
