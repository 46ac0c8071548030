"""The welcome page, the command search, the preferences and the layout, and an audit of the whole window."""

from driver import App, WindowCase, wait_for
from harness import main

# Buttons of the progress bar and of the list of collisions, the half of “Play or Pause” that has a button of its own,
# and a context menu's Ctrl+2.
UNLISTED = {"show-machine", "cancel", "find-through", "play"}


class Shell(WindowCase):
    maxDiff = None

    def test_what_is_remembered(self):
        gone = self.write("gone.orrery", "<orrery/>")
        app = App(self.desktop, gone)
        app.activate("open-file", self.copy_example("atm-log"))
        app.wait("the example", lambda status: status["rows"] > 0 and not status["busy"])
        app.keys("F9", "alt+2")
        wait_for("the tree to go", lambda: not app.probe("bounds:tree") and app.probe("bounds:events"))
        app.locate("inspector")
        x, y, width, _ = app.probe("bounds:inspector")
        app.drag((x - 1, y + 200), (x - 61, y + 200))
        wait_for("a wider inspector", lambda: app.probe("bounds:inspector")[2] > width + 50)
        app.keys("ctrl+k")
        app.type("dark st\n")
        settings = self.folder.parent / ".config/orrery/preferences.ini"
        wait_for("the preference", lambda: settings.exists() and "style=dark" in settings.read_text())
        app.locate("inspector")
        layout = [app.probe(f"bounds:{name}") for name in ("tree", "scene", "inspector", "events")]
        app.quit()
        gone.unlink()

        app = App(self.desktop)
        self.assertIn("dark", app.call("Describe", "style", path="/org/orrery/Orrery"))
        app.locate("containing:No longer in")
        app.click("Remove from the List")
        wait_for("the row to go", lambda: not app.probe("gone.orrery"))
        app.click("atm-log.orrery")
        wait_for("the same layout",
                 lambda: [app.probe(f"bounds:{name}") for name in ("tree", "scene", "inspector", "events")] == layout)

        # The last command comes first.
        app.keys("ctrl+k")
        app.locate("Dark Style")
        app.type("@pinv\n")
        app.wait("the model", lambda status: status["selection"] == "top/auth/pinver")

        # The keys still work after a submenu.
        for item in ("Main Menu", "Window", "Show the Timeline"):
            app.click(item)
        app.locate("timeline")
        app.keys("F1")
        app.wait_for_window("Keyboard Shortcuts")
        app.type("preferences")
        wait_for("the filter", lambda: app.probe("Ctrl+,") and not app.probe("Ctrl+K"))
        app.keys("Escape")
        app.quit()

    def test_audit(self):
        app = App(self.desktop, env={"GTK_A11Y": "test"})
        faults = set(app.probe("audit"))
        app.activate("open-file", self.copy_example("atm-log"))
        app.wait("the example", lambda status: status["rows"] > 0 and not status["busy"])
        for name, keys in (("cardreader", ("ctrl+backslash", "ctrl+2", "alt+2")), ("vacant", ("alt+3",)),
                           ("auth", ("ctrl+3", "alt+1"))):
            app.keys("ctrl+p")
            app.type(name + "\n")
            app.wait(name, lambda status: status["selection"].endswith(name))
            app.keys(*keys)
            app.locate("inspector")
            faults.update(app.probe("audit"))

        visited = []
        for _ in range(7):
            app.keys("F6")
            visited.append(wait_for("the focus to move", lambda: [pane := app.probe("pane")] != visited[-1:] and pane))
        self.assertEqual(set(visited), {"tree", "scene", "editors", "side", "transport", "bottom", "header"})

        app.keys("ctrl+comma")
        app.wait_for_window("Preferences")
        faults.update(app.probe("audit"))
        app.keys("Escape")
        self.assertEqual(sorted(faults - {f"win.{name} has no entry" for name in UNLISTED}), [])
        app.quit()


main()
