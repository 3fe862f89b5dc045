import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("facts", "0001_initial"),
        ("programs", "0001_initial"),
        ("work", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="confirmation",
            name="approval",
            field=models.OneToOneField(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="confirmation",
                to="work.approval",
            ),
        ),
        migrations.AddField(
            model_name="confirmation",
            name="confirmed_by",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="programs.actor"
            ),
        ),
        migrations.AddField(
            model_name="confirmation",
            name="program",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="confirmations",
                to="programs.program",
            ),
        ),
        migrations.AddField(
            model_name="confirmation",
            name="task",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="confirmations",
                to="work.task",
            ),
        ),
        migrations.AddField(
            model_name="fact",
            name="program",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="facts", to="programs.program"
            ),
        ),
        migrations.AddField(
            model_name="factchange",
            name="approval",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.PROTECT, related_name="fact_change", to="work.approval"
            ),
        ),
        migrations.AddField(
            model_name="factchange",
            name="program",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="fact_changes",
                to="programs.program",
            ),
        ),
        migrations.AddField(
            model_name="factchange",
            name="proposed_by",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="programs.actor"
            ),
        ),
        migrations.AddField(
            model_name="factchangeline",
            name="change",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="lines", to="facts.factchange"
            ),
        ),
        migrations.AddField(
            model_name="factchangeline",
            name="fact",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="proposals", to="facts.fact"
            ),
        ),
        migrations.AddField(
            model_name="factvalue",
            name="change",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="facts.factchange",
            ),
        ),
        migrations.AddField(
            model_name="factvalue",
            name="fact",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="versions", to="facts.fact"
            ),
        ),
        migrations.AddField(
            model_name="factvalue",
            name="recorded_by",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="programs.actor"
            ),
        ),
        migrations.AddField(
            model_name="factchangeline",
            name="old",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="facts.factvalue",
            ),
        ),
        migrations.AddField(
            model_name="fact",
            name="current",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="facts.factvalue",
            ),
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
        migrations.AddField(
            model_name="reliance",
            name="program",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="programs.program"
            ),
        ),
        migrations.AddConstraint(
            model_name="confirmation",
            constraint=models.UniqueConstraint(
                fields=("program", "number"), name="one_confirmation_per_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="factchange",
            constraint=models.UniqueConstraint(fields=("program", "number"), name="one_change_per_number"),
        ),
        migrations.AddConstraint(
            model_name="factvalue",
            constraint=models.UniqueConstraint(fields=("fact", "version"), name="one_value_per_version"),
        ),
        migrations.AddConstraint(
            model_name="fact",
            constraint=models.UniqueConstraint(fields=("program", "key"), name="one_fact_per_key"),
        ),
        migrations.AddIndex(
            model_name="reliance",
            index=models.Index(fields=["program", "kind", "key"], name="facts_relia_program_5a441f_idx"),
        ),
        migrations.AddIndex(
            model_name="reliance",
            index=models.Index(fields=["program", "result"], name="facts_relia_program_fe6555_idx"),
        ),
    ]
