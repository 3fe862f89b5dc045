from django.urls import path

from agents.views import contracts

_CONTRACT = "programs/<str:code>/specialists/<str:workstream>/contract"
_VERSION = f"{_CONTRACT}/versions/<str:version>"
_AMENDMENT = "programs/<str:code>/amendments/<str:number>"

urlpatterns = [
    path(f"{_CONTRACT}/", contracts.contract_page, name="agent-contract"),
    path(f"{_CONTRACT}/propose/<str:change>/", contracts.propose, name="amendment-propose"),
    path(f"{_VERSION}/", contracts.version_page, name="agent-contract-version"),
    path(f"{_VERSION}/test/", contracts.try_out, name="agent-contract-test"),
    path(f"{_VERSION}/publish/", contracts.publish, name="agent-contract-publish"),
    path(f"{_VERSION}/roll-back/", contracts.roll_back, name="agent-contract-roll-back"),
    path(f"{_VERSION}/discard/", contracts.discard, name="agent-contract-discard"),
    path(f"{_AMENDMENT}/", contracts.amendment_page, name="amendment"),
    path(f"{_AMENDMENT}/defer/", contracts.defer, name="amendment-defer"),
]
