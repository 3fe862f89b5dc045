from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class FactsConfig(AppConfig):
    name = "orprogram.facts"
    verbose_name = _("Facts")

    def ready(self) -> None:
        from orprogram.facts.approval import ConfirmationApproval, FactChangeApproval
        from orprogram.facts.lineage import suppliers
        from orprogram.facts.lineage.facts import Facts
        from orprogram.facts.searching import FactSource
        from orprogram.search import index
        from orprogram.work.approval_kinds import register

        index.register(FactSource())
        register(FactChangeApproval())
        register(ConfirmationApproval())
        suppliers.register(Facts())
