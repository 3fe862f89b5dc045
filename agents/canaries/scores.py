from django.db import models
from django.utils.translation import gettext_lazy as _


class Score(models.TextChoices):
    FULL_MATCH = "full_match", _("Full match")
    PARTIAL_MATCH = "partial_match", _("Partial match")
    SIGNIFICANT_DISCREPANCY = "significant_discrepancy", _("Significant discrepancy")
    FABRICATION_DETECTED = "fabrication_detected", _("Fabrication detected")
