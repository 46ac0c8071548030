/* Renaming what expressions name, setting parameters by name, and which edits bear on a run. */

#include "model/orr-assign.h"
#include "model/orr-bearing.h"
#include "model/orr-edit.h"
#include "model/orr-population.h"
#include "orr-test-scene.h"

#define SCENE                                                                                                                                                      \
  "<parameter name='lines' type='integer' value='2'/><parameter name='pace' value='lines / 2'/><parameter name='title' type='text'/>"                              \
  "<parameter name='tidy' type='boolean'/><parameter name='at' type='vector'/><requirement that='pace > 0' message='{pace} is slow'/>"                             \
  "<result name='made' expression='sum(cell.done) + cell[0].arm.lift'/><watch expression='cell[1].state == busy'/>"                                                \
  "<model name='part' id='part' definition='true'><parameter name='mass' id='mass' value='1'/><parameter name='depth' value='1'/><variable name='stage'/></model>" \
  "<model name='sample' instance-of='part'/><model name='other' instance-of='part'><override parameter='mass' value='3 * pace'/></model>"                          \
  "<model name='cell' count='lines' label='{done} of {lines}'><port name='go'/><port name='ready' direction='output'/>"                                            \
  "<variable name='done'/><variable name='held' type='model'/><variable name='mode' type='enumeration' members='low, high'/><parameter name='depth' value='2'/>"   \
  "<state name='idle' id='idle'/><state name='busy' id='busy' entry='move(drive, goal.z)'/><point name='goal'/><key key='g' port='go'/>"                           \
  "<transition from='idle' to='busy' on='input' port='GO' into='held' action='held = create(part); held.stage += index'/>"                                         \
  "<transition from='busy' to='idle' after='pace' guard='arrived(drive)' action='done += 1; out.ready = in.go'/>"                                                  \
  "<controller name='drive' drives='joint' joint='lift' speed='pace'/>"                                                                                            \
  "<model name='arm'><joint name='lift' id='lift'/><variable name='load' type='real'/><flow of='load' rate='pace'/>"                                               \
  "<transition guard='parent.state == \"busy\" and parent.mode == high and lift > parent.done' action='lift = 0'/></model></model>"

static void
assert_holds (const char *text, const char *words)
{
  if (!strstr (text, words))
    g_error ("“%s” is not in %s", words, text);
}

