from django.urls import include, path

from governance.views import lessons

of_lessons = [
    path("", lessons.register, name="lessons"),
    path("new/", lessons.capture, name="lesson-capture"),
    path("library/", lessons.library, name="lesson-library"),
    path("<str:number>/", lessons.page, name="lesson"),
    path("<str:number>/edit/", lessons.edit, name="lesson-edit"),
    path("<str:number>/withdraw/", lessons.withdraw, name="lesson-withdraw"),
    path("<str:number>/reuse/", lessons.reuse, name="lesson-reuse"),
    path("<str:number>/stop-reuse/", lessons.stop_reuse, name="lesson-stop-reuse"),
]

urlpatterns = [path("programs/<str:code>/lessons/", include(of_lessons))]
