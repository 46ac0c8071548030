"""Following a log or a pipe in the window, and starting CD++."""

import json
import os
import subprocess
from pathlib import Path

import mock_cdpp
from driver import App, WindowCase, wait_for
from harness import BUILD, EXAMPLES, main


def line(second, model="pump"):
    return f"Mensaje Y / 00:00:{second:02}:000 / {model}(02) / out / 1.0 para top(01)\n"


def send(writer, text):
    print(text, end="", file=writer, flush=True)


class Live(WindowCase):
    def wait_until(self, app, rows, second):
        return app.wait(f"{rows} rows at {second} s",
                        lambda status: (status["rows"], status["time"]) == (rows, f"00:00:{second:02}:000"))

    def test_a_log_grows_and_starts_over(self):
        log = self.folder / "run.log"
        app = App(self.desktop, "--follow", log)
        app.locate("containing:Waiting for the simulator")
        with open(log, "w", encoding="utf-8") as writer:
            send(writer, line(1) + line(2) + line(3)[:30])
            self.wait_until(app, 2, 2)
            app.locate("Live")
            app.activate("go-to", "1s")
            send(writer, line(3)[30:] + line(4, "valve"))
            status = self.wait_until(app, 4, 1)
            self.assertIn("top/valve", [model["path"] for model in status["frame"]["models"]])
            app.click("Go Live")
            send(writer, line(5))
            self.wait_until(app, 5, 5)
            app.click("pump")
            before = app.wait("the selection", lambda status: status["selection"] == "top/pump")
            writer.seek(0)
            send(writer, "".join(line(second) for second in range(10, 17)))
            after = self.wait_until(app, 7, 16)
            self.assertEqual((after["selection"], after["camera"]), (before["selection"], before["camera"]))
        app.quit()

    def test_standard_input_is_handed_to_the_running_program(self):
        app = App(self.desktop)
        reader, writer = os.pipe()
        subprocess.run([BUILD / "app" / "orrery", "-"], stdin=reader, env=self.desktop.env, cwd=self.folder, check=True)
        os.close(reader)
        with open(writer, "w", encoding="utf-8") as pipe:
            send(pipe, line(1) + line(2))
            self.assertTrue(self.wait_until(app, 2, 2)["title"].startswith("standard input"))
            app.activate("reload")
            send(pipe, line(3)[:-1])
        self.wait_until(app, 3, 3)
        app.quit()

    def test_cdpp_is_started_and_stopped(self):
        program = mock_cdpp.make(self.folder / "cd++", "stubborn")
        notes = Path(f"{program}.json")
        app = App(self.desktop, self.write("ball.ma", (EXAMPLES / "bouncing-ball" / "bouncing-ball.ma").read_text()))
        app.activate("run-cdpp")
        app.wait_for_window("Run in CD")
        app.keys("ctrl+a")
        app.type(str(program))
        app.keys("Tab", "Tab", "ctrl+a")
        app.type("4s\n")
        self.wait_until(app, 5, 4)
        self.assertIn(str(program), (self.folder.parent / ".config/orrery/cdpp.ini").read_text())
        app.click("Stop CD++")
        app.locate("CD++ was stopped")
        notes.unlink()
        app.click("Run Again")
        wait_for("the second run", lambda: notes.exists() and notes.read_text())
        app.quit()
        second = json.loads(notes.read_text())
        wait_for("its end", lambda: not any(map(mock_cdpp.is_alive, second["pids"])))
        self.assertFalse(Path(second["options"]["-l"]).parent.exists())


if __name__ == "__main__":
    main()
