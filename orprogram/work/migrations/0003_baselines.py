import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("programs", "0001_initial"),
        ("work", "0002_rework"),
    ]

    operations = [
        migrations.CreateModel(
            name="Placement",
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
                    ),
                ),
                ("start_date", models.DateField()),
                ("due_date", models.DateField()),
                ("at", models.DateTimeField()),
                (
                    "gate",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="programs.gate",
                    ),
                ),
                (
                    "task",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="placements", to="work.task"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Baseline",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.CharField(max_length=12, verbose_name="number")),
                ("change", models.TextField(verbose_name="change")),
                ("reason", models.TextField(blank=True, verbose_name="reason")),
                ("taken_at", models.DateTimeField()),
                ("content", models.JSONField()),
                ("replaced", models.JSONField(blank=True, null=True)),
                (
                    "program",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="baselines",
                        to="programs.program",
                    ),
                ),
                (
                    "taken_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="programs.actor"
                    ),
                ),
            ],
            options={
                "verbose_name": "baseline",
                "ordering": ["pk"],
                "constraints": [
                    models.UniqueConstraint(fields=("program", "number"), name="one_baseline_per_number")
                ],
            },
        ),
    ]
