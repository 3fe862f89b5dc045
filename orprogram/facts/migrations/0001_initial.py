from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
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
            ],
            options={
                "verbose_name": "confirmation",
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Fact",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=100, verbose_name="key")),
                ("label", models.CharField(max_length=200, verbose_name="name")),
                (
                    "type",
                    models.CharField(
                        choices=[
                            ("count", "Count"),
                            ("money", "Money"),
                            ("number", "Number"),
                            ("date", "Date"),
                            ("text", "Text"),
                        ],
                        max_length=10,
                        verbose_name="type",
                    ),
                ),
                (
                    "owner",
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
                        verbose_name="owner",
                    ),
                ),
                ("progress", models.BooleanField(default=False, verbose_name="progress")),
                ("confidential", models.BooleanField(default=False, verbose_name="confidential")),
                ("confirmed_at", models.DateTimeField(blank=True, null=True, verbose_name="last confirmed")),
            ],
            options={
                "verbose_name": "fact",
                "ordering": ["key"],
            },
        ),
        migrations.CreateModel(
            name="FactChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.CharField(max_length=14, verbose_name="number")),
                ("reason", models.TextField(verbose_name="reason")),
                ("source", models.CharField(max_length=300, verbose_name="source")),
                ("proposed_at", models.DateTimeField()),
            ],
            options={
                "verbose_name": "fact change",
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="FactChangeLine",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField()),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="FactValue",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.PositiveIntegerField()),
                ("text", models.TextField()),
                ("source", models.CharField(max_length=300, verbose_name="source")),
                ("recorded_at", models.DateTimeField()),
            ],
            options={
                "ordering": ["-version"],
            },
        ),
        migrations.CreateModel(
            name="Reliance",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("result", models.CharField(max_length=14)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("fact", "Fact"),
                            ("register", "Register"),
                            ("deliverable", "Deliverable"),
                            ("document", "Document"),
                            ("scope", "Scope"),
                        ],
                        max_length=12,
                    ),
                ),
                ("key", models.CharField(max_length=100)),
                ("version", models.CharField(blank=True, max_length=20)),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
    ]
