"""Making, painting and resizing cell spaces with orrery-cli edit, read back from the saved file."""

import itertools
import random
import re
import struct
import zlib
from xml.etree import ElementTree

from harness import Case, main, run_cli


def numbers(text):
    return tuple(int(number) for number in re.findall(r"-?\d+", text))


def read_values(holder):
    """The cells that differ from 0."""
    cells = {}
    for line in holder.findall("cell-values"):
        at, along = list(numbers(line.get("at"))), int(line.get("along", "0")) - 1
        for word in line.get("values").split():
            count, _, value = word.rpartition("*")
            for _ in range(int(count or 1)):
                cells[tuple(at)] = value
                at[along] += 1
    return {cell: value for cell, value in cells.items() if value != "0"}


def box(low, high):
    return list(itertools.product(*(range(a, b + 1) for a, b in zip(low, high))))


def read_zones(space):
    names = {rules.get("id"): rules.get("name") for rules in space.findall("cell-rules")}
    return sorted((cell, names.get(zone.get("rules"), zone.get("rules"))) for zone in space.findall("cell-zone")
                  for word in zone.get("cells").split()
                  for cell in box(numbers(word.split("..")[0]), numbers(word.split("..")[-1])))


def make_png(rows):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    pixels = b"".join(b"\0" + bytes(part for pixel in row for part in pixel) for row in rows)
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", len(rows[0]), len(rows), 8, 6, 0, 0, 0)) +
            chunk(b"IDAT", zlib.compress(pixels)) + chunk(b"IEND", b""))


