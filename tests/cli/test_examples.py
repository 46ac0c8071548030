"""The shipped examples."""

import re
import subprocess
import sys

from harness import EXAMPLES, SOURCE, Case, cli_json, main, run_cli

NAMES = ["atm-log", "bouncing-ball-log"]


def read_cells(time):
    lines = run_cli("cells", EXAMPLES / "bouncing-ball-log.orrery", "--at", time).stdout.splitlines()
    return {(int(row), int(column)): int(value)
            for row, column, value in (re.fullmatch(r"court\((\d+),(\d+)\)\tout\t(\d)", x).groups() for x in lines)}


def compile_rule(line):
    """Enough of CD++'s rule language for this model: a result and a condition, as Python."""
    result, condition = re.fullmatch(r"rule : \{?(.*?)\}? 100 \{(.*)\}", line).groups()
    return [compile(re.sub(r"\((-?\d),(-?\d)\)", r"at(\1,\2)", text).replace("=", "==").replace("if(", "choose(")
                    .strip(), "rule", "eval") for text in (result, condition)]


class Examples(Case):
    def test_logs_and_models_are_current(self):
        subprocess.run([sys.executable, SOURCE / "tools" / "make_examples.py", self.folder], check=True)
        made = list(self.folder.glob("*/*"))
        self.assertEqual(len(made), 2 * len(NAMES))
        for path in made:
            shipped = EXAMPLES / path.relative_to(self.folder)
            self.assertTrue(path.read_bytes() == shipped.read_bytes(), f"run tools/make_examples.py for {shipped}")

    def test_documents_are_clean_and_as_saved(self):
        for name in NAMES:
            document = self.copy_example(name)
            self.assertEqual(run_cli("check", document, "--strict").stdout, "")
            run_cli("export", document, "-o", self.folder / "again.orrery")
            self.assertEqual((self.folder / "again.orrery").read_bytes(), document.read_bytes())
            info = cli_json("info", document)
            self.assertEqual((info["dialect"], info["skipped"]), ("cdpp-classic", 0))
            self.assertTrue(info["model"].endswith(name.removesuffix("-log") + ".ma"))

    def test_rules_of_the_ball_model_give_its_log(self):
        model = (EXAMPLES / "bouncing-ball" / "bouncing-ball.ma").read_text()
        rules = [compile_rule(line) for line in model.splitlines() if line.startswith("rule")]
        cells = read_cells("0s")
        self.assertEqual(set(cells), {(row, column) for row in range(15) for column in range(20)})

        def compute(cell):
            words = {"t": True, "cellPos": cell.__getitem__, "choose": lambda test, a, b: a if test else b,
                     "at": lambda down, right: cells.get((cell[0] + down, cell[1] + right))}
            return next(eval(result, words) for result, condition in rules if eval(condition, words))

        for step in range(1, 43):
            cells = {cell: compute(cell) for cell in cells}
            self.assertEqual(read_cells(f"{100 * step}ms"), cells)
            self.assertEqual(sum(map(bool, cells.values())), 3)


if __name__ == "__main__":
    main()
