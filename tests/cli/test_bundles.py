"""Bundles: read by unzip and zipfile, opened with the originals gone, and refused when they are harmful."""

import shutil
import signal
import stat
import struct
import subprocess
import time
import unicodedata
import unittest
import warnings
import zipfile

from harness import CLI, EXAMPLES, SOURCE, Case, cli_json, main, run_cli

SAMPLES = SOURCE / "tests" / "samples" / "version-1"
MANIFEST = "orrery-bundle.ini"
EMPTY = '<orrery version="1"><model name="box"/></orrery>'
SQUARE = "mtllib {}\nusemtl m\nv 0 0 0\nv 1 0 0\nv 1 1 1\nvt 0 0\nvt 1 0\nvt 1 1\nf 1/1 2/2 3/3\n"


class Bundling(Case):
    def setUp(self):
        super().setUp()
        self.away = self.folder.parents[1] / "away"
        self.away.mkdir()
        self.bundle = self.away / "x.orrpack"
        self.cache = self.away.parent / "cache"

    def cli(self, *arguments, env=None, **options):
        return run_cli(*arguments, env={"ORRERY_CACHE": str(self.cache), **(env or {})}, **options)

    def observe(self, path, at="end"):
        """Its state, its warnings and its picture."""
        state = self.cli("state", path, "--at", at, "--json")
        self.cli("render", path, "--at", at, "--size", "160x120", "-o", self.away / "seen.png")
        return state.stdout, state.stderr, (self.away / "seen.png").read_bytes()

    def move(self, path, at="end"):
        """Bundles it, deletes the originals, and checks that nothing has changed. Returns the names inside."""
        before = self.observe(path, at)
        self.assertNotIn("note:", self.cli("export", path, "-o", self.bundle).stderr)
        shutil.rmtree(self.folder.parent)
        self.assertEqual(self.observe(self.bundle, at), before)
        return self.list_names()

    def list_names(self):
        with zipfile.ZipFile(self.bundle) as archive:
            self.assertIsNone(archive.testzip())
            return sorted(archive.namelist())

    def write_mesh(self, folder, texture, reference):
        self.write(f"{folder}/part.obj", SQUARE.format("part.mtl"))
        self.write(f"{folder}/part.mtl", f"newmtl m\nmap_Kd {reference}\n")
        self.write(texture, (SAMPLES / "slope.png").read_bytes())

    def write_scene(self, *meshes):
        models = (f'<model name="m{i}" position="{2 * i} 0 0" shape="mesh" mesh="{mesh}"/>'
                  for i, mesh in enumerate(meshes))
        return self.write("scene.orrery", f'<orrery version="1">{"".join(models)}</orrery>')


