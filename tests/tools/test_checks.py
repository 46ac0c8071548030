"""The project's own checks can fail, and the translation list is whole."""

import re
import subprocess
import sys

from harness import SOURCE, Case, main, run_cli


class Layers(Case):
    def check(self, name, line):
        self.write(f"engine/{name}", line)
        return subprocess.run([sys.executable, SOURCE / "tools/check_layers.py", self.folder / "engine"],
                              capture_output=True, text=True, check=False)

    def test_downward_passes(self):
        self.assertEqual(self.check("scene/a.c", '#include "trace/orr-trace.h"').returncode, 0)

    def test_upward_fails(self):
        self.assertIn("a.c:1: trace must not use", self.check("trace/a.c", '#include "scene/orr-frame.h"').stderr)

    def test_sideways_fails(self):
        self.assertEqual(self.check("render/a.h", '#include "diagram/orr-layout.h"').returncode, 1)

    def test_gtk_fails(self):
        self.assertIn("GTK", self.check("project/a.c", "#include <gtk/gtk.h>").stderr)


class Translation(Case):
    def test_every_file_with_strings_is_listed(self):
        marked = re.compile(r'\b[NC]?_\(|\b(g_d)?ngettext \(|translatable="yes"')
        found = {str(path.relative_to(SOURCE)) for folder in ("app", "engine", "widgets", "ui")
                 for path in (SOURCE / folder).rglob("*.*") if marked.search(path.read_text(encoding="utf-8"))}
        self.assertEqual(found, set((SOURCE / "po/POTFILES").read_text().split()))

    def test_a_catalogue_is_used(self):
        source = self.write("xx.po", 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n\n'
                                     'msgid "is empty, so it is not a log"\nmsgstr "está vacío"\n')
        target = self.write("locale/xx/LC_MESSAGES/orrery.mo", "")
        subprocess.run(["msgfmt", "-o", target, source], check=True)
        result = run_cli("info", self.write("empty.log", ""), status=1,
                         env={"LANGUAGE": "xx", "LC_ALL": "C.UTF-8", "ORRERY_LOCALE_DIR": str(self.folder / "locale")})
        self.assertIn("está vacío", result.stderr)


main()
