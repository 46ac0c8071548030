#!/usr/bin/env python3
"""Simulates the shipped examples, and writes each as a CD++ model with the log that classic CD++ would leave."""

import argparse
from collections.abc import Iterator
from pathlib import Path

Output = tuple[str, int]  # port and value
Cell = tuple[int, int]  # row and column


def format_time(ms: int | None) -> str:
    if ms is None:
        return "..."
    return f"{ms // 3600000:02}:{ms // 60000 % 60:02}:{ms // 1000 % 60:02}:{ms % 1000:03}"


class Run:
    """The clock and the log."""

    def __init__(self) -> None:
        self.now = 0
        self.lines: list[str] = []

    def log(self, kind: str, sender: object, receiver: object, *payload: str) -> None:
        self.lines.append(f"Mensaje {' / '.join([kind, format_time(self.now), str(sender), *payload])} "
                          f"para {receiver}\n")

    def send(self, kind: str, sender: object, receiver: object, output: Output) -> None:
        self.log(kind, sender, receiver, output[0], f"{output[1]:12.5f}")

    def done(self, model: "Model", parent: object) -> None:
        self.log("D", model, parent, format_time(None if model.due is None else model.due - self.now))


class Model:
    def __init__(self, name: str) -> None:
        self.name = name
        self.id = 0
        self.due: int | None = None

    def __str__(self) -> str:
        return f"{self.name}({self.id:02})"

    def walk(self) -> Iterator["Model"]:
        yield self

    def start(self, run: Run) -> None:
        """Answers an I message."""

    def receive(self, run: Run, port: str, value: int) -> None:
        """Answers an X message."""

    def fire(self, run: Run, parent: object) -> list[Output]:
        """Answers a * message, logging its outputs."""
        return []


