import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("governance", "0002_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="WeeklyCheck",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("week", models.DateField(unique=True)),
                ("at", models.DateTimeField()),
                ("faults", models.JSONField(default=dict)),
            ],
            options={
                "ordering": ["-week"],
            },
        ),
        migrations.CreateModel(
            name="Seal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.CharField(max_length=14, verbose_name="number")),
                ("manifest", models.TextField()),
                ("signature", models.CharField(max_length=128, verbose_name="signature")),
                ("manifest_sha256", models.CharField(max_length=64, verbose_name="SHA-256 of the manifest")),
                ("fingerprint", models.CharField(max_length=64, verbose_name="key's fingerprint")),
                ("audit_length", models.PositiveBigIntegerField(verbose_name="audit events sealed")),
                ("audit_head", models.CharField(max_length=64, verbose_name="head of the audit chain")),
                ("sealed_at", models.DateTimeField(verbose_name="sealed")),
                (
                    "decision",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seal",
                        to="governance.decision",
                    ),
                ),
            ],
            options={
                "verbose_name": "seal",
                "ordering": ["pk"],
            },
        ),
    ]
