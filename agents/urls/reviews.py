from django.urls import include, path

from agents.views import reviews

program_pages = [
    path("submissions/<str:number>/review/", reviews.ask, name="submission-review"),
    path("submissions/<str:number>/send-back/", reviews.send_back, name="submission-send-back"),
    path("peer-reviews/<str:number>/give/", reviews.give, name="peer-review-give"),
    path("tasks/<str:number>/rescope/", reviews.rescope, name="task-rescope"),
]

urlpatterns = [path("programs/<str:code>/", include(program_pages))]
