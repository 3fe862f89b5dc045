import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("documents", "0002_initial"),
        ("facts", "0002_initial"),
        ("governance", "0001_initial"),
        ("ledger", "0001_initial"),
        ("programs", "0001_initial"),
        ("work", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="attestation",
            name="actor",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="programs.actor"
            ),
        ),
        migrations.AddField(
            model_name="attestation",
            name="evidence",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="documents.revision",
            ),
        ),
        migrations.AddField(
            model_name="attestedcriterion",
            name="gate",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="attested_criteria",
                to="programs.gate",
            ),
        ),
        migrations.AddField(
            model_name="attestation",
            name="criterion",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="attestations",
                to="governance.attestedcriterion",
            ),
        ),
        migrations.AddField(
            model_name="authorisation",
            name="approval",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.PROTECT, related_name="authorisation", to="work.approval"
            ),
        ),
        migrations.AddField(
            model_name="authorisation",
            name="program",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="authorisations",
                to="programs.program",
            ),
        ),
        migrations.AddField(
            model_name="certificate",
            name="actor",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="programs.actor"
            ),
        ),
        migrations.AddField(
            model_name="certificate",
            name="authorisation",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="certificate",
                to="governance.authorisation",
            ),
        ),
        migrations.AddField(
            model_name="certificate",
            name="package",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="documents.revision"
            ),
        ),
        migrations.AddField(
            model_name="decision",
            name="actor",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="programs.actor"
            ),
        ),
        migrations.AddField(
            model_name="decision",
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
            model_name="decision",
            name="gate",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="decisions", to="programs.gate"
            ),
        ),
        migrations.AddField(
            model_name="decision",
            name="package",
            field=models.OneToOneField(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="documents.revision",
            ),
        ),
        migrations.AddField(
            model_name="laterblocker",
            name="authorisation",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="later_blockers",
                to="governance.authorisation",
            ),
        ),
        migrations.AddField(
            model_name="laterblocker",
            name="escalation",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="work.escalation"
            ),
        ),
        migrations.AddField(
            model_name="milestonelink",
            name="program",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="milestone_links",
                to="programs.program",
            ),
        ),
        migrations.AddField(
            model_name="package",
            name="document",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="documents.document"
            ),
        ),
        migrations.AddField(
            model_name="package",
            name="gate",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.PROTECT, related_name="package", to="programs.gate"
            ),
        ),
        migrations.AddField(
            model_name="revocation",
            name="actor",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="programs.actor"
            ),
        ),
        migrations.AddField(
            model_name="revocation",
            name="authorisation",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="revocation",
                to="governance.authorisation",
            ),
        ),
        migrations.AddField(
            model_name="scheduleimport",
            name="file",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="ledger.storedfile"
            ),
        ),
        migrations.AddField(
            model_name="scheduleimport",
            name="imported_by",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="programs.actor"
            ),
        ),
        migrations.AddField(
            model_name="scheduleimport",
            name="program",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="schedule_imports",
                to="programs.program",
            ),
        ),
        migrations.AddField(
            model_name="scheduleproposal",
            name="change",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="schedule_proposal",
                to="facts.factchange",
            ),
        ),
        migrations.AddField(
            model_name="scheduleproposal",
            name="schedule",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="proposals",
                to="governance.scheduleimport",
            ),
        ),
        migrations.AddField(
            model_name="scheduleupload",
            name="program",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="programs.program"
            ),
        ),
        migrations.AddField(
            model_name="scheduleupload",
            name="uploaded_by",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="programs.actor"
            ),
        ),
        migrations.AddField(
            model_name="seal",
            name="certificate",
            field=models.OneToOneField(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="seal",
                to="governance.certificate",
            ),
        ),
        migrations.AddField(
            model_name="seal",
            name="decision",
            field=models.OneToOneField(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="seal",
                to="governance.decision",
            ),
        ),
        migrations.AddField(
            model_name="waiver",
            name="approval",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.PROTECT, related_name="waiver", to="work.approval"
            ),
        ),
        migrations.AddField(
            model_name="waiver",
            name="gate",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="waivers", to="programs.gate"
            ),
        ),
        migrations.AddConstraint(
            model_name="attestedcriterion",
            constraint=models.UniqueConstraint(fields=("gate", "name"), name="one_criterion_per_name"),
        ),
        migrations.AddConstraint(
            model_name="authorisation",
            constraint=models.UniqueConstraint(
                fields=("program", "number"), name="one_authorisation_per_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="laterblocker",
            constraint=models.UniqueConstraint(
                condition=models.Q(("cleared_at", None)),
                fields=("authorisation", "identity"),
                name="one_open_blocker_per_row",
            ),
        ),
        migrations.AddConstraint(
            model_name="milestonelink",
            constraint=models.UniqueConstraint(fields=("program", "target"), name="one_milestone_per_target"),
        ),
        migrations.AddConstraint(
            model_name="scheduleimport",
            constraint=models.UniqueConstraint(fields=("program", "number"), name="one_schedule_per_number"),
        ),
        migrations.AddConstraint(
            model_name="seal",
            constraint=models.CheckConstraint(
                condition=models.Q(("decision", None), ("certificate", None), _connector="XOR"),
                name="one_subject_per_seal",
            ),
        ),
    ]
