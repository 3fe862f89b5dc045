import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("agents", "0003_conflicts"),
        ("ledger", "0001_initial"),
        ("programs", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="import",
            name="on_clash",
            field=models.CharField(default="reject", max_length=10),
        ),
        migrations.CreateModel(
            name="ItemStep",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.TextField()),
                ("item", models.TextField(verbose_name="item")),
                ("position", models.PositiveIntegerField()),
                (
                    "act",
                    models.CharField(
                        choices=[
                            ("closed", "Closed"),
                            ("verified", "Verified"),
                            ("returned", "Returned"),
                            ("reopened", "Reopened"),
                        ],
                        max_length=10,
                        verbose_name="step",
                    ),
                ),
                ("name", models.CharField(max_length=300)),
                ("at", models.DateTimeField(verbose_name="time")),
                ("day", models.DateField()),
                ("note", models.TextField(blank=True, verbose_name="note")),
                ("filename", models.CharField(blank=True, max_length=200, verbose_name="evidence")),
                ("media_type", models.CharField(blank=True, max_length=100)),
                ("self_approved", models.BooleanField(default=False, verbose_name="self-approved")),
                ("digest", models.CharField(max_length=64)),
                ("closures", models.JSONField()),
                ("event_hash", models.CharField(max_length=64)),
                (
                    "actor",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="programs.actor",
                        verbose_name="by",
                    ),
                ),
                (
                    "evidence",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="ledger.storedfile",
                    ),
                ),
                (
                    "register",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="steps",
                        to="agents.register",
                    ),
                ),
            ],
            options={
                "verbose_name": "item step",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="OwnerName",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200, verbose_name="name")),
                ("folded", models.TextField()),
                (
                    "program",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="owner_names",
                        to="programs.program",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="member",
                    ),
                ),
            ],
            options={
                "verbose_name": "owner's name",
                "verbose_name_plural": "owners' names",
                "ordering": ["folded"],
                "constraints": [
                    models.UniqueConstraint(fields=("program", "folded"), name="one_member_per_name")
                ],
            },
        ),
    ]
