from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class CommunicationsConfig(AppConfig):
    name = "communications"
    verbose_name = _("Communications")

    def ready(self) -> None:
        from communications.plugs import adoption, bulletins, deliveries, rfis, stakeholders

        for topic in (adoption, bulletins, deliveries, rfis, stakeholders):
            topic.register()
