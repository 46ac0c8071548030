"""Making and editing documents on the command line."""

import shutil
from xml.etree import ElementTree

from harness import EXAMPLES, SOURCE, Case, cli_json, main, run_cli

BOXES = [f"add model / name={name} shape=box position='{x} {y} 0'"
         for name, x, y in [("a", 0, 0), ("b", 1, 3), ("c", 8, 5)]]


class Editing(Case):
    def setUp(self):
        super().setUp()
        self.path = self.folder / "scene.orrery"
        run_cli("new", "-o", self.path, *(f"--do={line}" for line in BOXES))

    def edit(self, *lines, status=0):
        return run_cli("edit", self.path, *(f"--do={line}" for line in lines), status=status, cwd=self.folder)

    def models(self, time="0"):
        return {model["path"]: model for model in cli_json("state", self.path, "--at", time)["models"]}

    def assert_places(self, expected):
        self.assertEqual({path: [round(x, 5) for x in model["position"]] for path, model in self.models().items()},
                         expected)

    def test_transforms(self):
        self.edit("align y min a b c", "distribute x a b c")
        self.assert_places({"a": [0, 0, 0], "b": [4, 0, 0], "c": [8, 0, 0]})
        self.edit("rotate 0 0 90 a c", "scale 1 0.5 1 a c", "move 1 0 2 b")
        self.assert_places({"a": [4, -2, 0], "b": [5, 0, 2], "c": [4, 2, 0]})
        self.edit("drop b")
        self.assertEqual(self.models()["b"]["position"], [5, 0, 0])

    def test_structure_keeps_places(self):
        self.edit("set c rotation='0 0 30'", "reparent c a", "rename c 'big & tall'", "delete b")
        self.assert_places({"big & tall": [8, 5, 0], "big & tall/a": [0, 0, 0]})
        self.edit("group a", "duplicate a")
        self.assertEqual(len(self.models()), 4)

    def test_undo_comes_back_to_the_same_bytes(self):
        before = self.path.read_bytes()
        edits = ["couple a.out b.in", "group a b", "cut c", "paste a", "add state a name=on", "add rule a to=on",
                 "set a/rule[1] port=in", "reorder down a"]
        self.edit(*edits, *["undo"] * len(edits))
        self.assertEqual(self.path.read_bytes(), before)

    def test_paste_between_documents(self):
        self.edit("add state a name=on", "add rule a to=on")
        self.write("part.xml", self.edit("print a").stdout)
        run_cli("new", "-o", self.path)
        self.edit("paste / part.xml")
        model = ElementTree.parse(self.path).find("model")
        self.assertEqual(model.find("rule").get("to"), model.find("state").get("id"))

    def test_pasted_text(self):
        self.edit("rename a caf\u00e9", "move\u00a01 0 0 cafe\u0301")
        self.assertEqual(self.models()["caf\u00e9"]["position"], [1, 0, 0])
        self.assertNotIn("\x1b", self.edit("\x1b[31mmove", status=1).stderr)

    def test_import(self):
        self.write("part.obj", "v 0 0 0\nv 2000 0 0\nv 0 1000 0\nv 0 0 500\nf 1 2 3\nf 1 2 4\n")
        self.edit("import part.obj / unit=mm up=z")
        self.assertEqual(ElementTree.parse(self.path).find("model[@mesh='part.obj']").get("size"), "2 1 0.5")

    def test_states_from_a_log(self):
        run_cli("edit", EXAMPLES / "atm" / "atm.log", "-o", self.path, "--script", self.write("dress.txt", (
            "\ufeff# Both show the verdict.\r\n\r\n"
            "propose-states output pinver.verdict\r\ncopy-appearance pinver userface\r\n")))
        for name in ["pinver", "userface"]:
            rules = ElementTree.parse(self.path).findall(f".//model[@name='{name}']/rule")
            self.assertEqual(sorted(rule.get("value") for rule in rules), ["0", "1"])

    def test_a_mistake_is_placed_and_loses_nothing(self):
        before = self.path.read_bytes()
        for line, cause in [("explode a", "no edit “explode”"), ("move 1 2 a", "write it as: move X Y Z"),
                            ("move 1 x 3 a", "“x” is not a number"), ("delete nobody", "called “nobody”"),
                            ("reparent a a", ""), ("add state /", "<state> cannot be added"),
                            ("rename a 'b", "quotation"),
                            ("set a size=big", "three numbers"), ("add rule a to=gone", "no state “gone”"),
                            ("move 1 1 1 playback", "not a model"), ("move 1 1 1 c", "is locked"),
                            ("scale 0 1 1 a", "greater than 0"), ("align w min a b", "x|y|z"), ("redo", "nothing to"),
                            ("propose-looks a", "not a cell space"), ("propose-states input a.in", "no values"),
                            ("import none.obj /", "none.obj"), ("couple a b", "MODEL.PORT"), ("paste /", "")]:
            message = self.edit("set c locked=true", line, status=1).stderr
            self.assertTrue(message.startswith("--do:2: ") and cause in message, f"{line}: {message}")
        self.assertEqual(self.path.read_bytes(), before)
        run_cli("edit", EXAMPLES / "atm" / "atm.log", status=2)
        run_cli("new", "-o", self.folder / "x.png", status=2)

    def test_recover(self):
        state = {"XDG_STATE_HOME": str(self.folder / "state")}
        self.assertEqual(run_cli("recover", env=state).stdout, "")
        (self.folder / "state/orrery/journals").mkdir(parents=True, exist_ok=True)
        shutil.copy(SOURCE / "tests/samples/version-1/crash.journal", self.folder / "state/orrery/journals")
        journal = run_cli("recover", env=state).stdout.split("\t")[0]
        run_cli("recover", journal, "-o", self.folder / "back.orrery", env=state)
        self.assertIsNotNone(ElementTree.parse(self.folder / "back.orrery").find("model"))
        self.assertEqual(run_cli("recover", env=state).stdout, "")


if __name__ == "__main__":
    main()
