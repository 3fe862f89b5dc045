from django.urls import include, path

from communications.views import deliveries, preferences

of_a_program = [
    path("deliveries/", deliveries.log, name="deliveries"),
    path("deliveries/<str:number>/", deliveries.page, name="delivery"),
    path("deliveries/<str:number>/send-again/", deliveries.again, name="delivery-again"),
    path("deliveries/<str:number>/read/", deliveries.read, name="delivery-read"),
    path("my-mail/", deliveries.my_mail, name="my-mail"),
    path("my-mail/preferences/", preferences.page, name="preferences"),
    path("my-mail/preferences/test/", preferences.trial, name="preferences-test"),
    path("my-mail/preferences/calendar/", preferences.renew_calendar, name="calendar-renew"),
    path("my-mail/preferences/calendar/close/", preferences.close_calendar, name="calendar-close"),
]

urlpatterns = [path("programs/<str:code>/", include(of_a_program))]
