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

    def send(self, name, **asked):
        return self.http.post(f"/{name}", json=asked)

    def call(self, name, **asked):
        answer = self.send(name, **asked)
        assert answer.is_success, answer.text
        return answer.json()

    def create(self, seats, kind="bar", **form):
        form = {"colours": ["red", "blue", "green", "yellow"][: len(seats)]} | form
        return self.call("create", kind=kind, seats=seats, **form)["table"]

    def rows(self, page=0):
        return self.call("games", number=page)["rows"]

    def look(self, table, **asked):
        return self.call("look", table=table, **asked)

    def until(self, table, condition):
        state = self.look(table)
        while not condition(state):
            self.look(table, version=state["version"], waits=True)
            state = self.look(table)
        return state

    def settled(self, table):
        """The state once no policy is to move, with any cover lifted."""
        state = self.until(table, lambda state: state["waits_for"] in (None, *state["people"]))
        if state["covered"] is None:
            return state
        return self.look(table, version=state["version"], seat=state["covered"])

    def act(self, table, action, **form):
        state = self.look(table)
        here = {"table": table, "version": state["version"], "seat": state.get("covered")}
        return self.call("act", action=action, **here | form)

    def play(self, table, moves=1):
        for _ in range(moves):
            self.act(table, "play", move=first_move(self.settled(table)))

    def play_to_the_end(self, table):
        while not self.settled(table)["is_over"]:
            self.play(table)

    def undo(self, table):
        self.act(table, "undo", number=self.look(table)["undoable"])

    def ask(self, name, **asked):
        while (answer := self.call(name, **asked))["progress"]:
            pass
        return answer["result"]

    def seats_of(self, table):
        return [Client(seat["link"]) for seat in self.call("links", table=table)["seats"]]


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