class Moving(Bundling):
    def test_a_document_with_its_log_and_model(self):
        names = self.move(self.copy_example("atm-log"), "8s")
        self.assertEqual({name.rpartition(".")[2] for name in names}, {"ini", "orrery", "log", "ma"})
        self.assertEqual(self.cli("check", self.bundle, "--strict").stderr, "")

    def test_a_table(self):
        self.assertIn("cart.csv", self.move(self.write("cart.csv", "time;x;y\n0;0;0\n2;1,5;3\n"), "1s"))

    def test_components_still_run(self):
        self.move(self.copy_example("factory"), "20s")

    def test_a_split_log_with_the_model_that_was_found_for_it(self):
        self.write("model/life.ma", "#include(inc/size.inc)\n[top]\ncomponents : life\n[life]\ntype : cell\n"
                   "#macro(size)\ninitialvalue : 0\ninitialCellsValue : start.val\n")
        self.write("model/inc/size.inc", "#BeginMacro(size)\ndim : (2,2)\n#EndMacro\n")
        self.write("model/start.val", "(1,1) = 7\n")
        self.write("results/run.log01", "Mensaje Y / 00:00:01:000 / life(0,1)(04) / out / 3.00000 para life(02)\n")
        log = self.write("results/run.log", "[logfiles]\nlife : run.log01\n")
        cells = self.cli("cells", log, "--at", "end").stdout
        self.assertIn("7", cells)
        self.assertEqual(self.move(log), ["elsewhere/model/inc/size.inc", "elsewhere/model/life.ma",
                                          "elsewhere/model/start.val", MANIFEST, "run.log", "run.log01", "run.orrery"])
        self.assertEqual(self.cli("cells", self.bundle, "--at", "end").stdout, cells)

    def test_meshes_from_anywhere_with_their_materials_and_textures(self):
        self.write_mesh("meshes", "skins/a.png", "../skins/a.png")
        self.write_mesh("../one/parts", "../one/parts/b.png", "B.PNG")
        self.write_mesh("../two/parts", "../art/c.png", self.folder.parent / "art" / "c.png")
        folders = ["meshes", "../one/parts", "../two/parts", "meshes"]
        names = self.move(self.write_scene(*(f"{folder}/part.obj" for folder in folders)))
        self.assertEqual([name for name in names if not name.endswith((".mtl", ".obj"))],
                         ["elsewhere-2/parts/c.png", "elsewhere/parts/b.png", MANIFEST, "scene.orrery", "skins/a.png"])

    def test_names_in_any_script_and_any_locale(self):
        folder = unicodedata.normalize("NFD", "=año 字 '&")
        self.write_mesh(folder, f"{folder}/é.png", "é.png")
        scene = self.write_scene(folder.replace("&", "&amp;") + "/part.obj")
        self.cli("export", scene, "-o", self.away / "plain.orrpack", env={"LC_ALL": "C"})
        self.cli("check", self.away / "plain.orrpack", "--strict", env={"LC_ALL": "C", "ORRERY_CACHE": str(self.away)})
        self.assertIn(f"{folder}/é.png", self.move(scene))
        self.assertEqual(self.bundle.read_bytes(), (self.away / "plain.orrpack").read_bytes())

    def test_a_recording_is_played_and_not_run_again(self):
        recording = self.folder / "shift.orrun"
        self.cli("export", EXAMPLES / "factory.orrery", "--until", "7s", "--seed", "5", "-o", recording)
        self.assertIn("shift.orrun", self.move(recording))

    @unittest.skipUnless(shutil.which("unzip"), "it needs unzip")
    def test_unzip_gives_a_document_that_opens(self):
        document = self.copy_example("atm-log")
        before = self.observe(document)
        self.move(document)
        subprocess.run(["unzip", "-q", self.bundle, "-d", self.away / "open"], check=True)
        self.assertEqual(self.observe(self.away / "open" / "atm-log.orrery"), before)

    def test_a_missing_file_is_told(self):
        self.write_mesh(".", "other.png", "gone.png")
        report = cli_json("export", self.write_scene("part.obj", "lost.stl"), "-o", self.bundle)
        self.assertRegex("\n".join(report["losses"]), "missing.*gone.png.*lost.stl")

    def test_the_frozen_sample(self):
        self.assertEqual(self.observe(SAMPLES / "shapes.orrpack")[::2], self.observe(SAMPLES / "shapes.orrery")[::2])


class Keeping(Bundling):
    def setUp(self):
        super().setUp()
        self.write_mesh("meshes", "a.png", "../a.png")
        self.names = self.move(self.write_scene("meshes/part.obj"))

    def test_an_edit_is_saved_into_the_bundle(self):
        self.cli("edit", self.bundle, "--set", "m0.name=renamed")
        self.assertIn("renamed", self.observe(self.bundle)[0])
        self.assertEqual(self.list_names(), sorted({*self.names, "x.orrery"} - {"scene.orrery"}))

    def test_saving_as_a_document_takes_the_files_out_once(self):
        before = self.observe(self.bundle)
        (self.away / "plain-files").mkdir()
        for command in ["edit", "export"]:
            self.cli(command, self.bundle, "-o", self.away / "plain.orrery")
        self.cli("cache", "--clear")
        self.assertFalse((self.cache / "bundles").exists())
        self.assertEqual(self.observe(self.away / "plain.orrery"), before)
        self.assertEqual(sorted(path.name for path in self.away.glob("plain-*")), ["plain-files", "plain-files-2"])

    def test_files_that_went_from_the_cache_are_unpacked_again(self):
        next(self.cache.glob("bundles/*/a.png")).unlink()
        self.cli("check", self.bundle, "--strict")

    def test_only_the_latest_stay_unpacked(self):
        for number in range(10):
            self.cli("edit", self.bundle, "--set", f"m0.position={number} 0 0")
        self.assertEqual(len(list((self.cache / "bundles").iterdir())), 8)

    def test_cancelling_keeps_the_older_bundle(self):
        older = self.bundle.read_bytes()
        with self.write("huge.png", "").open("wb") as huge:
            huge.truncate(20 << 30)
        scene = self.write("scene.orrery", '<orrery version="1"><model name="m" picture="huge.png"/></orrery>')
        with subprocess.Popen([CLI, "export", scene, "-o", self.bundle], stderr=subprocess.PIPE) as process:
            while not any(self.away.glob(".orrery-*")) and process.poll() is None:
                time.sleep(0.01)
            process.send_signal(signal.SIGINT)
            self.assertIn(b"ancel", process.stderr.read())
        self.assertEqual((self.bundle.read_bytes(), list(self.away.glob(".*"))), (older, []))


