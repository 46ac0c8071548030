"""The main job, by real pointer and key input."""

import xml.etree.ElementTree as ElementTree

from driver import App, WindowCase, model_in
from harness import EXAMPLES, cli_json, main

READER = "top/cardreader"


def list_events(log):
    """The time, kind and port of each X and Y line, read here rather than by Orrery."""
    lines = [line.split(" / ") for line in log.read_text().splitlines()]
    return [(fields[1], fields[0][-1], fields[3]) for fields in lines if fields[0][-1] in "XY"]


class Journey(WindowCase):
    def test_open_dress_scrub_save_reopen(self):
        self.copy_example("atm-log").unlink()
        log, saved = self.folder / "atm/atm.log", self.folder / "dressed.orrery"
        first_output = next(time for time, kind, port in list_events(log) if (kind, port) == ("Y", "account"))
        app = App(self.desktop)

        app.click("Open a scene, a log or a model (Ctrl+O)")
        app.answer_file_dialog("Open", log)
        start = app.wait("the log", lambda status: status["frame"] and not status["busy"])
        self.assertEqual(start["renderer"], "GskCairoRenderer")

        x, y = app.locate(f"model:{READER}")
        app.drag((x, y), (x + 20, y + 60))
        moved = app.wait("the move", lambda status: status["selection"] == READER and status["title"][0] == "•")
        before, after = (model_in(status, READER)["position"] for status in (start, moved))
        self.assertGreater(after[0], before[0])
        self.assertLess(after[1], before[1] - 1)
        self.assertEqual(after[2], before[2])
        landed = app.locate(f"model:{READER}")
        self.assertLess(abs(landed[0] - x - 20) + abs(landed[1] - y - 60), 4)

        app.click("Add a State")
        app.fill("name", "reading")
        app.click("color")
        app.click("#009e73")
        app.click("Add a Rule")
        app.choose("port", "account")
        app.click("Any value")
        app.locate("4×")

        app.drag("time:0s", "time:100s")
        self.assertEqual(model_in(app.status(), READER)["state"], "reading")
        app.drag("time:100s", "time:1s")
        self.assertEqual(model_in(app.status(), READER)["state"], "idle")
        app.keys("ctrl+g")
        app.type(first_output + "\n")
        forward = app.wait("the typed time", lambda status: status["frame"]["time"] == first_output)
        self.assertEqual(model_in(forward, READER)["state"], "reading")
        app.keys("End", "shift+Left", "Left", "Left", "ctrl+g")
        app.type(first_output + "\n")
        app.wait("the same frame from behind", lambda status: status["frame"] == forward["frame"])

        app.keys("ctrl+s")
        app.answer_file_dialog("Save the Scene", saved)
        app.wait("the save", lambda status: status["title"].startswith("dressed.orrery"))
        pixels = app.read_pixels("area")
        app.quit()

        document = ElementTree.parse(saved)
        state = document.find(".//model[@name='cardreader']/state[@name='reading']")
        self.assertEqual(document.find("log").get("path"), "atm/atm.log")
        self.assertEqual(state.get("color"), "#009e73")
        self.assertEqual(document.find(".//rule[@port='account']").get("to"), state.get("id"))
        self.assertGreater(pixels.count(bytes.fromhex("009e73")), 200)
        self.assertEqual(cli_json("state", saved, "--at", first_output), forward["frame"])

        app = App(self.desktop, saved)
        app.wait("the same frame again", lambda status: status["frame"] == forward["frame"])
        self.assertGreater(app.read_pixels("area").count(bytes.fromhex("009e73")), 200)
        app.quit()

    def test_steps_play_and_loop(self):
        events = list_events(EXAMPLES / "atm/atm.log")
        app = App(self.desktop, EXAMPLES / "atm-log.orrery")

        app.keys("Right", "Right", "Right")
        third = app.wait("three steps", lambda status: status["frame"]["time"] == events[2][0])
        app.keys("Right", "Right")
        app.wait("five steps", lambda status: status["frame"]["time"] == events[4][0] and status != third)
        app.keys("Left", "Left")
        app.wait("two steps back", lambda status: status == third)
        app.keys("shift+Right", "shift+Right")
        app.wait("two instants", lambda status: status["frame"]["time"] == sorted({event[0] for event in events})[2])

        app.click("Speed and Step")
        app.fill("step_entry", "7s\n")
        app.keys("Home", "ctrl+Right", "ctrl+Right", "ctrl+Left")
        app.wait("fixed steps", lambda status: status["frame"]["time"] == "00:00:07:000")

        app.keys("space")
        app.wait("playing", lambda status: status["frame"]["time"] > "00:00:09:000")
        app.keys("shift+space")
        app.wait("reverse play to stop at the start",
                 lambda status: status["direction"] == 0 and status["frame"]["time"] == "00:00:00:000")

        app.drag("time:40s", "time:50s", button=3)
        app.keys("bracketright", "bracketright", "space")
        app.wait("the loop", lambda status: status["direction"] == 1)
        times = []
        while len(times) < 3 or times == sorted(times):
            times.append(app.status()["frame"]["time"])
            self.assertTrue("00:00:39:000" <= times[-1] <= "00:00:51:000", times[-1])
        app.keys("space")

        app.keys("Home", "ctrl+f")
        app.type("kind:y returned\n")
        wanted = [time for time, kind, port in events if (kind, port) == ("Y", "returned")]
        app.locate(f"{len(wanted)} events")
        app.keys("Down")
        app.wait("the first match", lambda status: status["frame"]["time"] == wanted[0])
        app.quit()

    def test_undo_and_cancelled_drag(self):
        app = App(self.desktop, self.copy_example("atm-log"))
        start = app.status()
        x, y = app.locate(f"model:{READER}")

        app.drag((x, y), (x + 50, y - 30), release=False)
        app.wait("the drag", lambda status: status["frame"] != start["frame"])
        app.keys("Escape")
        app.xdotool("mouseup", 1)
        app.wait("it to be taken back", lambda status: status["frame"] == start["frame"])

        app.drag((x, y), (x + 50, y - 30))
        moved = app.wait("the move", lambda status: status["title"][0] == "•")
        app.click("card in")
        app.keys("Delete")
        app.locate("containing:along with")
        app.keys("ctrl+z")
        app.wait("the state to be back", lambda status: status["selection"] == f"{READER}/card in")

        # A selected state is previewed.
        app.keys("Escape")
        app.wait("one undo", lambda status: status["frame"] == moved["frame"])
        app.keys("ctrl+z")
        app.wait("another", lambda status: (status["frame"], status["title"]) == (start["frame"], start["title"]))
        app.keys("ctrl+shift+z", "ctrl+q")
        app.click("Discard", window=app.wait_for_window("Save Changes"))
        app.check_exit()
        self.assertEqual((self.folder / "atm-log.orrery").read_bytes(), (EXAMPLES / "atm-log.orrery").read_bytes())

    def test_camera_and_cells(self):
        app = App(self.desktop, EXAMPLES / "bouncing-ball-log.orrery")
        space = app.status()["frame"]["models"][-1]["path"]
        first, last = app.locate(f"model:{space}:0"), app.locate(f"model:{space}:299")
        start = app.status()

        self.assertTrue(first[0] < last[0] and first[1] < last[1])
        app.point_at(last)
        app.wait("the card", lambda status: "(14,19)" in status["card"] and "out: 0" in status["card"])
        app.click(last)
        app.locate("Go to Its Last Change")

        middle = ((first[0] + last[0]) // 2, (first[1] + last[1]) // 2)
        app.drag(middle, (middle[0] + 80, middle[1]))
        turned = app.wait("an orbit", lambda status: status["camera"][1] < -20)
        app.drag(middle, (middle[0] + 80, middle[1]), button=2)
        app.wait("a pan", lambda status: status["camera"][0] < turned["camera"][0] - 1)
        app.xdotool("click", "--repeat", 3, 4)
        app.wait("a zoom", lambda status: status["camera"][2] < turned["camera"][2] * 0.7)
        app.keys("a")
        app.wait("framing", lambda status: status["camera"] == start["camera"])
        self.assertEqual(app.status()["title"], start["title"])

        app.click(last)
        app.drag(middle, (middle[0] + 80, middle[1]))
        app.wait("the space to move", lambda status: model_in(status, space)["position"][0] >
                 model_in(start, space)["position"][0] + 1)
        app.keys("ctrl+z")
        app.quit()


main()
