"""Drives the real window on a display of its own, by pointer and keys."""

import ast
import copy
import json
import os
import subprocess
import time
import traceback
import unittest

from harness import BUILD, Case

APP_ID = "org.orrery.Orrery"
APP_PATH = "/org/orrery/Orrery"
PATIENCE = 30


class GaveUp(AssertionError):
    pass


def wait_for(what, condition):
    """Polls until the condition gives something true, and returns that."""
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise GaveUp(f"gave up waiting for {what}")
        time.sleep(0.05)
    return result


class Desktop:
    """An X server, a window manager and a session bus, with the user's folders inside `home`."""

    def __init__(self, home, size="1400x900", compositor=False):
        self.processes = []
        self.env = {name: value for name, value in os.environ.items()
                    if name not in ("WAYLAND_DISPLAY", "GSK_RENDERER", "G_DEBUG", "XAUTHORITY")}
        self.env.update(HOME=str(home), GTK_A11Y="none", GSETTINGS_BACKEND="memory", GIO_USE_VFS="local",
                        GDK_BACKEND="x11", GTK_USE_PORTAL="0", ADW_DISABLE_PORTAL="1", ORRERY_TEST_PROBE="1")
        for kind in ("STATE", "CACHE", "CONFIG", "DATA"):
            self.env[f"XDG_{kind}_HOME"] = str(home / f".{kind.lower()}")
        server = self.start("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", f"{size}x24",
                            stdout=subprocess.PIPE)
        self.env["DISPLAY"] = ":" + server.stdout.readline().strip()
        bus = self.start("dbus-daemon", "--session", "--nofork", "--print-address", stdout=subprocess.PIPE)
        self.env["DBUS_SESSION_BUS_ADDRESS"] = bus.stdout.readline().strip()
        self.start("openbox")
        wait_for("the window manager", lambda: self.run("xdotool", "get_num_desktops", check=False))
        if compositor:
            self.start("xcompmgr")

    def start(self, *command, env=None, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL):
        self.processes.append(subprocess.Popen(command, env={**self.env, **(env or {})}, stdout=stdout, stderr=stderr,
                                               text=True))
        return self.processes[-1]

    def run(self, *command, check=True):
        return subprocess.run(list(map(str, command)), env=self.env, capture_output=True, encoding="utf-8",
                              timeout=PATIENCE, check=check).stdout.strip()

    def close(self):
        for process in reversed(self.processes):
            process.terminate()
            process.communicate()