class Refusing(Bundling):
    def make(self, *entries, manifest="[bundle]\nversion=1\ndocument=a.orrery\n"):
        with zipfile.ZipFile(self.bundle, "w", zipfile.ZIP_DEFLATED) as archive, warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of a name that is given twice
            for name, content in [(MANIFEST, manifest), ("a.orrery", EMPTY), *entries]:
                archive.writestr(name, content)

    def assert_refused(self, pattern):
        self.assertRegex(self.cli("info", self.bundle, status=1).stderr, f"x.orrpack: .*{pattern}")
        self.assertEqual([path for path in self.away.parent.rglob("*") if not path.is_dir()], [self.bundle])

    def state_size(self, size):
        """Changes the size that the last entry claims to unpack to."""
        data = bytearray(self.bundle.read_bytes())
        for signature, offset in [(b"PK\3\4", 22), (b"PK\1\2", 24)]:
            struct.pack_into("<I", data, data.rindex(signature) + offset, size)
        self.bundle.write_bytes(data)

    def test_one_that_another_program_zipped_opens(self):
        self.make(("folder/", ""), ("folder/a..b", "text"), manifest="[bundle]\r\nversion=1\r\ndocument=a.orrery\r\n")
        self.assertIn("box", self.cli("state", self.bundle.rename(self.away / "download")).stdout)

    def test_names_that_lead_outside(self):
        for name in ["../out", "a/../../../out", "..\\out", "C:\\out", str(self.away / "out")]:
            with self.subTest(name):
                self.make((name, "text"))
                self.assert_refused("outside the bundle")
        self.make(manifest="[bundle]\nversion=1\ndocument=../a.orrery\n")
        self.assert_refused("outside the bundle")

    def test_a_link(self):
        link = zipfile.ZipInfo("link")
        link.external_attr = (stat.S_IFLNK | 0o777) << 16
        self.make((link, str(self.away)), ("link/out", "text"))
        self.assert_refused("“link”.*is a link")

    def test_bombs(self):
        self.make(("zeros", bytes(1 << 20)))
        self.state_size(4_000_000_000)
        self.assert_refused(r"more than 256.0\sMB")
        self.state_size(1000)
        self.assert_refused("“zeros” cannot be unpacked")
        self.make(*((zipfile.ZipInfo(str(number)), "") for number in range(20000)))
        self.assert_refused("at most 20000 files")

    def test_a_newer_version(self):
        self.make(manifest="[bundle]\nversion=2\n")
        self.assert_refused("version 2, from a newer Orrery")

    def test_damage(self):
        self.make(("a.orrery", EMPTY))
        self.assert_refused("same name")
        self.make((zipfile.ZipInfo("stored"), "some text"))
        whole = self.bundle.read_bytes()
        for data, pattern in [(whole.replace(b"some text", b"same text"), "“stored”.*CRC"), (whole[:-30], "damaged"),
                              (b"", "damaged"), (whole.replace(b"orrery-bundle", b"another-thing"), f"no {MANIFEST}")]:
            with self.subTest(pattern):
                self.bundle.write_bytes(data)
                self.assert_refused(pattern)


if __name__ == "__main__":
    main()
