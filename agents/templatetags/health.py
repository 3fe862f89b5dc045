from django import template

from orprogram.ledger import pulse

register = template.Library()
register.simple_tag(pulse.stopped_since, name="work_stopped_since")
