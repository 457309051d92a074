"""A `beastbar web` for a test, and a client that speaks to it as the page does."""

import signal
import subprocess
import sys
import weakref

import httpx


class Client:
    def __init__(self, link):
        self.origin, _, rest = link.partition("/?key=")
        self.link, self.key = link, rest.partition("#")[0]
        headers = {"Authorization": f"Bearer {self.key}"}
        self.http = httpx.Client(base_url=f"{self.origin}/api", headers=headers, timeout=60, trust_env=False)
        # An open socket warns when it is collected, in whichever test is running by then.
        weakref.finalize(self, self.http.close)

    def get(self, path, **query):
        return self.http.get(path, params=query).raise_for_status().json()

    def post(self, path, **form):
        answer = self.http.post(path, json=form)
        assert answer.is_success, answer.text
        return answer.json()

    def create(self, seats, kind="bar", **form):
        form = {"colours": ["red", "blue", "green", "yellow"][: len(seats)], "rules": {}} | form
        return f"/tables/{self.post('/tables', kind=kind, seats=seats, **form)['id']}"

    def settled(self, table):
        """The state once no policy is to move."""
        state = self.get(table)
        while state["waits_for"] not in (None, *state["people"]):
            state = self.get(table, revision=state["revision"])
        return state

    def act(self, table, action, **form):
        return self.post(table, action=action, moment=self.get(table)["moment"], **form)

    def ask(self, path, **form):
        while "result" not in (answer := self.post(path, **form)):
            pass
        return answer["result"]

    def seats_of(self, table):
        return [Client(seat["link"]) for seat in self.get(f"{table}/links")["seats"]]


class Server(Client):
    def __init__(self, folder, *arguments):
        self.folder, self.arguments = folder, arguments
        self.start(port=0)

    def start(self, port):
        command = [sys.executable, "-m", "beastbar", "web", "--no-open", "--port", port, *self.arguments]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        self.process = subprocess.Popen(list(map(str, command)), cwd=self.folder, **pipes)
        link = self.process.stdout.readline().strip()
        assert link, self.process.communicate()[1]
        super().__init__(link)

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def restart(self):
        self.start(self.origin.rpartition(":")[2])

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.send_signal(signal.SIGTERM)
        printed, complaints = self.process.communicate(timeout=10)
        assert not printed and "Traceback" not in complaints, complaints


def first_move(state):
    return state["scene"]["hand"][0]["options"][0]["move"]
