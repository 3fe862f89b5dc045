from rest_framework.routers import SimpleRouter

from governance.api.lessons import LessonLibraryViewSet, LessonViewSet, OfferedLessonViewSet

router = SimpleRouter(use_regex_path=False)
router.register("programs/<str:code>/lessons", LessonViewSet, "lesson")
router.register("programs/<str:code>/lesson-library", LessonLibraryViewSet, "lesson-library")
router.register("programs/<str:code>/tasks/<str:number>/lessons", OfferedLessonViewSet, "task-lesson")

urlpatterns = router.urls
