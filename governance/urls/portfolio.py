from django.urls import path

from governance.views import portfolio

urlpatterns = [
    path("portfolio/", portfolio.portfolio_page, name="portfolio"),
    path("programs/<str:code>/new-dependency/", portfolio.add, name="dependency-new"),
    path("programs/<str:code>/dependencies/<str:number>/remove/", portfolio.remove, name="dependency-remove"),
]
