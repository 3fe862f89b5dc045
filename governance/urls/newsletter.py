from django.urls import path

from governance.views import newsletters

urlpatterns = [
    path("programs/<str:code>/newsletters/", newsletters.archive, name="newsletters"),
    path("programs/<str:code>/newsletters/new/", newsletters.generate, name="newsletter-generate"),
    path(
        "programs/<str:code>/newsletters/subscription/",
        newsletters.subscription,
        name="newsletter-subscription",
    ),
]
