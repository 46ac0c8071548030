"""A CD++ model in the window: running it, following its files, and its log."""

from driver import App, WindowCase
from harness import cli_json, main, run_cli

MODEL = ("[top]\ncomponents : s\n[s]\ntype : cell\ndim : (2,3)\nneighbors : s(0,0)\ninitialvalue : 0\n"
         "localtransition : r\n[r]\nrule : {} 100 {{ t }}\n")


class Model(WindowCase):
    def wait_for_cells(self, app, model):
        values = cli_json("state", model, "--at", "end")["models"][-1]["values"]
        app.wait("the cells", lambda status: status["frame"]["models"][-1]["values"] == values)

    def test_it_runs_and_follows_its_file(self):
        model = self.write("m.ma", MODEL.format(1))
        run_cli("run", model, "--until", "1s", "--log", self.folder / "m.log")
        app = App(self.desktop)
        app.activate("open-file", model)
        app.click("Run the Model", window=app.wait_for_window("Play a Log"))
        self.wait_for_cells(app, model)
        self.wait_for_cells(app, self.write("m.ma", MODEL.format(2)))
        app.quit()

    def test_a_log_gives_way_to_a_run(self):
        model = self.write("m.ma", MODEL.format(1))
        run_cli("run", model, "--until", "1s", "--log", self.folder / "m.log")
        self.write("m.ma", MODEL.format(2))
        app = App(self.desktop, self.folder / "m.log")
        app.wait("the log", lambda status: status["rows"] > 0)
        app.activate("run-model")
        self.wait_for_cells(app, model)
        app.quit()


if __name__ == "__main__":
    main()
