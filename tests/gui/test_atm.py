"""Rebuilds the cash machine of the DEVSView paper from its log, by pointer and keys alone."""

import shutil
import xml.etree.ElementTree as ElementTree

from driver import App, WindowCase, model_in, wait_for
from harness import CORPUS, EXAMPLES, cli_json, main, needs_shared, run_cli

READER_STATES = {"idle": "-150 -50", "card in": "150 -50", "card read": "150 90", "ejecting": "-150 90"}
TOP_STATES = {"vacant": "-150 0", "customer in system": "150 0"}


def follow(log, model, states, triggers):
    """The state after each instant, worked out here: each trigger leads on to the next state of a cycle."""
    names, at, history = list(states), 0, {}
    for line in log.read_text().splitlines():
        if not line.startswith(("Mensaje X", "Mensaje Y")):
            continue
        kind, time, sender, port, rest = line.split(" / ")
        heard = f"in.{port}" if kind[-1] == "X" else f"out.{port}"
        party = rest.split(" para ")[1] if kind[-1] == "X" else sender
        if party.startswith(f"{model}(") and heard == triggers[at]:
            at = (at + 1) % len(names)
        history[time] = names[at]
    return history


class CashMachine(WindowCase):
    def answer(self, text):
        wait_for("the entry", lambda: self.app.probe("diagram")["editing"])
        self.app.type(text + "\n")
        wait_for("it to close", lambda: not self.app.probe("diagram")["editing"])

    def draw_cycle(self, path, states, triggers):
        app = self.app
        app.click(f"row:{path}")
        app.locate("No States Yet")
        for name, spot in states.items():
            app.double_click(f"spot:{spot}")
            self.answer(name)
        names = list(states)
        for start, end, trigger in zip(names, names[1:] + names, triggers):
            app.drag(f"rim:{start}", f"box:{end}")
            self.answer(trigger)

    def rebuild(self, source, reader_triggers, top_triggers):
        log, saved = self.folder / "run.log", self.folder / "atm.orrery"
        shutil.copy(source, log)
        app = self.app = App(self.desktop)
        app.keys("ctrl+o")
        app.answer_file_dialog("Open", log)
        app.wait("the log", lambda status: status["frame"] and not status["busy"])

        app.click("model:top/auth/pinver")
        app.choose("shape", "Cylinder")
        app.click("Machine")
        self.draw_cycle("top", TOP_STATES, top_triggers)
        self.draw_cycle("top/cardreader", READER_STATES, reader_triggers)

        card_port = reader_triggers[0].removeprefix("in.")
        app.click("Scene")
        app.click("row:top/cardreader")
        app.click("Add (Shift+A)")
        app.click("Animation")
        app.fill("text", "Card Inserted\n")
        app.choose("port", card_port)
        app.click("Any value")

        reader = follow(log, "cardreader", READER_STATES, reader_triggers)
        top = follow(log, "top", TOP_STATES, top_triggers)
        self.assertEqual(set(reader.values()), set(READER_STATES))
        arrival = next(time for time, state in reader.items() if state == "card in")
        app.keys("ctrl+g")
        app.type(arrival + "\n")
        status = app.wait("the first customer", lambda status: status["frame"]["time"] == arrival)
        self.assertEqual([model_in(status, path)["state"] for path in ("top", "top/cardreader")],
                         ["customer in system", "card in"])
        app.keys("ctrl+s")
        app.answer_file_dialog("Save the Scene", saved)
        app.wait("the save", lambda status: status["title"].startswith("atm.orrery"))
        app.quit()

        self.assertEqual(ElementTree.parse(saved).find(".//model[@name='pinver']").get("shape"), "cylinder")
        for time in reader:
            models = {model["path"]: model["state"] for model in cli_json("state", saved, "--at", time)["models"]}
            self.assertEqual((models["top"], models["top/cardreader"]), (top[time], reader[time]), time)
        self.assertEqual([self.shows_text(saved, time) for time in ("0", arrival)], [False, True])

    def shows_text(self, saved, time):
        run_cli("export", saved, "--at", time, "-o", self.folder / "frame.x3d")
        return "Card Inserted" in (self.folder / "frame.x3d").read_text()

    def test_our_own_log(self):
        self.rebuild(EXAMPLES / "atm" / "atm.log", ["in.card", "out.account", "in.eject", "out.returned"],
                     ["in.card", "out.returned"])

    @needs_shared
    def test_the_papers_log(self):
        self.rebuild(CORPUS / "atm" / "results" / "atm1.log",
                     ["in.card_in", "out.cardno_out", "in.eject", "out.card_out"], ["in.in", "out.card_out"])


if __name__ == "__main__":
    main()
