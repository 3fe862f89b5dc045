from django.urls import include, path

TOPICS = ("adoption", "bulletins", "deliveries", "rfis", "stakeholders")

urlpatterns = [path("", include(f"{__name__}.{topic}")) for topic in TOPICS]
