"""Documents that are large enough to take the paths that only many models do."""

import json
import math

from harness import Case, main, run_cli

COUNT = 200


class Crowds(Case):
    def run_models(self, elements, until, status=0):
        path = self.write("crowd.orrery", f"<orrery>{elements}</orrery>")
        return run_cli("run", path, "--until", until, "--json", status=status)

    def siblings(self, last):
        """Each adds the next one's number to the hub's total, and makes a part."""
        names = [f"m{i}" for i in range(1, COUNT)] + [last]
        return ('<result name="total" expression="hub.total"/><model name="hub"><variable name="total"/></model>'
                '<model name="part" definition="true"/>' +
                "".join(f'<model name="m{i}"><variable name="k" initial="{i}"/><transition after="1" '
                        f'action="scene.hub.total += parent.{name}.k; create(part)"/></model>'
                        for i, name in enumerate(names)))

    def test_siblings_find_each_other(self):
        report = json.loads(self.run_models(self.siblings("m0"), "1.5s").stdout)
        self.assertEqual(report["results"]["total"], COUNT * (COUNT - 1) / 2)

    def test_a_missing_sibling_is_named(self):
        self.assertIn("nobody", self.run_models(self.siblings("nobody"), "1.5s", status=1).stderr)

    def test_crossings_come_in_order(self):
        """Model i fills up at 1 + (37 i mod COUNT) / COUNT seconds, and takes the next place."""
        report = json.loads(self.run_models(f"""
            <result name="places" expression="sum(tank.weighted)"/><model name="hub"><variable name="n"/></model>
            <model name="tank" count="{COUNT}"><variable name="level" type="real"/><variable name="weighted"/>
              <state name="filling"/><state name="full"/><flow of="level" rate="1"/>
              <transition from="filling" to="full" guard="level >= 1 + (37 * index % count) / {COUNT}.0"
                          action="weighted = scene.hub.n * index; scene.hub.n += 1"/></model>""", "3s").stdout)
        self.assertEqual(report["results"]["places"], math.fsum(37 * i % COUNT * i for i in range(COUNT)))


if __name__ == "__main__":
    main()
