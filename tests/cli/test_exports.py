"""What every format of the table promises: odd names stay text, and a failure or a cancel changes no file."""

import csv
import json
import os
import re
import resource
import signal
import struct
import subprocess
import time
import unittest
import zipfile
from xml.etree import ElementTree
from xml.sax.saxutils import quoteattr

from harness import CLI, Case, cli_json, main, run_cli

NOBODY = 65534
OLD = b"an older export"
NAMES = ["<b>&amp;", "=SUM(A1,\"x\")", "it's; Ω東京مرحبا"]
SCENE = """<orrery>
  <coupling from="a" from-port="out" to="b" to-port="in"/>
  <model name={0} id="a">
    <port name="out" direction="output"/>
    <state name={2} id="off"/><state name="on" id="on" color="#e69f00"/>
    <transition from="off" to="on" after="1s" action="out.out = -2.5"/>
    <transition from="on" to="off" after="1s"/>
  </model>
  <model name={1} id="b" position="3 0 0"><port name="in" direction="input"/><transition on="input" port="in"/></model>
</orrery>""".format(*map(quoteattr, NAMES))
FILMS = (".mp4", ".webm")


def list_formats():
    return re.findall(r"^  (\.\w+) ", run_cli("export", "--help").stdout, flags=re.M)


def suit(extension, until="3s"):
    """The options that make a small file of a run."""
    if extension in (".png", *FILMS):
        return ["--size", "160x120"] + (["--until", until, "--fps", "2", "--speed", "1"] if extension in FILMS else [])
    if extension in (".svg", ".pdf"):
        return ["--diagram", "couplings"]
    return ["--until", until] if extension in (".glb", ".x3d", ".csv", ".log", ".orrun") else []


def read_xml(path):
    return [text for element in ElementTree.fromstring(path.read_bytes()).iter()
            for text in (*element.attrib.values(), element.text or "")]


def read_x3d(path):
    """Its strings have backslashes before their quotes."""
    return [text.replace('\\"', '"') for text in read_xml(path)]


def read_glb(path):
    data = path.read_bytes()
    return [node.get("name", "") for node in json.loads(data[20:20 + struct.unpack_from("<I", data, 12)[0]])["nodes"]]


def read_csv(path):
    with open(path, encoding="utf-8", newline="") as file:
        return list(csv.reader(file, strict=True))


def read_bundle(path):
    with zipfile.ZipFile(path) as bundle:
        document = next(name for name in bundle.namelist() if name.endswith(".orrery"))
        return [element.get("name", "") for element in ElementTree.fromstring(bundle.read(document)).iter()]


READERS = {".x3d": read_x3d, ".svg": read_xml, ".scxml": read_xml, ".orrery": read_xml, ".glb": read_glb,
           ".orrpack": read_bundle, ".csv": lambda path: sum(read_csv(path), []),
           ".orrun": lambda path: [model["path"] for model in cli_json("state", path, "--at", "0")["models"]]}


class EveryFormat(Case):
    def setUp(self):
        super().setUp()
        self.scene = self.write("scene.orrery", SCENE)
        self.formats = list_formats()
        self.assertGreaterEqual(len(self.formats), 12)

    def start(self, target, until="3s", **options):
        return subprocess.Popen([CLI, "export", self.scene, "-o", target, *suit(target.suffix, until)],
                                stderr=subprocess.PIPE, encoding="utf-8", **options)

    def each_older_file(self):
        return [self.write(f"{extension[1:]}/old{extension}", OLD) for extension in self.formats]

    def assert_failed(self, process, target, cause):
        complaint = process.communicate()[1]
        self.assertGreater(process.returncode, 0, complaint)
        self.assertRegex(complaint, cause)
        self.assertEqual(list(target.parent.iterdir()), [target])
        self.assertEqual(target.read_bytes(), OLD)

    def test_odd_names_stay_text(self):
        for extension in self.formats:
            with self.subTest(extension):
                target = self.folder / extension[1:] / f"-a b&'\"%d:東{extension}"
                target.parent.mkdir()
                report = cli_json("export", self.scene, "-o", target, *suit(extension))
                self.assertEqual((report["file"], report["format"]), (str(target), extension[1:]))
                self.assertEqual(list(target.parent.iterdir()), [target])
                for name in NAMES[:2] if extension in READERS else ():
                    self.assertIn(name, "\n".join(READERS[extension](target)))

    def test_a_full_disk(self):
        for target in self.each_older_file():
            with self.subTest(target.suffix):
                process = self.start(target, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (60, 60)))
                self.assert_failed(process, target, re.escape(target.name))

    @unittest.skipIf(os.geteuid() == 0 and not all(os.stat(path).st_mode & 1 for path in CLI.parents),
                     "only root can reach the build")
    def test_a_read_only_folder(self):
        self.folder.parents[1].chmod(0o755)
        for target in self.each_older_file():
            with self.subTest(target.suffix):
                target.chmod(0o666)
                target.parent.chmod(0o555)
                process = self.start(target, user=NOBODY if os.geteuid() == 0 else None)
                self.assert_failed(process, target, re.escape(target.name) + ".*read-only")
                target.parent.chmod(0o755)

    def test_an_interrupt_while_writing(self):
        stopped = set()
        for target in self.each_older_file():
            with self.subTest(target.suffix):
                process = self.start(target, until="10min")
                while process.poll() is None and len(os.listdir(target.parent)) == 1:
                    time.sleep(0.0005)
                process.send_signal(signal.SIGINT)
                if process.wait() != 0:
                    self.assert_failed(process, target, "(?i)cancelled")
                    stopped.add(target.suffix)
                    continue
                # A small file is finished before the signal comes.
                process.communicate()
                self.assertEqual(list(target.parent.iterdir()), [target])
                self.assertNotEqual(target.read_bytes(), OLD)
        self.assertLessEqual(set(FILMS), stopped)


class EventTable(Case):
    def test_formulas_are_text_and_numbers_are_numbers(self):
        texts, plain = ["=1+1", "+x", "-2+3", "@SUM(1)", '=a("b,c")'], ["-2.5", "-1e-07", "7", "a=b", "-"]
        log = self.write("run.log", "".join(f"Mensaje Y / 00:00:0{i}:000 / a(02) / out / {value} para top(01)\n"
                                            for i, value in enumerate(texts + plain)))
        result = run_cli("export", log, "-o", self.folder / "events.csv", "--json")
        header, *rows = read_csv(self.folder / "events.csv")
        values = [row[header.index("value")] for row in rows]
        self.assertEqual(values[:5], ["'" + text for text in texts])
        self.assertEqual([float(value) for value in values[5:8]], [-2.5, -1e-07, 7])
        self.assertEqual(values[8:], plain[3:])
        (loss,) = json.loads(result.stdout)["losses"]
        self.assertIn("apostrophe", loss)
        self.assertIn(loss, result.stderr)
        self.assertEqual(cli_json("export", log, "-o", self.folder / "events.csv", "--from", "5s")["losses"], [])


if __name__ == "__main__":
    main()
