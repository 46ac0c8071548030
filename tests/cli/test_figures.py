"""Diagrams as SVG and PDF, read back by librsvg and Poppler."""

import csv
import re
import shutil
import subprocess
import unittest
from xml.etree import ElementTree
from xml.sax.saxutils import quoteattr

from harness import CORPUS, EXAMPLES, Case, cli_json, main, needs_shared, read_manifest, run_cli

ATM = EXAMPLES / "atm.orrery"
SVG = "{http://www.w3.org/2000/svg}"
NAMES = ["a<b>&amp;", "=1+1", '"it\'s"', "Привет", "naïve", "]]>", "(a\\b)"]

needs_readers = unittest.skipUnless(all(map(shutil.which, ["rsvg-convert", "pdftotext", "convert"])),
                                    "it needs librsvg, Poppler and ImageMagick")


def read(*command):
    result = subprocess.run(command, capture_output=True, check=True, timeout=60)
    assert not result.stderr, result.stderr
    return result.stdout


class Figures(Case):
    def export(self, extension, *arguments):
        path = self.folder / f"figure.{extension}"
        self.losses = "\n".join(cli_json("export", *arguments, "-o", path)["losses"])
        return path

    def list_texts(self, *arguments):
        return [text.text for text in ElementTree.parse(self.export("svg", *arguments)).iter(SVG + "text")]

    def get_title(self, *arguments):
        return ElementTree.parse(self.export("svg", *arguments)).findtext(SVG + "title")

    def test_the_fullest_diagram_is_chosen_and_named(self):
        for name, title in [("factory", "Couplings of line"), ("robot-cell", "Machine of robot"),
                            ("biped", "Machine of walker/controller"), ("drop", "Machine of ball")]:
            self.assertEqual(self.get_title(EXAMPLES / f"{name}.orrery"), title)
            self.assertEqual(title in self.losses, name != "drop")

    def test_a_range_asks_for_a_sequence_if_there_is_one(self):
        self.assertEqual(self.get_title(ATM, "--until", "10s"), "Sequence of the whole scene")
        self.assertEqual(self.get_title(ATM, "--at", "0"), self.get_title(ATM))

    def test_a_machine_has_its_states_and_labels(self):
        self.assertLessEqual({"idle", "card in", "card read", "ejecting", "card?number", "eject?"},
                             set(self.list_texts(ATM, "--of", "cardreader")))

    @needs_readers
    def test_both_formats_show_the_same_on_a_tight_white_page(self):
        for arguments in [["--of", "pinver"], ["--of", "auth"], ["--until", "20s"]]:
            read("rsvg-convert", self.export("svg", ATM, *arguments, "--dark"), "-o", self.folder / "svg.png")
            read("pdftoppm", "-r", "96", "-png", "-singlefile", self.export("pdf", ATM, *arguments),
                 self.folder / "pdf")
            pictures = []
            for name in ["svg.png", "pdf.png"]:
                width, height, inked_width, inked_height = map(int, re.findall(rb"\d+", read(
                    "convert", self.folder / name, "-format", "%w %h %@", "info:"))[:4])
                self.assertTrue(0 < width - inked_width < 24 and 0 < height - inked_height < 24, name)
                pictures.append(read("convert", self.folder / name, "-resize", "40x30!", "-depth", "8", "gray:"))
                self.assertGreater(sum(pictures[-1]) / len(pictures[-1]), 200)
            self.assertLess(max(abs(a - b) for a, b in zip(*pictures)), 32, arguments)

    @needs_readers
    def test_names_stay_text(self):
        models = "".join(f'<model name={quoteattr(name)}><port name="p"/></model>' for name in NAMES)
        states = "".join(f"<state name={quoteattr(name)}/>" for name in NAMES)
        document = self.write("names.orrery", f'<orrery version="1">{models}<model name="m">{states}</model></orrery>')
        for diagram in ["machine", "couplings"]:
            self.assertLessEqual(set(NAMES), set(self.list_texts(document, "--diagram", diagram)))
            words = read("pdftotext", self.export("pdf", document, "--diagram", diagram), "-").decode().split()
            self.assertLessEqual(set(NAMES), set(words))
        self.assertIn("a b", self.list_texts(ATM, "--of", "top", "--diagram", "couplings", "--set", "auth.name=a\x01b"))

    @needs_readers
    def test_a_long_sequence_goes_over_pages_and_loses_no_message(self):
        with self.export("csv", ATM, "--until", "200s").open(encoding="utf-8-sig") as table:
            pins = [row["value"] for row in csv.DictReader(table) if row["port"] == "pin"]
        text = read("pdftotext", "-layout", self.export("pdf", ATM, "--until", "200s"), "-").decode()
        self.assertGreater(text.count("\f"), 2)
        self.assertEqual(re.findall(r"pin: (\d+)", text), pins)
        self.assertEqual(self.losses, "")
        self.export("svg", ATM, "--diagram", "sequence")
        self.assertIn("cut off", self.losses)

    def test_a_failure_keeps_the_older_file(self):
        empty = self.write("empty.orrery", '<orrery version="1"/>')
        for name in ["old.svg", "old.pdf"]:
            old = self.write(name, "old")
            for arguments, words in [([empty], "no models"),
                                     ([ATM, "--of", "auth", "--diagram", "machine"], "no machine"),
                                     ([ATM, "--of", "nobody"], "nobody")]:
                self.assertIn(words, run_cli("export", *arguments, "-o", old, status=1).stderr)
            self.assertEqual(old.read_text(), "old")
        self.assertEqual(len(list(self.folder.iterdir())), 3)

    @needs_shared
    def test_a_log_of_every_dialect_has_a_diagram(self):
        for row in {row["dialect"]: row for row in read_manifest("logs.tsv")}.values():
            with self.subTest(row["log"]):
                self.assertTrue(self.list_texts(CORPUS / row["log"]))


if __name__ == "__main__":
    main()
