from django.urls import path

from agents.api.reviews import PeerReviewViewSet, RescopeViewSet, ReviewedViewSet, TrustViewSet

_ROUTES = [
    ("peer-reviews", PeerReviewViewSet, {"get": "list"}, "peer-review-list"),
    ("peer-reviews/<str:number>", PeerReviewViewSet, {"get": "retrieve"}, "peer-review-detail"),
    ("peer-reviews/<str:number>/give", PeerReviewViewSet, {"post": "give"}, "peer-review-give"),
    ("submissions/<str:number>/review", ReviewedViewSet, {"post": "review"}, "submission-review"),
    ("submissions/<str:number>/send-back", ReviewedViewSet, {"post": "send_back"}, "submission-send-back"),
    ("tasks/<str:number>/rescope", RescopeViewSet, {"post": "rescope"}, "task-rescope"),
    ("specialists/<str:workstream>/trust", TrustViewSet, {"get": "retrieve"}, "specialist-trust"),
]

urlpatterns = [
    path(f"programs/<str:code>/{route}/", view.as_view({**methods}), name=name)
    for route, view, methods, name in _ROUTES
]
