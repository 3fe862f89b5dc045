from django.urls import path

from governance.views import nudges

urlpatterns = [
    path("programs/<str:code>/my-mail/nudge/", nudges.nudge, name="nudge"),
    path("calendar/<str:token>.ics", nudges.calendar_feed, name="calendar-feed"),
]
