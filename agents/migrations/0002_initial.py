import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("agents", "0001_initial"),
        ("documents", "0001_initial"),
        ("facts", "0001_initial"),
        ("ledger", "0001_initial"),
        ("programs", "0001_initial"),
        ("work", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="submission",
            name="author",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="programs.actor"
            ),
        ),
        migrations.AddField(
            model_name="submission",
            name="content",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="ledger.storedfile"
            ),
        ),
        migrations.AddField(
            model_name="submission",
            name="file",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="ledger.storedfile"
            ),
        ),
        migrations.AddField(
            model_name="submission",
            name="program",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="submissions", to="programs.program"
            ),
        ),
        migrations.AddField(
            model_name="submission",
            name="task",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="submissions",
                to="work.task",
            ),
        ),
        migrations.AddField(
            model_name="alarm",
            name="submission",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="agents.submission",
            ),
        ),
        migrations.AddField(
            model_name="approvedfailuremode",
            name="program",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="failure_modes",
                to="programs.program",
            ),
        ),
        migrations.AddField(
            model_name="attempt",
            name="inputs",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="ledger.storedfile"
            ),
        ),
        migrations.AddField(
            model_name="attempt",
            name="output",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="ledger.storedfile"
            ),
        ),
        migrations.AddField(
            model_name="attempt",
            name="program",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="attempts", to="programs.program"
            ),
        ),
        migrations.AddField(
            model_name="canary",
            name="attempt",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.PROTECT, related_name="canary", to="agents.attempt"
            ),
        ),
        migrations.AddField(
            model_name="canary",
            name="program",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="canaries", to="programs.program"
            ),
        ),
        migrations.AddField(
            model_name="conflict",
            name="approval",
            field=models.OneToOneField(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="work.approval",
            ),
        ),
        migrations.AddField(
            model_name="conflict",
            name="closed_by",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="programs.actor",
            ),
        ),
        migrations.AddField(
            model_name="conflict",
            name="fact_change",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="facts.factchange",
            ),
        ),
        migrations.AddField(
            model_name="conflict",
            name="follow_ups",
            field=models.ManyToManyField(blank=True, related_name="+", to="work.task"),
        ),
        migrations.AddField(
            model_name="conflict",
            name="opened_by",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="programs.actor"
            ),
        ),
        migrations.AddField(
            model_name="conflict",
            name="program",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="conflicts", to="programs.program"
            ),
        ),
        migrations.AddField(
            model_name="conflict",
            name="report",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="documents.revision",
            ),
        ),
        migrations.AddField(
            model_name="conflict",
            name="tasks",
            field=models.ManyToManyField(blank=True, related_name="conflicts", to="work.task"),
        ),
        migrations.AddField(
            model_name="failuremodealias",
            name="confirmed_by",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="programs.actor",
                verbose_name="confirmed by",
            ),
        ),
        migrations.AddField(
            model_name="failuremodealias",
            name="program",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="aliases", to="programs.program"
            ),
        ),
        migrations.AddField(
            model_name="import",
            name="author",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="programs.actor"
            ),
        ),
        migrations.AddField(
            model_name="import",
            name="submission",
            field=models.OneToOneField(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="agents.submission",
            ),
        ),
        migrations.AddField(
            model_name="import",
            name="submitter",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="programs.actor",
            ),
        ),
        migrations.AddField(
            model_name="itemstep",
            name="actor",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="programs.actor",
                verbose_name="by",
            ),
        ),
        migrations.AddField(
            model_name="itemstep",
            name="evidence",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="ledger.storedfile",
            ),
        ),
        migrations.AddField(
            model_name="monitoring",
            name="program",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="monitoring", to="programs.program"
            ),
        ),
        migrations.AddField(
            model_name="ownername",
            name="program",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="owner_names", to="programs.program"
            ),
        ),
        migrations.AddField(
            model_name="ownername",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
                verbose_name="member",
            ),
        ),
        migrations.AddField(
            model_name="pause",
            name="notice",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="work.message",
            ),
        ),
        migrations.AddField(
            model_name="pause",
            name="program",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="pauses", to="programs.program"
            ),
        ),
        migrations.AddField(
            model_name="position",
            name="answered_by",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="programs.actor",
            ),
        ),
        migrations.AddField(
            model_name="position",
            name="attempt",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="agents.attempt",
            ),
        ),
        migrations.AddField(
            model_name="position",
            name="conflict",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="positions", to="agents.conflict"
            ),
        ),
        migrations.AddField(
            model_name="position",
            name="message",
            field=models.OneToOneField(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="position",
                to="work.message",
            ),
        ),
        migrations.AddField(
            model_name="submission",
            name="register",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="submissions",
                to="agents.register",
            ),
        ),
        migrations.AddField(
            model_name="register",
            name="accepted",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="agents.submission",
            ),
        ),
        migrations.AddField(
            model_name="register",
            name="document",
            field=models.OneToOneField(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="documents.document",
            ),
        ),
        migrations.AddField(
            model_name="register",
            name="program",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="registers", to="programs.program"
            ),
        ),
        migrations.AddField(
            model_name="itemstep",
            name="register",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="steps", to="agents.register"
            ),
        ),
        migrations.AddField(
            model_name="import",
            name="register",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="imports", to="agents.register"
            ),
        ),
        migrations.AddField(
            model_name="alarm",
            name="register",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="alarms", to="agents.register"
            ),
        ),
        migrations.AddField(
            model_name="registerversion",
            name="register",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="versions", to="agents.register"
            ),
        ),
        migrations.AddField(
            model_name="registerversion",
            name="rows",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="ledger.storedfile"
            ),
        ),
        migrations.AddField(
            model_name="registerversion",
            name="submission",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="register_version",
                to="agents.submission",
            ),
        ),
        migrations.AddField(
            model_name="register",
            name="current",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="agents.registerversion",
            ),
        ),
        migrations.AddField(
            model_name="rememberedcolumn",
            name="register",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="remembered_columns",
                to="agents.register",
            ),
        ),
        migrations.AddField(
            model_name="run",
            name="program",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="runs", to="programs.program"
            ),
        ),
        migrations.AddField(
            model_name="run",
            name="question",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="work.message",
            ),
        ),
        migrations.AddField(
            model_name="run",
            name="requested_by",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="programs.actor"
            ),
        ),
        migrations.AddField(
            model_name="run",
            name="submission",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="runs",
                to="agents.submission",
            ),
        ),
        migrations.AddField(
            model_name="run",
            name="task",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="runs", to="work.task"
            ),
        ),
        migrations.AddField(
            model_name="canary",
            name="run",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="canaries",
                to="agents.run",
            ),
        ),
        migrations.AddField(
            model_name="attempt",
            name="run",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="attempts",
                to="agents.run",
            ),
        ),
        migrations.AddField(
            model_name="acceptance",
            name="accepted_by",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="programs.actor"
            ),
        ),
        migrations.AddField(
            model_name="acceptance",
            name="revision",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="acceptances",
                to="documents.revision",
            ),
        ),
        migrations.AddField(
            model_name="standing",
            name="approval",
            field=models.OneToOneField(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="standing",
                to="work.approval",
            ),
        ),
        migrations.AddField(
            model_name="standing",
            name="evidence",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="documents.revision",
            ),
        ),
        migrations.AddConstraint(
            model_name="conflict",
            constraint=models.UniqueConstraint(fields=("program", "number"), name="one_conflict_per_number"),
        ),
        migrations.AddConstraint(
            model_name="conflict",
            constraint=models.UniqueConstraint(
                condition=models.Q(("closed_at", None)),
                fields=("program", "cause"),
                name="one_open_conflict_per_cause",
            ),
        ),
        migrations.AddConstraint(
            model_name="failuremodealias",
            constraint=models.UniqueConstraint(fields=("program", "number"), name="one_alias_per_number"),
        ),
        migrations.AddConstraint(
            model_name="failuremodealias",
            constraint=models.UniqueConstraint(fields=("program", "phrase"), name="one_alias_per_phrase"),
        ),
        migrations.AddConstraint(
            model_name="monitoring",
            constraint=models.UniqueConstraint(fields=("program", "workstream"), name="one_monitoring_each"),
        ),
        migrations.AddConstraint(
            model_name="ownername",
            constraint=models.UniqueConstraint(fields=("program", "folded"), name="one_member_per_name"),
        ),
        migrations.AddConstraint(
            model_name="pause",
            constraint=models.UniqueConstraint(
                condition=models.Q(("ended_at", None)), fields=("program",), name="one_pause"
            ),
        ),
        migrations.AddConstraint(
            model_name="position",
            constraint=models.UniqueConstraint(
                fields=("conflict", "workstream"), name="one_position_per_workstream"
            ),
        ),
        migrations.AddConstraint(
            model_name="submission",
            constraint=models.UniqueConstraint(
                fields=("program", "number"), name="one_submission_per_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="registerversion",
            constraint=models.UniqueConstraint(fields=("register", "number"), name="one_version_per_number"),
        ),
        migrations.AddConstraint(
            model_name="register",
            constraint=models.UniqueConstraint(fields=("program", "type"), name="one_register_per_type"),
        ),
        migrations.AddConstraint(
            model_name="run",
            constraint=models.UniqueConstraint(fields=("program", "number"), name="one_run_per_number"),
        ),
        migrations.AddConstraint(
            model_name="run",
            constraint=models.UniqueConstraint(
                condition=models.Q(("ended_at", None)), fields=("task",), name="one_open_run"
            ),
        ),
        migrations.AddConstraint(
            model_name="attempt",
            constraint=models.UniqueConstraint(fields=("program", "number"), name="one_attempt_per_number"),
        ),
    ]
