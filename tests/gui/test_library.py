"""Building a line from the Library pane."""

from xml.etree import ElementTree

from driver import App, WindowCase, wait_for
from harness import main


class CountingApp(App):
    """Every click, double click and drag is one pointer action."""

    actions = 0

    def xdotool(self, *arguments):
        self.actions += sum(word in ("click", "mousedown") for word in arguments)
        return super().xdotool(*arguments)


class Library(WindowCase):
    def setUp(self):
        super().setUp()
        self.app = CountingApp(self.desktop)

    def connections(self):
        root = ElementTree.fromstring(self.app.probe("xml"))
        names = {model.get("id"): model.get("name") for model in root.findall("model")}
        return sorted((names[each.get("from")], names[each.get("to")]) for each in root.findall("coupling"))

    def becomes(self, *expected):
        wait_for(f"the connections {expected}", lambda: self.connections() == sorted(expected))

    def drop(self, title, place):
        self.app.drag(f"component:{title}", place)
        self.app.wait(f"the {title}", lambda status: status["selection"] == title.lower())

    def select(self, name):
        self.app.click(f"body:{name}")
        self.app.wait(f"{name} to be selected", lambda status: status["selection"] == name)

    def build_run_and_read(self):
        app = self.app
        app.click("New Scene")
        app.click("Library")
        x, y, width, height = app.probe("bounds:scene")
        self.drop("Source", (x + width // 4, y + height // 2))
        for title, before in (("Queue", "source"), ("Server", "queue"), ("Sink", "server")):
            self.drop(title, f"connector:{before}.leave")
        app.click("model:queue", button=3)
        app.click("Chart the Selection")
        app.click("Run")
        chart = wait_for("a queue to form", lambda: [each for each in app.probe("charts") or []
                                                     if each["series"][0]["high"] >= 1])[0]
        self.assertIn("queue", chart["title"] + chart["series"][0]["name"])
        self.assertEqual(chart["series"][0]["low"], 0)
        self.assertGreater(chart["series"][0]["points"], 1)
        self.assertLessEqual(app.actions, 15)

    def test_a_line_is_built_run_and_rearranged(self):
        app = self.app
        line = [("source", "queue"), ("queue", "server"), ("server", "sink")]
        self.build_run_and_read()
        self.becomes(*line)
        app.activate("reset-run")
        app.keys("ctrl+1")

        x, y = app.locate("body:sink")
        app.drag((x, y), (x + 40, y + 130))
        self.becomes(*line[:2])
        app.locate("Problems (2)")
        app.drag("connector:server.leave", "connector:sink.arrive")
        self.becomes(*line)
        app.keys("ctrl+z")
        self.becomes(*line[:2])
        app.keys("ctrl+z")
        self.becomes(*line)

        before = app.probe("xml")
        app.drag("component:Delay", (x, y + 130), release=False)
        wait_for("the preview", lambda: "delay_type" in app.probe("xml"))
        app.keys("Escape")
        app.xdotool("mouseup", 1)
        wait_for("it to go", lambda: app.probe("xml") == before)

        self.select("server")
        app.keys("Delete")
        self.becomes(line[0])
        self.select("queue")
        app.keys("ctrl+shift+l")
        app.type("delay\n")
        self.becomes(line[0], ("queue", "delay"))
        app.click("Run")
        app.locate("containing:Nothing can leave “delay”")
        app.activate("reset-run")
        wait_for("a thumbnail", lambda: list(self.folder.parent.glob(".cache/orrery/thumbnails/*.png")))
        self.assertNotIn("CRITICAL", app.complaints())


if __name__ == "__main__":
    main()
