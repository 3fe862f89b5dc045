from django.urls import path

from governance.views import seals

urlpatterns = [
    path("programs/<str:code>/audit/seals/", seals.seal_list, name="seals"),
    path("programs/<str:code>/audit/seals/key/", seals.public_key, name="seal-key"),
    path("programs/<str:code>/gates/<str:gate>/bundle/", seals.bundle, name="gate-bundle"),
]
