from django.urls import URLPattern, URLResolver, path

from governance.views import updates

urlpatterns: list[URLPattern | URLResolver] = [
    path("programs/<str:code>/stakeholder-update/", updates.write, name="stakeholder-update")
]