class Atomic(Model):
    """A model that answers an input with one output, after a while."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.pending: list[Output] = []

    def hold(self, run: Run, ms: int, port: str, value: int) -> None:
        self.due, self.pending = run.now + ms, [(port, value)]

    def fire(self, run: Run, parent: object) -> list[Output]:
        self.due = None
        for output in self.pending:
            run.send("Y", self, parent, output)
        return self.pending


class Parent(Model):
    def __init__(self, name: str, children: list[Model]) -> None:
        super().__init__(name)
        self.children = children

    def walk(self) -> Iterator[Model]:
        yield self
        for child in self.children:
            yield from child.walk()

    def schedule(self) -> None:
        self.due = min((child.due for child in self.children if child.due is not None), default=None)

    def start(self, run: Run) -> None:
        for child in self.children:
            run.log("I", self, child)
        for child in self.children:
            child.start(run)
            run.done(child, self)
        self.schedule()

    def deliver(self, run: Run, inputs: list[tuple[Model, Output]]) -> None:
        for child, output in inputs:
            run.send("X", self, child, output)
        for child, output in inputs:
            child.receive(run, *output)
            run.done(child, self)
        self.schedule()


class Coupled(Parent):
    """Each link is written as in a .ma file: "port@child port@child", or a bare port for one of its own."""

    def __init__(self, name: str, children: list[Model], links: list[str]) -> None:
        super().__init__(name, children)
        self.links = [link.split() for link in links]

    def route(self, source: str, value: int) -> tuple[list[tuple[Model, Output]], list[Output]]:
        """The inputs to its children, and its own outputs, that a value at a port causes."""
        targets = [target.partition("@") for start, target in self.links if start == source]
        children = {child.name: child for child in self.children}
        return ([(children[name], (port, value)) for port, _, name in targets if name],
                [(port, value) for port, _, name in targets if not name])

    def receive(self, run: Run, port: str, value: int) -> None:
        self.deliver(run, self.route(port, value)[0])

    def fire(self, run: Run, parent: object) -> list[Output]:
        child = next(child for child in self.children if child.due == run.now)
        outputs: list[Output] = []
        run.log("*", self, child)
        sent = child.fire(run, self)
        run.done(child, self)
        for port, value in sent:
            inputs, leaving = self.route(f"{port}@{child.name}", value)
            for output in leaving:
                run.send("Y", self, parent, output)
            self.deliver(run, inputs)
            outputs += leaving
        self.schedule()
        return outputs

    def describe(self) -> str:
        names = [c.name if isinstance(c, Parent) else f"{c.name}@{type(c).__name__}" for c in self.children]
        lines = [f"[{self.name}]", f"components : {' '.join(names)}"]
        for side, key in enumerate(["in", "out"]):
            if ports := dict.fromkeys(link[side] for link in self.links if "@" not in link[side]):
                lines.append(f"{key} : {' '.join(ports)}")
        return "\n".join(lines + [f"link : {source} {target}" for source, target in self.links]) + "\n"


def simulate(top: Coupled, events: list[tuple[int, Output]], until: int) -> str:
    run, root, waiting = Run(), Model("Root"), list(events)
    for number, model in enumerate(top.walk(), 1):
        model.id = number
    run.log("I", root, top)
    top.start(run)
    while True:
        run.done(top, root)
        if waiting and (top.due is None or waiting[0][0] <= top.due):
            run.now, event = waiting.pop(0)
            run.send("X", root, top, event)
            top.receive(run, *event)
        elif top.due is not None and top.due <= until:
            run.now = top.due
            run.log("*", root, top)
            top.fire(run, root)
        else:
            return "".join(run.lines)


# The cash machine. For each account: its PIN and balance, then what its owner types.
PINS = {697: 4821, 215: 7350, 482: 1964, 903: 5577}
BALANCES = {697: 1200, 215: 640, 482: 150, 903: 3000}
TYPED = {697: [4821, 200], 215: [7530, 7350, 80], 482: [1964, 500, 120], 903: [5577, 350]}
ARRIVALS = {697: 3000, 215: 30000, 482: 64000, 903: 99000}


class CardReader(Atomic):
    def receive(self, run: Run, port: str, value: int) -> None:
        if port == "card":
            self.hold(run, 4000, "account", value)
        else:
            self.hold(run, 5000, "returned", 1)


class UserInterface(Atomic):
    keys: Iterator[int]

    def receive(self, run: Run, port: str, value: int) -> None:
        if port == "account":
            self.keys = iter(TYPED[value])
        wants_pin = port == "account" or (port == "verdict" and value == 0)
        self.hold(run, 3500, "pin" if wants_pin else "amount", next(self.keys))


class PinVerifier(Atomic):
    account = 0

    def receive(self, run: Run, port: str, value: int) -> None:
        if port == "account":
            self.account = value
        else:
            self.hold(run, 3000, "verdict", int(value == PINS[self.account]))


class BalanceVerifier(Atomic):
    account = 0

    def receive(self, run: Run, port: str, value: int) -> None:
        if port == "account":
            self.account = value
        else:
            self.hold(run, 3000, "approved" if value <= BALANCES[self.account] else "refused", value)


class CashDispenser(Atomic):
    def receive(self, run: Run, port: str, value: int) -> None:
        self.hold(run, 3500, "cash", value)


def make_atm() -> dict[str, str]:
    auth = Coupled("auth", [UserInterface("userface"), PinVerifier("pinver"), BalanceVerifier("balancever")], [
        "account account@userface", "account account@pinver", "account account@balancever",
        "pin@userface pin@pinver", "verdict@pinver verdict@userface",
        "amount@userface amount@balancever", "refused@balancever refused@userface", "approved@balancever approved",
    ])
    top = Coupled("top", [CardReader("cardreader"), auth, CashDispenser("cashdispenser")], [
        "card card@cardreader", "account@cardreader account@auth",
        "approved@auth amount@cashdispenser", "approved@auth eject@cardreader",
        "cash@cashdispenser cash", "returned@cardreader returned",
    ])
    return {
        "atm/atm.ma": "% A cash machine. It reads a card, asks for a PIN and an amount until each is good, and pays.\n"
                      f"\n{top.describe()}\n{auth.describe()}",
        "atm/atm.log": simulate(top, [(time, ("card", account)) for account, time in ARRIVALS.items()], 180000),
    }


# The bouncing balls. A cell's value is 0, or the heading of the ball in it.
ROWS, COLUMNS, DELAY, STEPS = 15, 20, 100, 42
HEADINGS = {1: (1, 1), 2: (1, -1), 3: (-1, 1), 4: (-1, -1)}
NEIGHBOURS = [(-1, -1), (-1, 1), (0, 0), (1, -1), (1, 1)]
BALLS = {(2, 3): 1, (11, 9): 3, (5, 16): 2}
BALL_RULES = f"""\
% A ball moves on diagonally. In a cell by a wall, it takes the heading that leads away from the wall.
[bounce]
rule : {{ 1 + if(cellPos(0) = {ROWS - 1}, 2, 0) + if(cellPos(1) = {COLUMNS - 1}, 1, 0) }} {DELAY} {{ (-1,-1) = 1 }}
rule : {{ 2 + if(cellPos(0) = {ROWS - 1}, 2, 0) - if(cellPos(1) = 0, 1, 0) }} {DELAY} {{ (-1,1) = 2 }}
rule : {{ 3 - if(cellPos(0) = 0, 2, 0) + if(cellPos(1) = {COLUMNS - 1}, 1, 0) }} {DELAY} {{ (1,-1) = 3 }}
rule : {{ 4 - if(cellPos(0) = 0, 2, 0) - if(cellPos(1) = 0, 1, 0) }} {DELAY} {{ (1,1) = 4 }}
rule : 0 {DELAY} {{ t }}
"""


class BallCell(Atomic):
    def __init__(self, place: Cell, court: dict[Cell, "BallCell"]) -> None:
        super().__init__(f"court({place[0]},{place[1]})")
        self.place, self.court = place, court
        self.value = BALLS.get(place, 0)

    def look(self, down: int, right: int) -> "BallCell | None":
        return self.court.get((self.place[0] + down, self.place[1] + right))

    def compute(self) -> int:
        for heading, (down, right) in HEADINGS.items():
            if (source := self.look(-down, -right)) and source.value == heading:
                rises = (down < 0) != (self.look(down, 0) is None)
                goes_left = (right < 0) != (self.look(0, right) is None)
                return 1 + 2 * rises + goes_left
        return 0

    def start(self, run: Run) -> None:
        if (value := self.compute()) != self.value:
            self.hold(run, DELAY, "out", value)


class Court(Parent):
    def __init__(self) -> None:
        self.cells: dict[Cell, BallCell] = {}
        for row in range(ROWS):
            for column in range(COLUMNS):
                self.cells[row, column] = BallCell((row, column), self.cells)
        super().__init__("court", list(self.cells.values()))

    def fire(self, run: Run, parent: object) -> list[Output]:
        due = [cell for cell in self.cells.values() if cell.due == run.now]
        woken: dict[BallCell, int] = {}
        for cell in due:
            run.log("*", self, cell)
        for cell in due:
            cell.value = cell.fire(run, self)[0][1]
            run.done(cell, self)
            for offset in NEIGHBOURS:
                if neighbour := cell.look(*offset):
                    woken.setdefault(neighbour, cell.value)
        for cell, value in woken.items():
            run.send("X", self, cell, ("neighborchange", value))
        for cell in woken:
            cell.start(run)
            run.done(cell, self)
        assert sum(cell.value != 0 for cell in self.cells.values()) == len(BALLS), "two balls met"
        self.schedule()
        return []


def make_bouncing_ball() -> dict[str, str]:
    top = Coupled("top", [Court()], [])
    rows = {row: "".join(str(BALLS.get((row, column), 0)) for column in range(COLUMNS)) for row, _ in sorted(BALLS)}
    space = [
        "% 0 is empty. A ball heads down and right (1), down and left (2), up and right (3) or up and left (4).",
        "[court]", "type : cell", f"height : {ROWS}", f"width : {COLUMNS}", "delay : transport",
        f"defaultDelayTime : {DELAY}", "border : nowrapped",
        "neighbors : " + " ".join(f"court({down},{right})" for down, right in NEIGHBOURS),
        "initialValue : 0", *(f"initialRowValue : {row} {values}" for row, values in rows.items()),
        "localTransition : bounce",
    ]
    return {
        "bouncing-ball/bouncing-ball.ma": "\n".join(
            ["% Three balls that bounce off the walls of a court.\n", top.describe(), *space, "", BALL_RULES]),
        "bouncing-ball/bouncing-ball.log": simulate(top, [], STEPS * DELAY),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=Path(__file__).resolve().parents[1] / "data/examples")
    folder: Path = parser.parse_args().folder
    for name, text in (make_atm() | make_bouncing_ball()).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())


if __name__ == "__main__":
    main()