class App:
    path = f"{APP_PATH}/window/1"

    def __init__(self, desktop, *arguments, env=None):
        self.desktop = desktop
        self.log = open(os.path.join(desktop.env["HOME"], "stderr.txt"), "w+", encoding="utf-8")
        self.process = desktop.start(BUILD / "app" / "orrery", *arguments, env=env, stderr=self.log)
        self.window = self.wait_for_window("Orrery$")
        if arguments:
            self.wait("the file to open", lambda status: status["frame"] and not status["busy"])

    def xdotool(self, *arguments):
        return self.desktop.run("xdotool", *arguments)

    def find_window(self, title):
        return self.desktop.run("xdotool", "search", "--onlyvisible", "--name", title, check=False).split("\n")[0]

    def wait_for_window(self, title):
        window = wait_for(f"the window {title}", lambda: self.process.poll() is not None or self.find_window(title))
        assert self.process.poll() is None, self.complaints()
        wait_for("it to get the focus", lambda: self.desktop.run("xdotool", "getactivewindow", check=False) == window)
        return window

    def view(self, number, window):
        """A driver for another of the program's windows, which are numbered from 1."""
        other = copy.copy(self)
        other.path, other.window = f"{APP_PATH}/window/{number}", window
        return other

    def come_forward(self):
        self.xdotool("windowactivate", "--sync", self.window)

    def complaints(self):
        self.log.seek(0)
        return self.log.read()

    def call(self, method, *arguments, path=None):
        assert self.process.poll() is None, self.complaints()
        return self.desktop.run("gdbus", "call", "-e", "-d", APP_ID, "-o", path or self.path, "-m",
                                f"org.gtk.Actions.{method}", *arguments)

    def activate(self, action, text=None, **options):
        self.call("Activate", action, "[]" if text is None else f"[<{json.dumps(str(text), ensure_ascii=False)}>]",
                  "{}", **options)

    def probe(self, question):
        self.activate("probe", question)
        reply = self.call("Describe", "probe")
        return json.loads(ast.literal_eval(reply[reply.index("[<") + 2:reply.rindex(">]")]))

    def status(self):
        return self.probe("status")

    def wait(self, what, condition):
        return wait_for(what, lambda: condition(status := self.status()) and status)

    def locate(self, name):
        """Where something is, once it is there and has stopped moving."""
        return wait_for(name, lambda: (point := self.probe(name)) and point == self.probe(name) and point)

    def point_at(self, target, window=None):
        x, y = self.locate(target) if isinstance(target, str) else target

        # After a popup closes, GTK needs a motion before it knows where the pointer is.
        self.xdotool("mousemove", "--window", window or self.window, x + 1, y, "sleep", 0.03)
        self.xdotool("mousemove", "--window", window or self.window, x, y)

    def click(self, target, button=1, window=None):
        self.point_at(target, window)
        self.xdotool("sleep", 0.05, "click", button, "sleep", 0.1)

    def double_click(self, target):
        self.point_at(target)
        self.xdotool("sleep", 0.05, "click", "--repeat", 2, "--delay", 40, 1)

    def drag(self, start, end, button=1, release=True):
        (x0, y0), (x1, y1) = (self.locate(point) if isinstance(point, str) else point for point in (start, end))
        self.point_at((x0, y0))
        self.xdotool("sleep", 0.05, "mousedown", button)
        for step in range(1, 7):
            self.xdotool("sleep", 0.03, "mousemove", "--window", self.window,
                         x0 + (x1 - x0) * step // 6, y0 + (y1 - y0) * step // 6)
        if release:
            self.xdotool("sleep", 0.05, "mouseup", button)

    def keys(self, *keys):
        self.xdotool("key", "--delay", 40, *keys)

    def type(self, text):
        self.xdotool("type", "--delay", 15, "--", text.removesuffix("\n"))
        if text.endswith("\n"):
            self.keys("Return")

    def fill(self, name, text):
        self.click(name)
        self.keys("ctrl+a")
        self.type(text)

    def choose(self, name, option):
        self.click(name)
        time.sleep(0.3)
        self.click(option)

    def answer_file_dialog(self, title, path):
        self.wait_for_window(f"^{title}$")
        time.sleep(1)
        self.keys("ctrl+l" if os.path.exists(path) else "ctrl+a")
        self.type(str(path))
        time.sleep(0.7)
        self.keys("Return")
        wait_for("the dialog to close", lambda: not self.find_window(f"^{title}$"))

    def screenshot(self, path):
        time.sleep(0.8)
        self.desktop.run("import", "-window", "root", path)

    def read_pixels(self, name):
        """The RGB bytes that the screen shows of a widget."""
        time.sleep(0.8)
        x, y, width, height = self.probe(f"bounds:{name}")
        return subprocess.run(["import", "-window", self.window, "-crop", f"{width}x{height}+{x}+{y}", "-depth", "8",
                               "rgb:-"], env=self.desktop.env, capture_output=True, check=True).stdout

    def quit(self):
        self.wait_for_window("Orrery$")
        self.keys("ctrl+q")
        self.check_exit()

    def check_exit(self):
        """The program must end cleanly, and have warned of nothing."""
        assert self.process.wait(PATIENCE) == 0, self.complaints()
        lines = [line for line in self.complaints().splitlines() if "CRITICAL" in line or "Orrery-WARNING" in line]
        assert not lines, "\n".join(lines)
        self.log.close()


def model_in(status, path):
    return next(model for model in status["frame"]["models"] if model["path"] == path)


class FirstTry(unittest.TestResult):
    """Keeps what a test comes to, to be reported later."""

    def __init__(self):
        super().__init__()
        self.faults = []

    def addError(self, test, err):
        self.faults.append((test, err))

    addFailure = addError

    def addSubTest(self, test, subtest, err):
        if err:
            self.faults.append((subtest, err))


class WindowCase(Case):
    screen = "1400x900"

    def run(self, result=None):
        """On a crowded computer a click or a key is now and then lost, so a test that only waited in vain is run
        once more, and the report says so. Any other failure counts at once."""
        first = FirstTry()
        super().run(first)
        if first.faults and all(err[0] is GaveUp for _, err in first.faults):
            traceback.print_exception(*first.faults[0][1])
            print(f"# second try: {self.id()}", flush=True)
            return Case.run(type(self)(self._testMethodName), result)
        for test, err in first.faults:
            result.addError(test, err)
        for test, reason in first.skipped:
            result.addSkip(test, reason)
        if not first.faults and not first.skipped:
            result.addSuccess(self)
        return result

    def setUp(self):
        super().setUp()
        self.desktop = Desktop(self.folder.parent, self.screen)
        self.addCleanup(self.desktop.close)
