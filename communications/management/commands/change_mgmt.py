from communications.management.roadmap import RoadmapVerbs
from communications.management.surveys import SurveyVerbs
from orprogram.programs.verbs import WithVerbs


class Command(WithVerbs, SurveyVerbs, RoadmapVerbs):
    help = "Run ADKAR surveys, act on their barriers, and follow the adoption roadmap."
