from django.urls import path

from agents.views import hub

_HUB = "programs/<str:code>/hub"
_AGENT = f"{_HUB}/agents/<str:name>"

urlpatterns = [
    path(f"{_HUB}/", hub.overview, name="hub"),
    path(f"{_HUB}/register/", hub.register, name="outside-agent-new"),
    path(f"{_HUB}/claims/<str:number>/release/", hub.release, name="claim-release"),
    path(f"{_AGENT}/", hub.agent_page, name="outside-agent"),
    path(f"{_AGENT}/edit/", hub.edit, name="outside-agent-edit"),
    path(f"{_AGENT}/token/", hub.replace_token, name="outside-agent-token"),
    path(f"{_AGENT}/suspend/", hub.suspend, name="outside-agent-suspend"),
    path(f"{_AGENT}/resume/", hub.resume, name="outside-agent-resume"),
    path(f"{_AGENT}/revoke/", hub.revoke, name="outside-agent-revoke"),
]
