import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("agents", "0002_initial"),
        ("documents", "0002_initial"),
        ("facts", "0002_initial"),
        ("programs", "0001_initial"),
        ("work", "0003_baselines"),
    ]

    operations = [
        migrations.AlterField(
            model_name="attempt",
            name="purpose",
            field=models.CharField(
                choices=[
                    ("draft", "Draft"),
                    ("canary", "Canary"),
                    ("routing", "Routing"),
                    ("answer", "Answer"),
                    ("conflict", "Position in a conflict"),
                ],
                max_length=10,
                verbose_name="purpose",
            ),
        ),
        migrations.CreateModel(
            name="Conflict",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.CharField(max_length=14, verbose_name="number")),
                ("cause", models.CharField(max_length=160)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("fact", "Fact"),
                            ("assumption", "Assumption"),
                            ("alarm", "Alarm"),
                            ("raised", "Raised"),
                        ],
                        max_length=12,
                        verbose_name="kind",
                    ),
                ),
                ("title", models.CharField(max_length=200, verbose_name="title")),
                ("issue", models.TextField(verbose_name="issue")),
                ("confidential", models.BooleanField(default=False, verbose_name="confidential")),
                ("evidence", models.JSONField(blank=True, default=list)),
                ("crossing", models.CharField(blank=True, max_length=30)),
                ("subject", models.TextField(blank=True)),
                (
                    "value_type",
                    models.CharField(
                        choices=[
                            ("count", "Count"),
                            ("money", "Money"),
                            ("number", "Number"),
                            ("date", "Date"),
                            ("text", "Text"),
                        ],
                        default="text",
                        max_length=10,
                    ),
                ),
                (
                    "owner",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("operations", "Operations"),
                            ("asset_management", "Asset management"),
                            ("hse", "HSE"),
                            ("contracts_compliance", "Contracts and compliance"),
                            ("execution", "Execution"),
                            ("governance", "Governance"),
                        ],
                        max_length=24,
                        verbose_name="owner",
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("asking", "Asking"),
                            ("escalated", "Awaiting a decision"),
                            ("settled", "Settled"),
                            ("decided", "Decided"),
                            ("dismissed", "Dismissed"),
                            ("lapsed", "Cause gone"),
                        ],
                        default="asking",
                        max_length=10,
                        verbose_name="state",
                    ),
                ),
                ("opened_at", models.DateTimeField(verbose_name="opened")),
                ("reply_by", models.DateTimeField(verbose_name="answers due")),
                ("reported_on", models.CharField(blank=True, max_length=64)),
                ("offered", models.JSONField(blank=True, default=list)),
                (
                    "recommended",
                    models.PositiveSmallIntegerField(
                        blank=True, null=True, verbose_name="recommended option"
                    ),
                ),
                (
                    "chosen",
                    models.PositiveSmallIntegerField(blank=True, null=True, verbose_name="chosen option"),
                ),
                ("outcome", models.TextField(blank=True, verbose_name="outcome")),
                ("closed_at", models.DateTimeField(blank=True, null=True, verbose_name="closed")),
                (
                    "approval",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="work.approval",
                    ),
                ),
                (
                    "closed_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="programs.actor",
                    ),
                ),
                (
                    "fact_change",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="facts.factchange",
                    ),
                ),
                ("follow_ups", models.ManyToManyField(blank=True, related_name="+", to="work.task")),
                (
                    "opened_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="programs.actor"
                    ),
                ),
                (
                    "program",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="conflicts",
                        to="programs.program",
                    ),
                ),
                (
                    "report",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="documents.revision",
                    ),
                ),
                ("tasks", models.ManyToManyField(blank=True, related_name="conflicts", to="work.task")),
            ],
            options={
                "verbose_name": "conflict",
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Position",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "workstream",
                    models.CharField(
                        choices=[
                            ("operations", "Operations"),
                            ("asset_management", "Asset management"),
                            ("hse", "HSE"),
                            ("contracts_compliance", "Contracts and compliance"),
                            ("execution", "Execution"),
                            ("governance", "Governance"),
                        ],
                        max_length=24,
                        verbose_name="workstream",
                    ),
                ),
                ("question", models.TextField(blank=True, verbose_name="question")),
                ("text", models.TextField(blank=True, verbose_name="position")),
                ("can", models.BooleanField(blank=True, null=True, verbose_name="can be done")),
                (
                    "cost",
                    models.DecimalField(
                        blank=True, decimal_places=2, max_digits=15, null=True, verbose_name="cost"
                    ),
                ),
                (
                    "days",
                    models.PositiveSmallIntegerField(blank=True, null=True, verbose_name="delay (days)"),
                ),
                ("value", models.TextField(blank=True, verbose_name="value")),
                ("source", models.TextField(blank=True)),
                ("cost_source", models.TextField(blank=True)),
                ("answered_at", models.DateTimeField(blank=True, null=True)),
                ("by_model", models.BooleanField(default=False)),
                (
                    "answered_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="programs.actor",
                    ),
                ),
                (
                    "attempt",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="agents.attempt",
                    ),
                ),
                (
                    "conflict",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="positions",
                        to="agents.conflict",
                    ),
                ),
                (
                    "message",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="position",
                        to="work.message",
                    ),
                ),
            ],
            options={
                "verbose_name": "position",
                "ordering": ["pk"],
            },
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
            model_name="position",
            constraint=models.UniqueConstraint(
                fields=("conflict", "workstream"), name="one_position_per_workstream"
            ),
        ),
    ]