static void
test_renaming (void)
{
  static const char *const cases[][5] = {
    { "lines.name=n", "value=\"n / 2\"", "count=\"n\"", "{done} of {n}" },
    { "pace.name=top speed", "{`top speed`} is slow", "3 * `top speed`", "rate=\"`top speed`\"",
      "speed=\"`top speed`\"" },
    { "done.name=total", "sum(cell.total)", "parent.total", "total += 1", "{total} of" },
    { "cell.name=bay", "sum(bay.done) + bay[0].arm.lift", "bay[1].state" },
    { "arm.name=boom", "cell[0].boom.lift" },
    { "lift.name=rise", "arm.rise", "rise = 0" },
    { "busy.name=working", "cell[1].state == working", "parent.state == working" },
    { "mode.members=low, top", "parent.mode == top" },
    { "part.name=blank", "create(blank)" },
    { "stage.name=step", "held.step += index" },
    { "held.name=grip", "into=\"grip\"", "grip = create(part); grip.stage" },
    { "load.name=fill", "of=\"fill\"" },
    { "drive.name=arm", "move(arm, goal.z)", "arrived(arm)" },
    { "goal.name=aim", "move(drive, aim.z)" },
    { "go.name=start", "on=\"input\" port=\"start\"", "key=\"g\" port=\"start\"", "= in.start" },
    { "ready.name=free", "out.free =" },
    { "done.name=count", "count += 1" },
    /* These would come to mean something else. */
    { "done.name=index", "index2 += 1" },
    { "done.name=pace", "pace2 += 1" },
    { "pace.name=load", "rate=\"load2\"" },
    { "arm.name=done", "cell[0].done2.lift" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (OrrProject) project = orr_test_open_scene (SCENE);
      OrrDocument *document = orr_project_get_document (project);
      g_autofree char *before = orr_test_dump (document);
      g_autofree char *after = NULL;
      g_autofree char *undone = NULL;
      g_autoptr (GPtrArray) problems = NULL;
      g_autoptr (GError) error = NULL;

      orr_assign (document, cases[i][0], &error);
      g_assert_no_error (error);
      after = orr_test_dump (document);
      for (guint w = 1; w < 5 && cases[i][w]; w++)
        assert_holds (after, cases[i][w]);
      problems = orr_project_list_problems (project);
      for (guint p = 0; p < problems->len; p++)
        if (((OrrProblem *) problems->pdata[p])->severity > ORR_SEVERITY_NOTE)
          g_error ("%s: %s", cases[i][0], ((OrrProblem *) problems->pdata[p])->message);
      orr_document_undo (document);
      g_assert_cmpstr (undone = orr_test_dump (document), ==, before);
    }
}

/* The model that is held could be either, so its field is left alone. */
static void
test_rival (void)
{
  g_autoptr (OrrProject) project =
      orr_test_open_scene (SCENE "<model name='rocket'><variable name='stage'/></model>");
  g_autofree char *after = NULL;

  g_assert_true (orr_assign (orr_project_get_document (project), "rocket/stage.name=step", NULL));
  assert_holds (after = orr_test_dump (orr_project_get_document (project)), "held.stage");
}

static void
test_setting (void)
{
  static const char *const cases[][2] = {
    { "lines=1e1", "value=\"10\"" },
    { "pace=250ms", "value=\"250ms\"" },
    { "pace=2 * lines", "value=\"2 * lines\"" },
    { "title=a.b=c", "a.b=c" },
    { "tidy=yes", "value=\"true\"" },
    { "at=1,2,-3", "(1, 2, -3)" },
    { "mass=7", "value=\"7\"" },
    { "cell.depth=8", "value=\"8\"" },
    { "sample.mass=pace", "<override parameter=\"mass\" value=\"pace\"" },
    { "other.mass=4", "<override parameter=\"mass\" value=\"4\"" },
    { "cell.count=5", "count=\"5\"" },
    { "linse=3", "did you mean “lines”" },
    { "sample.mas=3", "did you mean “mass”" },
    { "depth=1", "part.depth or cell.depth" },
    { "lines=2.5", "“lines” is an integer" },
    { "pace=1/0", "Division by zero" },
    { "pace=", "A value is missing" },
    { "pace=uniform(0, 1)", "only in a run" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (OrrProject) project = orr_test_open_scene (SCENE);
      OrrDocument *document = orr_project_get_document (project);
      g_autoptr (GError) error = NULL;
      g_autofree char *outcome =
          orr_assign (document, cases[i][0], &error) ? orr_test_dump (document) : g_strdup (error->message);

      assert_holds (outcome, cases[i][1]);
      g_assert_cmpint (orr_document_get_undo_label (document) == NULL, ==, error != NULL);
    }
}

typedef struct
{
  OrrDocument *document;
  gboolean bears;
} Listener;

static void
on_change (const OrrChange *change, gpointer data)
{
  Listener *self = data;

  self->bears |= orr_change_bears_on_run (self->document, change);
}

static void
test_bearing (void)
{
  static const struct
  {
    const char *edit;
    gboolean bears;
  } cases[] = {
    { "pace=3", TRUE },
    { "done.initial=1", TRUE },
    { "busy.entry=", TRUE },
    { "arm.position=1 0 0", TRUE },
    { "sample.name=x", TRUE },
    { "go.direction=output", TRUE },
    { "cell.initial=busy", TRUE },
    { "cell.shape=box", TRUE },
    { "sample.mass=2", TRUE },
    { "arm.shape=box" },
    { "busy.color=#ff0000" },
    { "cell.label=" },
    { "made.name=x" },
    { "made.expression=1" },
    { "pace.unit=s" },
    { "cell/key[1].key=h" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (OrrProject) project = orr_test_open_scene (SCENE);
      Listener listener = { orr_project_get_document (project) };

      orr_document_listen (listener.document, on_change, &listener);
      if (!orr_assign (listener.document, cases[i].edit, NULL) || listener.bears != cases[i].bears)
        g_error ("%s", cases[i].edit);
    }
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/names/renaming", test_renaming);
  g_test_add_func ("/names/rival", test_rival);
  g_test_add_func ("/names/setting", test_setting);
  g_test_add_func ("/names/bearing", test_bearing);
  return g_test_run ();
}
