"""Finding collisions in the window."""

from driver import App, WindowCase, wait_for
from harness import main

# The cart's front is at 0.5 + 2 t. It meets the wall at 2.2 s and the gate at 5.2 s.
YARD = """<orrery><simulation until="{until}"/>
  <model name="cart" shape="box" size="1 1 1" collides="{collides}"><flow of="position.x" rate="2"/></model>
  <model name="wall" shape="box" size="0.2 4 2" position="5 0 0" collides="{collides}"/>
  <model name="gate" shape="box" size="0.2 4 2" position="11 0 0" collides="{collides}"/>
</orrery>"""


class Finding(WindowCase):
    def open(self, collides="true", until=10):
        self.app = App(self.desktop, self.write("yard.orrery", YARD.format(collides=collides, until=until)))
        self.app.locate("row:cart")
        return self.app

    def leave(self):
        self.app.keys("ctrl+s")
        self.app.wait("the save", lambda status: not status["title"].startswith("•"))
        self.app.quit()

    def says(self, key, text):
        wait_for(text, lambda: text in (self.app.probe("collisions") or {}).get(key, ""))

    def shows(self, other, time, x):
        status = self.app.wait(other, lambda status: sorted(status["selected"]) == ["cart", other])
        self.assertEqual(status["time"][:12], time)
        self.assertAlmostEqual(status["camera"][0], x, delta=1e-3)

    def test_going_to_each(self):
        app = self.open()
        app.keys("F8")
        self.says("summary", "2 collisions in 10 s")
        x, y = app.locate("time:5.5s")
        app.click((x, y + 41))
        self.shows("gate", "00:00:05:200", 10.9)
        app.keys("comma")
        self.shows("wall", "00:00:02:200", 4.9)
        app.click("collision:1")
        self.shows("gate", "00:00:05:200", 10.9)

        app.click("row:gate")
        app.keys("Delete")
        self.says("note", "has changed")
        app.click("Find Again")
        self.says("summary", "1 collision in 10 s")
        self.leave()

    def test_stopping_at_contact(self):
        app = self.open()
        app.activate("stop-at-contact")
        app.keys("ctrl+shift+Return")
        app.click("Show the Contact")
        self.shows("wall", "00:00:02:200", 4.9)
        app.keys("F8")
        self.says("summary", "1 collision in 2.2 s")
        app.click("Run Through")
        self.says("summary", "2 collisions in 10 s")
        self.leave()

    def test_nothing_ticked_and_no_end(self):
        app = self.open("false", until=0)
        app.keys("F8")
        self.says("summary", "No model collides")
        app.click("Tick All")
        self.says("summary", "2 collisions in 1 min")
        app.click("Look Further")
        self.says("summary", "2 collisions in 4 min")
        self.leave()


if __name__ == "__main__":
    main()
