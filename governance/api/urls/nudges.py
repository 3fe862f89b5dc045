from django.urls import path

from governance.api.nudges import NudgeViewSet

urlpatterns = [path("programs/<str:code>/nudge/", NudgeViewSet.as_view({"get": "retrieve"}), name="nudge")]
