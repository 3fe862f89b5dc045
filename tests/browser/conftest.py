import pytest
from playwright.sync_api import expect

from governance.demo import second_program
from tests.browser.person import Person
from tests.installation import PATIENCE

expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture
def newcomer(chromium, installation):
    """Makes a person with a browser of their own. An error in any of their pages fails the test."""
    contexts, faults, refreshed = [], [], set()

    def on_request(request):
        if request.resource_type == "fetch":
            refreshed.add(request.url.partition("#")[0])

    def on_console(message):
        # A live page learns that it has gone from the refusal of its refresh.
        gone = message.location["url"].partition("#")[0] in refreshed and "status of 4" in message.text
        if message.type == "error" and not gone:
            faults.append(f"{message.location['url']}: {message.text}")

    def on_response(response):
        if response.status >= (400 if "/static/" in response.url else 500):
            faults.append(f"{response.url} answered {response.status}")

    def arrive():
        context = chromium.new_context(base_url=installation.address)
        contexts.append(context)
        context.set_default_timeout(PATIENCE * 1000)
        context.on("request", on_request)
        context.on("console", on_console)
        context.on("response", on_response)
        context.on("weberror", lambda thrown: faults.append(str(thrown.error)))
        return Person(context.new_page())

    yield arrive
    for context in contexts:
        context.close()
    assert not faults, installation.log


@pytest.fixture
def demo(installation, newcomer):
    """Serves the demo, and gives its people by user name, each in Sierra Verde when first asked for."""
    users = installation.json("demo", "--no-serve")["users"]
    passwords = {user["username"]: user["password"] for user in users}
    installation.start()

    class People(dict):
        def __missing__(self, username):
            self[username] = newcomer()
            self[username].sign_in(username, passwords[username])
            if username in second_program.MEMBERS:
                self[username].follow("Sierra Verde Copper Expansion")
            return self[username]

    return People()
