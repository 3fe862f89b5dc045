from django.urls import URLPattern, URLResolver, include, path

from communications.views import bulletin_links, bulletins, feedback, polishes

the_bulletins = [
    path("", bulletins.listing, name="bulletins"),
    path("new/", bulletins.add, name="bulletin-add"),
    path("<str:number>/", bulletins.page, name="bulletin"),
    path("<str:number>/edit/", bulletins.edit, name="bulletin-edit"),
    path("<str:number>/submit/", bulletins.submit, name="bulletin-submit"),
    path("<str:number>/withdraw/", bulletins.withdraw, name="bulletin-withdraw"),
    path("<str:number>/acknowledge/", bulletins.acknowledge, name="bulletin-acknowledge"),
]
the_feedback = [
    path("", feedback.listing, name="feedback-list"),
    path("give/", feedback.give, name="feedback-give"),
    path("record/", feedback.record, name="feedback-record"),
    path("<str:number>/", feedback.page, name="feedback"),
    path("<str:number>/close/", feedback.close, name="feedback-close"),
]
urlpatterns: list[URLPattern | URLResolver] = [
    path("programs/<str:code>/bulletins/feedback/", include(the_feedback)),
    path("programs/<str:code>/bulletins/", include(the_bulletins)),
    path("programs/<str:code>/polish/<str:number>/", polishes.step, name="polish"),
    path("bulletin/<str:token>/", bulletin_links.page, name="bulletin-link"),
    path("unsubscribe/<str:token>/", bulletin_links.unsubscribe, name="newsletter-unsubscribe"),
]
