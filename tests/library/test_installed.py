"""liborrery as its users get it: installed, and found by pkg-config."""

import os
import re
import subprocess

from harness import BUILD, SOURCE, Case, cli_json, main, run_cli

EXAMPLE = SOURCE / "examples" / "car-wash"
DOCUMENT = EXAMPLE / "car-wash.orrery"


class Installed(Case):
    def setUp(self):
        super().setUp()
        self.root = self.folder / "root"
        self.env = dict(os.environ)
        self.call("meson", "install", "-C", BUILD, "--no-rebuild", "--tags", "library,devel", "--destdir", self.root)
        self.library = next(self.root.rglob("liborrery.so"))
        self.env |= {"PKG_CONFIG_LIBDIR": str(self.library.parent / "pkgconfig"),
                     "PKG_CONFIG_SYSROOT_DIR": str(self.root), "PKG_CONFIG_ALLOW_SYSTEM_CFLAGS": "1",
                     "PKG_CONFIG_ALLOW_SYSTEM_LIBS": "1", "LD_LIBRARY_PATH": str(self.library.parent)}

    def call(self, *arguments, status=0):
        result = subprocess.run(arguments, capture_output=True, encoding="utf-8", env=self.env, check=False)
        self.assertEqual(result.returncode, status, result.stdout + result.stderr)
        return result.stderr if status else result.stdout

    def test_exports_its_header_alone(self):
        [header] = self.root.rglob("*.h")
        code = re.sub(r"/\*.*?\*/", "", header.read_text(), flags=re.S)
        exported = re.findall(r" [TDBR] (\w+)", self.call("nm", "--dynamic", "--defined-only", self.library))
        self.assertEqual(sorted(exported), sorted(re.findall(r"\b(orrery_\w+) \(", code)))
        self.assertNotRegex(self.call("readelf", "--dynamic", self.library), "gtk|epoxy|pango|cairo")

    def test_example(self):
        program = self.folder / "car-wash"
        self.call("cc", "-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror", EXAMPLE / "car-wash.c", "-o", program,
                  *self.call("pkg-config", "--cflags", "--libs", "orrery").split())
        for rate in (0.25, 0.5):
            lines = self.call(program, DOCUMENT, str(rate)).splitlines()
            figures = {name: float(value) for name, value in map(str.split, lines)}
            self.assertAlmostEqual(figures["washed"] / (rate * 14 * 24 * 60), 1, delta=0.05)
            # The Pollaczek-Khinchine formula, for washes of exactly a minute.
            self.assertAlmostEqual(figures["mean_wait_s"] / (60 * rate / (2 * (1 - rate))), 1, delta=0.15)
            self.assertAlmostEqual(figures["brush_m"], 4 * (10 / 4**3 - 15 / 4**4 + 6 / 4**5), delta=1e-5)
        self.call(program, DOCUMENT, "0.5", self.folder / "hour.orrun")
        models = {x["path"]: x for x in cli_json("state", self.folder / "hour.orrun", "--at", "90s")["models"]}
        self.assertEqual(models["bay"]["values"]["washed"], 1)
        run_cli("export", DOCUMENT, "-o", self.folder / "wash.orrpack")
        self.assertEqual(self.call(program, self.folder / "wash.orrpack", "0.5").splitlines(), lines)
        self.assertIn("nowhere.orrery", self.call(program, "nowhere.orrery", status=1))

    def test_command_line_refuses_plugins(self):
        refusal = run_cli("run", DOCUMENT, "--until", "1s", status=1).stderr
        self.assertRegex(refusal, r"car-wash.orrery:14: bay: the plugin “wash-bay” is not registered")


if __name__ == "__main__":
    main()
