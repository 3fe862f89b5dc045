import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Submission",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.CharField(max_length=14, verbose_name="number")),
                ("type", models.CharField(max_length=60, verbose_name="type")),
                ("attempt", models.PositiveIntegerField(verbose_name="attempt")),
                (
                    "producer",
                    models.CharField(
                        choices=[
                            ("person", "Person"),
                            ("compiler", "Compiler"),
                            ("model", "Model"),
                            ("adopted", "Adopted"),
                        ],
                        max_length=12,
                        verbose_name="producer",
                    ),
                ),
                ("drafted_by", models.CharField(blank=True, max_length=400, verbose_name="drafted by")),
                ("submitted_at", models.DateTimeField(verbose_name="submitted")),
                ("filename", models.CharField(max_length=200)),
                ("media_type", models.CharField(max_length=100)),
                ("header", models.JSONField()),
                ("entries", models.JSONField(default=dict)),
                ("basis", models.JSONField(default=dict)),
                ("findings", models.JSONField(default=list)),
                ("claims", models.JSONField(default=dict)),
                ("baseline_changes", models.JSONField(default=dict)),
                ("unchecked", models.JSONField(default=list)),
                ("notes", models.JSONField(default=list)),
                ("row_count", models.PositiveIntegerField(blank=True, null=True)),
            ],
            options={
                "verbose_name": "submission",
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Alarm",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rule", models.CharField(max_length=12, verbose_name="rule")),
                ("key", models.TextField(blank=True)),
                ("label", models.TextField(blank=True)),
                ("finding", models.JSONField()),
                ("in_accepted", models.BooleanField(default=False)),
                ("raised_at", models.DateTimeField()),
                ("cleared_at", models.DateTimeField(blank=True, null=True)),
            ],
            options={
                "verbose_name": "alarm",
                "ordering": ["register", "pk"],
            },
        ),
        migrations.CreateModel(
            name="ApprovedFailureMode",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("code", models.CharField(blank=True, max_length=40, verbose_name="code")),
                ("mechanism", models.CharField(max_length=200, verbose_name="mechanism")),
                ("cause", models.CharField(max_length=200, verbose_name="cause")),
                ("iso_14224", models.CharField(blank=True, max_length=40, verbose_name="ISO 14224 code")),
            ],
            options={
                "verbose_name": "failure mode",
                "verbose_name_plural": "FM table",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Attempt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.CharField(max_length=14, verbose_name="number")),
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
                        verbose_name="specialist",
                    ),
                ),
                (
                    "purpose",
                    models.CharField(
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
                ("piece", models.CharField(blank=True, max_length=60, verbose_name="batch")),
                ("stage", models.PositiveSmallIntegerField(blank=True, null=True, verbose_name="stage")),
                ("provider", models.CharField(max_length=12, verbose_name="provider")),
                ("model", models.CharField(max_length=200, verbose_name="model")),
                ("prompt_version", models.CharField(max_length=300, verbose_name="prompt version")),
                ("confidential", models.BooleanField(default=False)),
                (
                    "outcome",
                    models.CharField(
                        choices=[
                            ("passed", "Passed"),
                            ("rejected", "Rejected"),
                            ("overtime", "Out of time"),
                            ("truncated", "Truncated"),
                            ("refused", "Refused"),
                            ("asked", "Asked for a record"),
                            ("fault", "Service fault"),
                            ("discarded", "Came too late"),
                        ],
                        max_length=10,
                        verbose_name="outcome",
                    ),
                ),
                ("fault", models.TextField(blank=True, verbose_name="fault")),
                ("findings", models.JSONField(default=list)),
                ("input_tokens", models.PositiveIntegerField(verbose_name="input tokens")),
                ("output_tokens", models.PositiveIntegerField(verbose_name="output tokens")),
                ("cache_read_tokens", models.PositiveIntegerField(verbose_name="tokens read from the cache")),
                (
                    "cache_write_tokens",
                    models.PositiveIntegerField(verbose_name="tokens written to the cache"),
                ),
                (
                    "cost",
                    models.DecimalField(
                        blank=True, decimal_places=6, max_digits=18, null=True, verbose_name="cost"
                    ),
                ),
                ("started_at", models.DateTimeField(verbose_name="started")),
                ("seconds", models.FloatField(verbose_name="seconds")),
            ],
            options={
                "verbose_name": "attempt",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Canary",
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
                        verbose_name="specialist",
                    ),
                ),
                (
                    "score",
                    models.CharField(
                        choices=[
                            ("full_match", "Full match"),
                            ("partial_match", "Partial match"),
                            ("significant_discrepancy", "Significant discrepancy"),
                            ("fabrication_detected", "Fabrication detected"),
                        ],
                        max_length=24,
                        verbose_name="score",
                    ),
                ),
                ("answers", models.JSONField()),
                ("at", models.DateTimeField(verbose_name="asked")),
            ],
            options={
                "verbose_name": "canary",
                "verbose_name_plural": "canaries",
                "ordering": ["pk"],
            },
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
            ],
            options={
                "verbose_name": "conflict",
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="FailureModeAlias",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.CharField(max_length=14, verbose_name="number")),
                ("phrase", models.CharField(max_length=64)),
                ("original_mechanism", models.TextField(blank=True, verbose_name="original mechanism")),
                ("original_cause", models.TextField(blank=True, verbose_name="original cause")),
                ("mechanism", models.CharField(max_length=200, verbose_name="mechanism")),
                ("cause", models.CharField(max_length=200, verbose_name="cause")),
                ("confirmed_at", models.DateTimeField(verbose_name="confirmed")),
            ],
            options={
                "verbose_name": "failure mode alias",
                "verbose_name_plural": "failure mode aliases",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Import",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.CharField(max_length=20, verbose_name="number")),
                ("filename", models.CharField(max_length=200, verbose_name="file")),
                ("size", models.PositiveIntegerField()),
                ("folder", models.CharField(max_length=100)),
                ("created_at", models.DateTimeField()),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("reading", "Being read"),
                            ("question", "Needs an answer"),
                            ("ready", "Not submitted"),
                            ("submitting", "Being submitted"),
                            ("submitted", "Submitted"),
                            ("unreadable", "Unreadable"),
                        ],
                        max_length=12,
                        verbose_name="state",
                    ),
                ),
                (
                    "stage",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("queued", "Waiting for a worker"),
                            ("reading", "Reading the rows"),
                            ("checking", "Checking the rules"),
                            ("comparing", "Comparing with the accepted version"),
                            ("storing", "Storing the file"),
                            ("handing_in", "Checking it and handing it in"),
                        ],
                        max_length=12,
                    ),
                ),
                ("revision", models.PositiveIntegerField(default=1)),
                ("options", models.JSONField(default=dict)),
                ("preview", models.JSONField(default=dict)),
                ("refusal", models.TextField(blank=True)),
                ("figures_changed", models.TextField(blank=True)),
                ("reason", models.TextField(blank=True)),
                ("on_clash", models.CharField(default="reject", max_length=10)),
                ("evidence_name", models.CharField(blank=True, max_length=200)),
            ],
            options={
                "verbose_name": "import",
                "ordering": ["pk"],
            },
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
            ],
            options={
                "verbose_name": "item step",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Monitoring",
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
                        verbose_name="specialist",
                    ),
                ),
                (
                    "tasks_since_canary",
                    models.PositiveIntegerField(default=0, verbose_name="tasks since the last canary"),
                ),
                ("last_canary_at", models.DateTimeField(verbose_name="last canary, or first draft")),
                (
                    "enhanced_since",
                    models.DateTimeField(blank=True, null=True, verbose_name="enhanced since"),
                ),
                ("reason", models.TextField(blank=True, verbose_name="reason")),
                ("turned_at", models.PositiveBigIntegerField(default=0)),
            ],
            options={
                "verbose_name": "monitoring",
                "verbose_name_plural": "monitoring",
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
            ],
            options={
                "verbose_name": "owner's name",
                "verbose_name_plural": "owners' names",
                "ordering": ["folded"],
            },
        ),
        migrations.CreateModel(
            name="Pause",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("reason", models.TextField(verbose_name="reason")),
                ("provider", models.CharField(max_length=12, verbose_name="provider")),
                ("model", models.CharField(max_length=200, verbose_name="model")),
                ("started_at", models.DateTimeField(verbose_name="started")),
                ("ended_at", models.DateTimeField(blank=True, null=True, verbose_name="ended")),
            ],
            options={
                "verbose_name": "pause of drafting",
                "verbose_name_plural": "pauses of drafting",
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
            ],
            options={
                "verbose_name": "position",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Register",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("type", models.CharField(max_length=30, verbose_name="type")),
                ("alarms_as_of", models.CharField(blank=True, max_length=64)),
            ],
            options={
                "verbose_name": "register",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="RegisterVersion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
            ],
            options={
                "ordering": ["-number"],
            },
        ),
        migrations.CreateModel(
            name="RememberedColumn",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("header", models.TextField(verbose_name="header")),
                ("column", models.CharField(blank=True, max_length=60, verbose_name="column")),
            ],
            options={
                "verbose_name": "remembered column",
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Run",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.CharField(max_length=14, verbose_name="number")),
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
                        verbose_name="specialist",
                    ),
                ),
                ("occasion", models.CharField(blank=True, max_length=120)),
                ("started_at", models.DateTimeField(verbose_name="started")),
                ("ended_at", models.DateTimeField(blank=True, null=True, verbose_name="ended")),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("queued", "Queued"),
                            ("running", "Drafting"),
                            ("waiting", "Waiting for a person"),
                            ("escalated", "Escalated"),
                            ("submitted", "Handed in"),
                            ("ended", "Ended"),
                        ],
                        default="queued",
                        max_length=12,
                        verbose_name="state",
                    ),
                ),
                ("reason", models.TextField(blank=True, verbose_name="reason")),
                ("progress", models.JSONField(default=dict)),
                ("percent", models.PositiveSmallIntegerField(default=0, verbose_name="finished (%)")),
                ("step", models.PositiveIntegerField(default=0)),
                ("faults", models.PositiveIntegerField(default=0)),
                ("not_before", models.DateTimeField(blank=True, null=True)),
                ("notes", models.JSONField(blank=True, default=list)),
                ("awaits_regulations", models.BooleanField(default=False)),
                ("questions_asked", models.PositiveSmallIntegerField(default=0)),
                ("canary_due", models.BooleanField(blank=True, null=True)),
                ("escalation", models.JSONField(blank=True, default=dict)),
                ("began_after", models.PositiveBigIntegerField(default=0)),
            ],
            options={
                "verbose_name": "drafting run",
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Acceptance",
            fields=[
                (
                    "submission",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="acceptance",
                        serialize=False,
                        to="agents.submission",
                    ),
                ),
                ("at", models.DateTimeField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Standing",
            fields=[
                (
                    "submission",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="standing",
                        serialize=False,
                        to="agents.submission",
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("rejected", "Rejected"),
                            ("needs_evidence", "Needs evidence"),
                            ("awaiting_approval", "Awaiting approval"),
                            ("returned", "Returned"),
                            ("accepted", "Accepted"),
                            ("withdrawn", "Withdrawn"),
                            ("replaced", "Replaced"),
                        ],
                        max_length=20,
                        verbose_name="state",
                    ),
                ),
                ("note", models.TextField(blank=True)),
                ("clearings", models.JSONField(blank=True, default=list)),
                ("reason", models.TextField(blank=True)),
            ],
        ),
    ]
