import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("facts", "0002_initial"),
        ("programs", "0001_initial"),
        ("work", "0003_baselines"),
    ]

    operations = [
        migrations.AlterField(
            model_name="reliance",
            name="version",
            field=models.CharField(blank=True, max_length=20),
        ),
        migrations.CreateModel(
            name="Confirmation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.CharField(max_length=14, verbose_name="number")),
                ("result", models.CharField(max_length=14)),
                ("versions", models.JSONField()),
                ("changes", models.TextField(verbose_name="what had changed")),
                ("reason", models.TextField(verbose_name="reason")),
                ("confidential", models.BooleanField(default=False)),
                ("at", models.DateTimeField()),
                (
                    "approval",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="confirmation",
                        to="work.approval",
                    ),
                ),
                (
                    "confirmed_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="programs.actor"
                    ),
                ),
                (
                    "program",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="confirmations",
                        to="programs.program",
                    ),
                ),
                (
                    "task",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="confirmations",
                        to="work.task",
                    ),
                ),
            ],
            options={
                "verbose_name": "confirmation",
                "ordering": ["-pk"],
            },
        ),
        migrations.AddField(
            model_name="reliance",
            name="confirmation",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="facts.confirmation",
            ),
        ),
        migrations.AddConstraint(
            model_name="confirmation",
            constraint=models.UniqueConstraint(
                fields=("program", "number"), name="one_confirmation_per_number"
            ),
        ),
    ]
