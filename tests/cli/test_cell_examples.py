"""The examples that run from Cell-DEVS rules, each against what is known of it."""

import itertools
import re
from collections import Counter

from harness import EXAMPLES, Case, cli_json, main, run_cli

NAMES = ["life", "forest-fire", "heat", "bouncing-ball"]
AROUND = list(itertools.product((-1, 0, 1), repeat=2))
WATER, MEADOW, ASH, EMBERS, YOUNG, OLD, FLAMES = range(7)


def run_cells(name, ms, *options):
    table = run_cli("run", EXAMPLES / f"{name}.orrery", "--until", f"{ms}ms", "--cells", *options).stdout
    return {tuple(map(int, place.split(","))): float(value)
            for place, value in re.findall(r"\((.*)\)\tout\t(.*)", table)}


def find(cells, *values):
    return {place for place, value in cells.items() if value in values}


def fold(distance, last):
    return last - abs(distance % (2 * last) - last)


def spread_heat(room, place):
    here = room[place]
    sides = [room.get(place[:axis] + (place[axis] + step,) + place[axis + 1:], here)
             for axis in range(3) for step in (-1, 1)]
    return here + 0.1 * (sum(sides) - 6 * here) + 0.15 * (max(sides[4] - here, 0) - max(here - sides[5], 0))


class CellExamples(Case):
    def test_documents_are_clean_and_as_saved(self):
        for name in NAMES:
            document = self.copy_example(name)
            self.assertEqual(run_cli("check", document, "--strict").stdout, "")
            run_cli("export", document, "-o", self.folder / "again.orrery")
            self.assertEqual((self.folder / "again.orrery").read_bytes(), document.read_bytes())

    def test_life_follows_conway_and_repeats(self):
        first = alive = find(run_cells("life", 0), 1)
        for _ in range(37):
            counts = Counter(((row + down) % 44, (column + right) % 60)
                             for row, column in alive for down, right in AROUND if down or right)
            alive = {place for place, count in counts.items() if count == 3 or count == 2 and place in alive}
        self.assertNotEqual(alive, first)
        self.assertEqual(find(run_cells("life", 3700), 1), alive)
        self.assertEqual(find(run_cells("life", 30000), 1), first)

    def test_balls_reflect_from_the_walls(self):
        balls = [(2, 3, 1, 1), (11, 9, -1, 1), (5, 16, 1, -1)]
        for step in (0, 1, 13, 42, 126):
            self.assertEqual(find(run_cells("bouncing-ball", 100 * step), 1, 2, 3, 4),
                             {(fold(row + step * down, 14), fold(column + step * right, 19))
                              for row, column, down, right in balls})

    def test_fire_spreads_through_pines_and_downwind(self):
        start = run_cells("forest-fire", 0)
        struck, fires = find(start, FLAMES), []
        for seed in range(4):
            end = run_cells("forest-fire", 8000, "--seed", seed)
            burnt, reached, front = find(end, FLAMES, EMBERS, ASH), set(), struck
            self.assertEqual({place for place in start if end[place] != start[place]}, burnt)
            self.assertLessEqual(burnt - struck, find(start, YOUNG, OLD))
            while front:
                reached |= front
                front = {(row + down, column + right) for row, column in front for down, right in AROUND}
                front = front & burnt - reached
            self.assertEqual(reached, burnt)
            columns = [column - 12 for _, column in burnt]
            self.assertGreater(max(columns), -1.5 * min(columns))
            fires.append(frozenset(burnt))
        self.assertEqual(len(set(fires)), len(fires))
        self.assertFalse(find(run_cells("forest-fire", 600000), FLAMES, EMBERS))

    def test_heat_follows_finite_differences_and_the_thermostat(self):
        room = run_cells("heat", 0)
        window = dict.fromkeys(itertools.product(range(2, 8), [13], range(2, 6)), 5)
        heater = dict.fromkeys(itertools.product((4, 5), (2, 3), [0]), 70)
        is_on, wants_heat, starts = False, True, 1
        for _ in range(400):
            # The cells have taken their turn by the time that the thermostat answers.
            room = {place: spread_heat(room, place) for place in room} | window | (heater if is_on else {})
            is_on = wants_heat
            wants_heat = room[5, 7, 3] < 21 if is_on else room[5, 7, 3] <= 19
            starts += wants_heat and not is_on
        self.assertGreater(starts, 1)
        cells = run_cells("heat", 400 * 50)
        self.assertLess(max(abs(cells[place] - room[place]) for place in room), 1e-3)
        self.assertEqual(cli_json("run", EXAMPLES / "heat.orrery", "--until", "20s")["results"]["switched_on"], starts)


if __name__ == "__main__":
    main()