class Painting(Case):
    def start(self, size, *lines, starter="blank"):
        self.path = self.folder / "cells.orrery"
        run_cli("new", "-o", self.path, f"--do=add-cells {starter} {size} / name=g")
        return self.edit(*lines) if lines else self.space()

    def space(self, name="g"):
        return ElementTree.parse(self.path).find(f".//cell-space[@name='{name}']")

    def edit(self, *lines):
        run_cli("edit", self.path, *(f"--do={line}" for line in lines), cwd=self.folder)
        return self.space()

    def run_until(self, time):
        rows = (row.split("\t") for row in run_cli("run", self.path, "--until", time, "--cells").stdout.splitlines())
        return {numbers(name[name.index("("):]): value for name, port, value in rows if port == "out" and value != "0"}

    def test_life_runs_as_it_is_made(self):
        alive = set(read_values(self.start("12,15", starter="life")))
        self.assertGreater(len(alive), 30)
        counts = {(r, c): sum(((r + i) % 12, (c + j) % 15) in alive for i, j in box((-1, -1), (1, 1)) if i or j)
                  for r, c in box((0, 0), (11, 14))}
        self.assertEqual(set(self.run_until("00:00:00:100")),
                         {cell for cell, count in counts.items() if count == 3 or (count == 2 and cell in alive)})

    def test_starters_run_in_any_dimensions(self):
        for starter, size in itertools.product(["life", "heat", "blank"], ["40", "4,4,3"]):
            self.start(size, "paint 1 all g", "paint 3 (%s) g" % re.sub(r"\d+", "0", size), starter=starter)
            self.assertTrue(all(len(cell) == len(numbers(size)) for cell in self.run_until("00:00:00:200")))
            self.path.unlink()

    def test_random_boxes_against_a_dictionary(self):
        chance, values, zones, lines = random.Random(4), {}, {}, []
        for _ in range(60):
            low = [chance.randrange(side) for side in (7, 20, 3)]
            high = [chance.randrange(a, side) for a, side in zip(low, (7, 20, 3))]
            cells = "(%d,%d,%d)..(%d,%d,%d)" % (*low, *high)
            value, zone = chance.choice(["0", "1", "2.5", "?", "[1,2]"]), chance.choice(["a", "b", None])
            lines += [f"paint {value} {cells} g", f"paint {1 if zone else 'blank'} {cells} g/{zone or 'a'}"]
            values.update(dict.fromkeys(box(low, high), value))
            zones.update(dict.fromkeys(box(low, high), zone))
        space = self.start("7,20,3", "add cell-rules g name=a", "add cell-rules g name=b", *lines)
        self.assertEqual(read_values(space), {cell: value for cell, value in values.items() if value != "0"})
        self.assertEqual(read_zones(space), sorted(item for item in zones.items() if item[1]))
        space = self.edit("paint 1 all g/b")
        self.assertEqual([zone.get("cells") for zone in space.findall("cell-zone")], ["(0,0,0)..(6,19,2)"])

    def test_lines_fills_and_undo(self):
        space = self.start("6,6", "paint-line 1 (0,0) (5,5) 1 g", "fill 2 (0,5) g", "fill 3 (5,0) g", "undo")
        self.assertEqual(read_values(space), {(r, c): "1" if r == c else "2" for r, c in box((0, 0), (5, 5)) if c >= r})
        space = self.edit("add cell-variable g name=v", "paint-line 7 (1,1) (1,4) 2 g/v")
        self.assertEqual(set(read_values(space.find("cell-variable"))), set(box((1, 1), (2, 5))))

    def test_scatter_follows_its_seed(self):
        first = read_values(self.start("50,50", "scatter 1 0.2 9 all g"))
        self.assertAlmostEqual(len(first), 500, delta=80)
        self.assertEqual(read_values(self.edit("paint blank all g", "scatter 1 0.2 9 all g")), first)
        self.assertNotEqual(read_values(self.edit("paint blank all g", "scatter 1 0.2 10 all g")), first)

    def test_neighbourhoods(self):
        self.start("9,9,9")
        for shape, fits in [("moore", lambda o: True), ("von-neumann", lambda o: sum(map(abs, o)) <= 2),
                            ("round", lambda o: sum(x * x for x in o) < 2.5 ** 2)]:
            space = self.edit(f"neighbours {shape} 2 g", "toggle-neighbour (0,0,1) g", "toggle-neighbour (0,5,0) g")
            self.assertEqual([numbers(word) for word in space.get("neighbours").split()],
                             sorted(set(filter(fits, box((-2,) * 3, (2,) * 3))) ^ {(0, 0, 1), (0, 5, 0)}))

    def test_other_dimensions(self):
        self.start("4,5", "paint 2 (1,2) g", "paint 3 (3,4) g", "link-cell input (1,1) g", "neighbours von-neumann 1 g",
                   "add cell-rules g name=z 'text=rule : { max(1,2) + (0,-1) } 100 { not (0,0) = 9 }'",
                   "paint 1 (0,0)..(0,1) g/z")
        self.assertEqual(read_values(self.edit("resize 2,3 g", "resize 4,5 g")), {(1, 2): "2", (3, 4): "3"})
        space = self.edit("set g dimensions=3,5,2")
        self.assertEqual(read_values(space), {(1, 2, 0): "2"})
        self.assertEqual(space.find("cell-link").get("cell"), "(1,1,0)")
        self.assertIn("max(1,2) + (0,-1,0) } 100 { not (0,0,0) = 9", space.find("cell-rules[@name='z']").text)
        self.assertEqual(self.run_until("00:00:00:100"),
                         {(1, 2, 0): "2", **dict.fromkeys(box((0, 0, 0), (0, 1, 1)), "2")})
        self.assertEqual(self.edit("resize 3 g").get("neighbours"), "(-1) (0) (1)")

    def test_references_hold(self):
        self.start("3,3", "add cell-rules g name=z 'text=rule : 5 100 { t }'", "paint 1 (1,1) g/z",
                   "link-cell input (0,0) g", "rename g/in feed", "duplicate g", "copy g", "paste /", "delete g")
        spaces = ElementTree.parse(self.path).findall(".//cell-space")
        self.assertEqual([space.find("cell-link").get("port") for space in spaces], ["feed", "feed"])
        self.assertEqual(run_cli("run", self.path, "--until", "1", "--cells").stdout.count("(1,1)\tout\t5"), 2)
        space = self.edit(f"rename '{spaces[0].get('name')}' g", "delete g/feed", "delete g/z")
        self.assertEqual(space.findall("cell-link") + space.findall("cell-zone"), [])

    def test_tables(self):
        self.start("2,3")
        for text in ["1,,2.5\n?,4,5\n", "\ufeffsep=;\r\n1;;2,5\r\nNaN;4;5", "a\tb\tc\n1\t0\t2.5\n?\t4\t5\n\n",
                     "# note\n 1  0 2.5\n ? 4 5 6\n", ",0,1,2\n0,1,0,2.5\n1,?,4,5\n", 'x|1|0|"2.5"\ny|?|4|5\n',
                     "Title,,\n,,\na,b,c\n-,m,m\n1,0,2.5\n?,4,5\n"]:
            (self.folder / "v.csv").write_bytes(text.encode())
            self.assertEqual(read_values(self.edit("paint blank all g", "paint-from v.csv g")),
                             {(0, 0): "1", (0, 2): "2.5", (1, 0): "?", (1, 1): "4", (1, 2): "5"}, text)

    def test_images_and_palettes(self):
        red, blue, black, clear = (250, 9, 0, 255), (0, 0, 200, 255), (0, 0, 0, 255), (0, 0, 0, 0)
        palette = "[0.5;1.5] 255 0 0\n[2;3] 0 0 255\n[7.25;7.25] 0 0 0\n"
        self.write("p.pal", palette)
        (self.folder / "i.png").write_bytes(make_png([[red, blue], [black, clear]]))
        space = self.start("2,4,2", "load-palette p.pal g", "paint-from i.png g by=palette through=(0,0,1)")
        self.assertEqual(read_values(space), {(0, 0, 1): "1", (0, 1, 1): "1", (0, 2, 1): "2", (0, 3, 1): "2",
                                              (1, 0, 1): "7.25", (1, 1, 1): "7.25"})
        (self.folder / "i.png").write_bytes(make_png([[(level,) * 3 + (255,) for level in (0, 51, 255)]]))
        space = self.edit("resize 3 g", "paint-from i.png g black=10 white=20", "save-palette q.pal g")
        self.assertEqual(read_values(space), {(0,): "10", (1,): "12", (2,): "20"})
        self.assertEqual((self.folder / "q.pal").read_text(), palette)

    def test_refusals_change_nothing(self):
        self.start("3,3", "paint 1 (0,0) g")
        self.write("v.csv", "1,2\n3,oops\n")
        before = self.path.read_text()
        for line, message in [("paint-from v.csv g", "v.csv:2: “oops” in column 2"), ("paint x all g", "not a number"),
                              ("fill 1 (3,0) g", "outside"), ("paint 1 (1,1,1) g", "cells and boxes"),
                              ("resize 99999,99999 g", "limit"), ("neighbours moore 40 g", "limit"),
                              ("scatter 1 30 1 all g", "from 0 to 1"), ("save-palette q.pal g", "no palette"),
                              ("add-cells life 0 /", "sizes are expected"), ("paint 1 all /", "name a cell space")]:
            self.assertIn(message, run_cli("edit", self.path, f"--do={line}", status=1, cwd=self.folder).stderr)
        self.assertEqual(self.path.read_text(), before)


if __name__ == "__main__":
    main()
