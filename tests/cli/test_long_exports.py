"""Scenes of a run that keeps making parts, whose nodes outgrow what a bake keeps in memory."""

import os
import subprocess
import unittest

from gltf_player import read_chunks
from harness import CLI, Case, main, run_cli

# Part number n is made at n / 50 seconds, and lasts for a tenth of one. The shuttle has keys from start to end.
WORKS = """<orrery version="1">
  <playback names="false" couplings="false"/>
  <model name="part" definition="true">
    <model name="a"/><model name="b"/><model name="c"/><model name="d"/><model name="e"/>
    <transition after="0.1" action="destroy(self)"/>
  </model>
  <model name="maker" shape="none"><transition after="0.02" action="create(part)"/></model>
<model name="shuttle"><transition after="0.02" action="position = (1 - position.x, 0, 0)"/></model>
</orrery>"""


class LongExports(Case):
    def measure_memory(self, *arguments):
        process = subprocess.Popen([CLI, "export", self.write("works.orrery", WORKS), *arguments],
                                   stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        self.assertEqual(process.returncode, 0)
        return usage.ru_maxrss

    @unittest.skipIf(b"__asan_init" in CLI.read_bytes(), "a sanitizer holds on to freed memory")
    def test_memory_at_most_doubles(self):
        for name in "works.glb", "works.x3d":
            short, long = (self.measure_memory("--until", end, "-o", self.folder / name) for end in ("20s", "200s"))
            self.assertLess(long, 2 * short, name)

    def test_every_part_keeps_its_name_and_its_life(self):
        path = self.folder / "works.glb"
        run_cli("export", self.write("works.orrery", WORKS), "--until", "40s", "-o", path)
        scene = read_chunks(path)[0]
        animation, ends = scene["animations"][0], {}
        for channel in animation["channels"]:
            times = scene["accessors"][animation["samplers"][channel["sampler"]]["input"]]
            ends[scene["nodes"][channel["target"]["node"]].get("name")] = times["max"][0]
        for number in range(2, 1990):
            self.assertAlmostEqual(ends[f"part#{number}"], number / 50 + 0.1, 4)
        names = [node["name"] for node in scene["nodes"] if "name" in node]
        self.assertEqual(len(names), len(set(names)))


if __name__ == "__main__":
    main()
