"""The file format, as other programs and later versions see it."""

import re
import shutil
import subprocess
import sys
import unittest
from xml.etree import ElementTree

from harness import EXAMPLES, SOURCE, Case, cli_json, main, run_cli

SCHEMA = SOURCE / "data" / "schemas" / "orrery.xsd"
SAMPLE = SOURCE / "tests" / "samples" / "version-1" / "scene.orrery"
XS = "{http://www.w3.org/2001/XMLSchema}"


class Schema(Case):
    def is_valid(self, text):
        return subprocess.run(["xmllint", "--nonet", "--noout", "--schema", SCHEMA, self.write("x.orrery", text)],
                              capture_output=True, check=False).returncode == 0

    def test_generated_files_are_current(self):
        for path, options in [(SCHEMA, []), (SOURCE / "docs" / "elements.md", ["--markdown"])]:
            self.assertTrue(run_cli("schema", *options).stdout == path.read_text(encoding="utf-8"),
                            f"run: orrery-cli schema {' '.join(options)} > {path}")

    @unittest.skipUnless(shutil.which("xmllint"), "xmllint is not installed")
    def test_documents_validate(self):
        run_cli("export", EXAMPLES / "atm" / "atm.log", "-o", self.folder / "new.orrery")
        for path in [*EXAMPLES.glob("*.orrery"), self.folder / "new.orrery"]:
            self.assertTrue(self.is_valid(path.read_bytes()), path)

        # What is unknown and in no namespace is kept, but looks to the schema like a misspelling.
        self.assertTrue(self.is_valid(re.sub(rb' glow="3"|<spring .*/>', b"", SAMPLE.read_bytes())))

    @unittest.skipUnless(shutil.which("xmllint"), "xmllint is not installed")
    def test_mistakes_do_not(self):
        text = (EXAMPLES / "atm-log.orrery").read_text()
        for old, new in [("<rule ", "<rul "), (" color=", " colour="), ('"cylinder"', '"cilinder"'), ("#e69f00", "red"),
                         ('id="auth"', 'id="top"'), ('id="top"', 'id="top" size="1 1"'), ("<log ", "<state ")]:
            self.assertFalse(self.is_valid(text.replace(old, new, 1)), new)


class VersionOne(Case):
    def test_samples_use_everything(self):
        """When the format gains something, add a sample beside this one."""
        roots = [ElementTree.parse(path).getroot() for path in SAMPLE.parents[1].glob("*/*.orrery")]
        for kind in ElementTree.parse(SCHEMA).findall(f"{XS}complexType"):
            used = {"id"}.union(*(element.attrib for root in roots for element in root.iter(kind.get("name"))))
            self.assertLessEqual({a.get("name") for a in kind.findall(f"{XS}attribute")}, used, kind.get("name"))

    def test_saves_to_the_same_bytes(self):
        folder = shutil.copytree(SAMPLE.parent, self.folder / "sample")
        for sample in [*SAMPLE.parent.glob("*.orrery")] * 2:
            run_cli("export", folder / sample.name, "-o", folder / sample.name)
            self.assertEqual((folder / sample.name).read_bytes(), sample.read_bytes(), sample.name)

    def test_plays(self):
        for time, state in [("0s", "off"), ("1s", "on"), ("3s", "burnt")]:
            models = {model["path"]: model for model in cli_json("state", SAMPLE, "--at", time)["models"]}
            self.assertEqual(models['top/Lamp & "shade"']["state"], state)
        run_cli("render", SAMPLE, "--at", "2s", "--camera", "close", "--size", "64x48", "-o", self.folder / "x.png")

    def test_runs(self):
        report = cli_json("run", SAMPLE.parent / "behavior.orrery")
        self.assertEqual(report["transitions"], 6 * 2 + 6 + 3 + 1)
        self.assertEqual({name: round(value, 6) for name, value in report["results"].items()},
                         {"done": 6, "heard": 3, "level": 3, "angle": 45})

    def test_only_unknown_parts_are_warned_of(self):
        lines = run_cli("check", SAMPLE, "--strict", status=1).stdout.splitlines()
        self.assertEqual([re.search("glow|spring|$", line)[0] for line in lines if ": note: " not in line],
                         ["glow", "spring"])


class Locale(Case):
    @unittest.skipUnless(shutil.which("localedef"), "localedef is not installed")
    def test_decimal_comma(self):
        source = self.write("comma.txt", 'LC_NUMERIC\ndecimal_point ","\nthousands_sep "."\ngrouping 3\n'
                                         "END LC_NUMERIC\n")

        # It complains of the categories that are left out.
        subprocess.run(["localedef", "-c", "-i", source, self.folder / "xx_XX"], capture_output=True, check=False)
        if not (self.folder / "xx_XX" / "LC_NUMERIC").exists():
            self.skipTest("localedef has no character maps")
        comma = {"LOCPATH": str(self.folder), "LC_ALL": "", "LANG": "C", "LC_NUMERIC": "xx_XX"}
        probe = "import locale; locale.setlocale(locale.LC_ALL, ''); print(locale.str(1.5))"
        self.assertEqual(subprocess.check_output([sys.executable, "-c", probe], env=comma), b"1,5\n")

        def run_all(env):
            options = [SAMPLE, "--at", "2.5s", "--set", "Grid.gap=0.25"]
            results = [run_cli("state", *options, "--json", env=env).stdout, run_cli("cells", *options, env=env).stdout,
                       run_cli("schema", env=env).stdout]
            for name in ["x.orrery", "x.x3d", "x.csv"]:
                run_cli("export", *options, "-o", self.folder / name, env=env)
                results.append((self.folder / name).read_bytes())
            return results

        self.assertEqual(run_all(comma), run_all({}))


if __name__ == "__main__":
    main()
