from django.urls import path

from agents.api.track_records import TrackRecordViewSet

urlpatterns = [
    path(
        "programs/<str:code>/track-records/",
        TrackRecordViewSet.as_view({"get": "compare"}, pagination_class=None),
        name="track-records",
    ),
    path(
        "programs/<str:code>/specialists/<str:workstream>/track-record/",
        TrackRecordViewSet.as_view({"get": "retrieve"}),
        name="track-record",
    ),
]
