"""A player's turn in Firefox, over WebDriver BiDi. Playwright drives only a Firefox of its own making."""

import json
import os
import shutil
import subprocess

import pytest
from websockets.sync.client import connect

FIREFOX = os.environ.get("FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
PREFERENCES = {
    "dom.w3c_touch_events.enabled": 1,
    "ui.primaryPointerCapabilities": 1,  # coarse
    # It is to reach nothing but the test's server, whose address needs no look-up.
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.update.disabledForTesting": True,
    "app.normandy.enabled": False,
    "extensions.update.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
}
FIELD = """
rules: opposed-d20
tactic: plain
map: {width: 30, height: 30}
sides:
  Party: {name: Ana, hp: 20, at: [20, 18], initiative: 30, attack: 50, gear: {name: sword, kind: melee, damage: 3}}
  Guards: {name: Ogre, hp: 12, at: [17, 17], initiative: 10}
"""


# Waits for an element and for the page to have its answers, scrolls to the element, and gives its middle.
FIND = """async (path) => {
  const find = () => document.evaluate(path, document, null, XPathResult.FIRST_ORDERED_NODE_TYPE).singleNodeValue;
  for (let calm = 0; calm < 10; await new Promise(requestAnimationFrame)) {
    calm = find() && !document.querySelector(".offline") ? calm + 1 : 0;
    find()?.scrollIntoView({ block: "center" });
  }
  const { x, y, width, height } = find().getBoundingClientRect();
  return [x + width / 2, y + height / 2].map(Math.round);
}"""


class Firefox:
    def __init__(self, socket):
        self._socket = socket
        self.call("session.new", capabilities={})
        self.tab = self.call("browsingContext.create", type="tab")["context"]
        self.call("browsingContext.setViewport", context=self.tab, viewport={"width": 390, "height": 844})

    def call(self, method, **params):
        self._socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        answer = json.loads(self._socket.recv(120))
        assert answer["type"] == "success", answer
        return answer["result"]

    def find(self, path):
        script = {"expression": f"({FIND})({json.dumps(path)})", "awaitPromise": True}
        return [
            each["value"]
            for each in self.call("script.evaluate", target={"context": self.tab}, **script)["result"]["value"]
        ]

    def touch(self, path, *offsets):
        """A tap on an element, or a finger that goes through these offsets to the right of it."""
        x, y = self.find(path)
        first, *rest = ({"type": "pointerMove", "x": x + each, "y": y} for each in offsets or [0])
        actions = [first, {"type": "pointerDown", "button": 0}, *rest, {"type": "pointerUp", "button": 0}]
        finger = {"type": "pointer", "id": "finger", "parameters": {"pointerType": "touch"}, "actions": actions}
        self.call("input.performActions", context=self.tab, actions=[finger])


@pytest.fixture
def firefox(tmp_path):
    if not FIREFOX:
        pytest.skip("this test needs Firefox: install it, or set FIREFOX to its path")
    (profile := tmp_path / "profile").mkdir()
    settings = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in PREFERENCES.items())
    (profile / "user.js").write_text("".join(settings))
    command = [FIREFOX, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    output = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=os.environ | {"HOME": str(profile)}, **output) as process:
        try:
            address = next(line for line in process.stderr if "BiDi listening on" in line).split()[-1]
            with connect(f"{address}/session", proxy=None, max_size=None) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()


def test_a_player_moves_and_attacks_by_touch_in_firefox(serve, firefox, write):
    server = serve(write(FIELD), "--seed", 1)
    firefox.call("browsingContext.navigate", context=firefox.tab, url=server.link_of("Ana"), wait="complete")
    firefox.find("//*[@class='dot']")
    firefox.touch("//*[@data-name='Ana']", 0, 20, 45)  # which moves nobody
    firefox.touch("//*[@data-name='Ogre']", 42)
    firefox.touch("//button[contains(., 'Move here')]")
    firefox.find("//*[@data-name='Ana'][@transform='translate(18.5 17.5)']")
    firefox.touch("//*[@data-name='Ogre']")
    firefox.touch("//button[contains(., 'Attack Ogre')]")
    firefox.find("//h2[contains(., 'Ogre')]")
    fight = server.get("fight").json()
    assert (fight["version"], [each["hp"] for each in fight["fighters"]]) == (2, [20, 9])
