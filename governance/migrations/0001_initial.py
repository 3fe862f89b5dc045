import django.core.validators
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Attestation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("statement", models.TextField(verbose_name="statement")),
                ("at", models.DateTimeField()),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="AttestedCriterion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200, verbose_name="name")),
                ("mandatory", models.BooleanField(default=True, verbose_name="mandatory")),
            ],
            options={
                "verbose_name": "attested criterion",
                "verbose_name_plural": "attested criteria",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Authorisation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.CharField(max_length=14, verbose_name="number")),
                ("area_key", models.TextField()),
                ("area", models.TextField(verbose_name="area")),
            ],
            options={
                "verbose_name": "start-up authorisation",
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Certificate",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("decided_on", models.DateField(verbose_name="authorised")),
                ("review", models.JSONField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Decision",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "outcome",
                    models.CharField(
                        choices=[
                            ("pass", "Pass"),
                            ("conditional", "Conditional pass"),
                            ("hold", "Hold"),
                            ("stop", "Stop"),
                        ],
                        max_length=12,
                        verbose_name="outcome",
                    ),
                ),
                ("reason", models.TextField(blank=True, verbose_name="reason")),
                ("decided_on", models.DateField(verbose_name="decided")),
                ("review", models.JSONField(blank=True, null=True)),
                ("evidence_hash", models.CharField(blank=True, max_length=64)),
            ],
            options={
                "verbose_name": "gate decision",
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="LaterBlocker",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("identity", models.CharField(max_length=64)),
                ("label", models.TextField()),
                ("reason", models.TextField()),
                ("url", models.TextField(blank=True)),
                ("appeared_at", models.DateTimeField()),
                ("cleared_at", models.DateTimeField(blank=True, null=True)),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="MilestoneLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("fact", "Fact"), ("gate", "Gate"), ("task", "Task")],
                        max_length=4,
                        verbose_name="kind",
                    ),
                ),
                ("target", models.CharField(max_length=100, verbose_name="target")),
                ("milestone", models.TextField(verbose_name="milestone")),
                ("milestone_name", models.TextField(blank=True)),
                (
                    "lag_days",
                    models.IntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(-1000),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                        verbose_name="lag (working days)",
                    ),
                ),
                ("told", models.CharField(blank=True, max_length=60)),
            ],
            options={
                "verbose_name": "milestone link",
                "ordering": ["kind", "target"],
            },
        ),
        migrations.CreateModel(
            name="Package",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Revocation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("reason", models.TextField(verbose_name="reason")),
                ("at", models.DateTimeField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="ScheduleImport",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.CharField(max_length=14, verbose_name="number")),
                ("filename", models.CharField(max_length=200, verbose_name="file")),
                ("format", models.CharField(max_length=20, verbose_name="format")),
                ("project", models.TextField(verbose_name="project")),
                ("data_date", models.DateField(blank=True, null=True, verbose_name="data date")),
                ("finish", models.DateField(blank=True, null=True, verbose_name="finish")),
                ("activity_count", models.PositiveIntegerField()),
                ("link_count", models.PositiveIntegerField()),
                ("stored_milestones", models.JSONField()),
                ("notes", models.JSONField()),
                ("warnings", models.JSONField()),
                ("imported_at", models.DateTimeField()),
            ],
            options={
                "verbose_name": "schedule import",
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="ScheduleProposal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="ScheduleUpload",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("held_as", models.CharField(max_length=100)),
                ("filename", models.CharField(max_length=200, verbose_name="file")),
                ("size", models.PositiveBigIntegerField()),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("reading", "Being read"),
                            ("needs_project", "Needs a project"),
                            ("refused", "Refused"),
                        ],
                        max_length=14,
                        verbose_name="state",
                    ),
                ),
                ("project", models.TextField(blank=True, verbose_name="project")),
                ("projects", models.JSONField(blank=True, default=list)),
                ("refusal", models.TextField(blank=True)),
                ("uploaded_at", models.DateTimeField()),
            ],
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
            ],
            options={
                "verbose_name": "seal",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Waiver",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.CharField(max_length=14, verbose_name="number")),
                ("criterion", models.CharField(max_length=200, verbose_name="criterion")),
                ("rows", models.JSONField()),
                ("reason", models.TextField(verbose_name="reason")),
                ("control", models.TextField(verbose_name="compensating control")),
                ("expires_on", models.DateField(verbose_name="expires")),
            ],
            options={
                "verbose_name": "waiver",
                "ordering": ["pk"],
            },
        ),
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
    ]
