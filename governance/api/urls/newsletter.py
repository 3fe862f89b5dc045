from rest_framework.routers import SimpleRouter

from governance.api.newsletters import NewsletterViewSet

router = SimpleRouter(use_regex_path=False)
router.register("programs/<str:code>/newsletters", NewsletterViewSet, "newsletter")

urlpatterns = router.urls
