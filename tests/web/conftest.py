import os
import shutil
import subprocess
import sys
from contextlib import ExitStack
from urllib.parse import parse_qs, urlsplit

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")


class Server:
    """A real `affray serve`, on a port of its own."""

    def __init__(self, folder, arguments, port):
        command = [sys.executable, "-m", "affray", "serve", *map(str, arguments), "--port", str(port)]
        self.process = subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        self.printed = [self.process.stdout.readline() for _ in range(2)]
        assert all(self.printed), self.process.stderr.read()
        self.gm_link, self.players_link = (line.split()[-1] for line in self.printed)
        self.gm, self.players = key_of(self.gm_link), key_of(self.players_link)
        self.port = urlsplit(self.gm_link).port
        self.http = httpx.Client(base_url=f"http://127.0.0.1:{self.port}/api", trust_env=False, timeout=120)

    def get(self, path, key=None, **query):
        return self.http.get(path, params={"key": self.gm if key is None else key, **query})

    def post(self, path, body, key=None, **more):
        return self.http.post(path, params={"key": self.gm if key is None else key}, json=body, **more)

    def upload(self, text):
        return self.http.post("setup/read", params={"key": self.gm}, content=text)

    def keep(self, name, text, **query):
        return self.http.post("folder/upload", params={"key": self.gm, "file": name, **query}, content=text)

    def send(self, command, key=None, **more):
        return self.post("commands", {"command": command, **more}, key)

    def do(self, *commands):
        for command in commands:
            reply = self.send(command)
            assert reply.status_code == 200, reply.text

    def link_of(self, fighter):
        return next(each["link"] for each in self.get("links").json()["links"] if each["fighter"] == fighter)

    def key_of(self, fighter):
        return key_of(self.link_of(fighter))

    def stream(self, key):
        return self.http.stream("GET", "stream", params={"key": key})

    def kill(self):
        self.process.kill()
        self.process.communicate(timeout=60)

    def stop(self):
        """Gives what it wrote to standard error."""
        self.http.close()
        self.process.terminate()
        return self.process.communicate(timeout=60)[1]


def key_of(link):
    return parse_qs(urlsplit(link).query)["key"][0]


@pytest.fixture
def serve(tmp_path):
    started = []

    def serve(*arguments, port=0):
        started.append(Server(tmp_path, arguments, port))
        return started[-1]

    yield serve
    for server in started:
        with server.process:  # closes the pipes, even of one that its test has killed
            server.http.close()
            if server.process.poll() is None:
                assert "Traceback" not in server.stop()


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("the browser tests need Chromium: install it, or set CHROMIUM to its path")
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def visit(browser, serve):
    """Opens a link in a browser of its own. Any error left in `page.errors` fails the test."""
    pages = []
    with ExitStack() as stack:

        def visit(link, phone=False, touch=False):
            size = {"width": 390, "height": 844} if phone else {"width": 1440, "height": 900}
            page = stack.enter_context(browser.new_context(viewport=size, has_touch=touch, is_mobile=touch)).new_page()
            page.errors = []
            page.on("console", lambda said: said.type in ("error", "warning") and page.errors.append(said.text))
            page.on("pageerror", lambda error: page.errors.append(str(error)))
            page.goto(link)
            pages.append(page)
            return page

        yield visit
        assert [error for page in pages for error in page.errors] == []
