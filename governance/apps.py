from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class GovernanceConfig(AppConfig):
    name = "governance"
    verbose_name = _("Gates")

    def ready(self) -> None:
        from agents.queries.answers import register_answerer
        from governance import approval, jobs, lineage
        from governance.actions import newsletters
        from governance.authorisation_approval import AuthorisationApproval
        from governance.job_purposes import PURPOSES
        from governance.letters import nudges
        from governance.plan_approval import PlanChangeApproval
        from governance.queries.answers import about_a_gate, the_gates
        from governance.queries.gates import what_holds_the_gates
        from governance.seals.agreement import sealed_heads
        from orprogram.facts.lineage import suppliers
        from orprogram.ledger import purposes
        from orprogram.ledger.chain import every_week, register_witness, subscribe
        from orprogram.programs import easing
        from orprogram.work.approval_kinds import register

        # A worker must know the job that reads large schedules, though it serves no page.
        import_module("governance.actions.schedules")
        register(approval.GateApproval())
        register(approval.WaiverApproval())
        register(PlanChangeApproval())
        register(AuthorisationApproval())
        suppliers.register(lineage.Scope())
        for pattern in lineage.BEARS_ON_THE_SCOPE:
            subscribe(pattern, lineage.follow_the_scope)
        easing.register(what_holds_the_gates)
        register_answerer(about_a_gate, "GATES", the_gates)
        register_witness(sealed_heads)
        subscribe("program.settings_changed", nudges.watch, every_minute=True)
        subscribe("program.settings_changed", newsletters.draft_when_due, every_minute=True)
        for pattern in ("communication_plan.*", "gate.decided"):
            subscribe(pattern, jobs.run_communication_plan, every_minute=True)
        every_week(jobs.verify)
        purposes.describe(PURPOSES)
        for pattern in jobs.BEARS_ON_A_GATE:
            subscribe(pattern, jobs.watch_gates, every_minute=True)
        for pattern in jobs.BEARS_ON_AN_AREA:
            subscribe(pattern, jobs.watch_areas, every_minute=True)
        for topic in ("cycle", "forecast", "hub", "kpis", "lessons", "portfolio", "ramp_up", "reports"):
            import_module(f"governance.plugs.{topic}").plug_in()
