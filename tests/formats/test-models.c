/* CD++ models with their .val, .map and .pal files, and finding them from a log. */

#include "base/orr-error.h"
#include "formats/cdpp/orr-cell-table.h"
#include "formats/cdpp/orr-companions.h"
#include "formats/cdpp/orr-ma.h"
#include "formats/cdpp/orr-pal.h"
#include "log-fixture.h"

#include <glib/gstdio.h>

#define POND "[top]\ncomponents : pond\n[pond]\ntype : cell\n"
#define POND_LOG "Mensaje Y / 00:00:01:000 / pond(1,2)(08) / out / 9 para pond(02)\n"

static void
write_file (const char *name, const char *text)
{
  g_free (orr_test_write (name, text, -1));
}

static OrrBlueprint *
read_model (const char *text, GPtrArray *problems, GError **error)
{
  g_autofree char *path = orr_test_write ("model.ma", text, -1);
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_free);

  return orr_ma_read (path, files, problems, error);
}

/* @expected has the values row by row, and @line is that of the only problem, or 0. */
static void
assert_initial (const char *model, const char *expected, guint line)
{
  g_autoptr (GPtrArray) problems = orr_problems_new ();
  g_autoptr (OrrBlueprint) blueprint = read_model (model, problems, NULL);
  const GArray *initial = g_array_index (blueprint->components, OrrComponent, 1).initial;
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < initial->len; i++)
    orr_value_append (g_string_append (text, i ? " " : ""), g_array_index (initial, OrrValue, i),
                      ORR_VALUE_TABLE);
  g_assert_cmpstr (text->str, ==, expected);
  g_assert_cmpuint (problems->len, ==, line > 0);
  if (line > 0)
    g_assert_cmpuint (((OrrProblem *) problems->pdata[0])->line, ==, line);
}

static void
test_initial_values (void)
{
  write_file ("Pond.VAL", "% año\r\n(0,0)=7\r\nno sign\r\n(2,0) = 1\r\n( 1 , 2 ) = [1, 2]");
  write_file ("pond.map", "1\n2\n\n?\n4\n5.5\n-6\n");
  assert_initial (POND "height : 2 width : 3\ninitialvalue : -1\n", "-1 -1 -1 -1 -1 -1", 0);
  assert_initial (POND
                  "dim : (2, 3)\nInitialRowValue : 1 0?2\ninitialrow : 1 5 5 5\ninitialrow : 0 1.5 2 3\n",
                  "1.5 2 3 0 ? 2", 0);
  assert_initial (POND "dim : (2,3)\ninitialCellsValue : pond.val\ninitialValue : 0\n", "7 0 0 0 0 [1,2]", 4);
  assert_initial (POND "dim : (1,2,3)\ninitialMapValue : C:\\me\\POND.MAP\n", "1 2 ? 4 5.5 -6", 0);
  assert_initial (POND "dim : (1,2)\ninitialValue : [0, 1]\ninitialCellsValue : gone.val\n", "[0,1] [0,1]",
                  7);
  assert_initial (POND "dim : (1,2)\ninitialValue : 0\ninitialRowValue : 5 11\n", "0 0", 7);
}

static void
test_structure (void)
{
  g_autoptr (GPtrArray) problems = orr_problems_new ();
  g_autoptr (OrrBlueprint) blueprint = NULL;
  g_autoptr (GString) text = g_string_new (NULL);

  write_file ("Parts.INC", "#BeginMacro(parts)\ncomponents : B@Valve\n#EndMacro\n");
  blueprint = read_model ("#include(parts.inc)\n[Top] % components : no@No\nComponents : a@Pump inner\n"
                          "link : in in@A\nLink : out@a\n  in@inner\nlink : out@ghost out\n"
                          "[a]\npreparation : 00:00:01:000\n[inner]\n#macro(PARTS)\nlink : in x@b\n\x1a",
                          problems, NULL);
  for (guint i = 1; i < blueprint->components->len; i++)
    g_string_append_printf (text, "%s/%s ", g_array_index (blueprint->components, OrrComponent, i).parent,
                            g_array_index (blueprint->components, OrrComponent, i).name);
  for (guint i = 0; i < blueprint->links->len; i++)
    {
      const OrrLink *link = &g_array_index (blueprint->links, OrrLink, i);

      g_string_append_printf (text, "%s.%s>%s.%s ", link->from_model, link->from_port, link->to_model,
                              link->to_port);
    }
  g_assert_cmpstr (text->str, ==, "top/a top/inner inner/b top.in>a.in a.out>inner.in inner.in>b.x ");
  g_assert_cmpuint (problems->len, ==, 1);
  g_assert_cmpuint (((OrrProblem *) problems->pdata[0])->line, ==, 7);
}

static void
test_bad_models (void)
{
  static const char *const samples[][2] = { { "hello", "no [top]" },
                                            { POND, "model.ma:3: the cell space “pond” needs a size" },
                                            { POND "dim : (0,4)", "needs a size" },
                                            { POND "dim : (99999,99999)", "limit" } };

  for (guint i = 0; i < G_N_ELEMENTS (samples); i++)
    {
      g_autoptr (GPtrArray) problems = orr_problems_new ();
      g_autoptr (GError) error = NULL;

      g_assert_null (read_model (samples[i][0], problems, &error));
      g_assert_nonnull (strstr (error->message, samples[i][1]));
    }
}

static void
test_apply (void)
{
  g_autoptr (GPtrArray) problems = orr_problems_new ();
  g_autoptr (OrrBlueprint) blueprint =
      read_model (POND "dim : (2,3)\ninitialValue : 0\ninitialRowValue : 1 345", problems, NULL);
  g_auto (Log) log = log_read (POND_LOG);
  g_autoptr (OrrTrace) trace = orr_blueprint_apply (blueprint, log.trace);
  g_autoptr (GString) before = orr_cell_table_write (trace, 0);
  g_autoptr (GString) after = orr_cell_table_write (trace, 1);

  g_assert_true (g_str_has_suffix (
      before->str, "pond(0,2)\tout\t0\npond(1,0)\tout\t3\npond(1,1)\tout\t4\npond(1,2)\tout\t5\n"));
  g_assert_true (g_str_has_suffix (after->str, "pond(1,1)\tout\t4\npond(1,2)\tout\t9\n"));
}

static void
test_palettes (void)
{
  static const char *const forms[] = { "[-1;0.5] 255 0 0\r\n[0.5;2] 0 16 255",
                                       "[-1;0,5] 255 0 0\n[0,5;2]\t0 16 255\n",
                                       "VALIDSAVEDFILE\n255,0,0\n0,16,255\n9,9,9\n-1.0,0.5\n0.5,2.0\n" };
  g_autofree char *bad = orr_test_write ("bad.pal", "JASC-PAL\n", -1);

  for (guint i = 0; i < G_N_ELEMENTS (forms); i++)
    {
      g_autofree char *path = orr_test_write ("a.pal", forms[i], -1);
      g_autoptr (GArray) ranges = orr_pal_read (path, NULL);
      const OrrColorRange *range = (const OrrColorRange *) ranges->data;

      g_assert_cmpuint (ranges->len, ==, 2);
      g_assert_true (range[0].low == -1 && range[0].high == 0.5 && range[0].color == 0xff0000ff);
      g_assert_true (range[1].low == 0.5 && range[1].high == 2 && range[1].color == 0x0010ffff);
    }
  g_assert_null (orr_pal_read (bad, NULL));
}

static void
test_find_model (void)
{
  static const struct
  {
    const char *log, *model, *text;
    gboolean found;
  } cases[] = {
    { "run.log", "POND.MA", POND "dim : (2,3)", TRUE },
    { "results/run.log", "pond.ma", POND "dim : (2,3)", TRUE },
    { "run.log", "anything/pond.ma", POND "dim : (2,3)", TRUE },
    { "logs/run.log", "model/pond.ma", POND "dim : (2,3)", TRUE },
    { "mine/run.log", "theirs/pond.ma", POND "dim : (2,3)", FALSE },
    { "run.log", "run.ma", POND "dim : (2,2)", FALSE },
    { "run.log", "run.ma", POND "dim : (2,3,2)", FALSE },
    { "run.log", "run.ma", "[top]\ncomponents : pump@Pump\n", FALSE },
    { "run.log", "run.ma", "not a model", FALSE },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = orr_test_write (cases[i].log, POND_LOG, -1);
      g_autofree char *model = orr_test_write (cases[i].model, cases[i].text, -1);
      g_auto (Log) log = log_open (path, 0);
      g_autofree char *rival = NULL;
      g_autofree char *found = orr_companions_find_model (path, log.trace, &rival);
      g_autoptr (GPtrArray) logs = orr_companions_list_logs (model, NULL);

      g_assert_cmpstr (found, ==, cases[i].found ? model : NULL);
      g_assert_null (rival);
      g_assert_cmpuint (logs ? logs->len : 0, ==, (guint) cases[i].found);
      g_assert_no_errno (g_unlink (path));
      g_assert_no_errno (g_unlink (model));
    }
}

static void
test_choose_by_name (void)
{
  g_autofree char *path = orr_test_write ("winter.log", POND_LOG, -1);
  g_autofree char *model = orr_test_write ("Winter.ma", POND "dim : (2,3)", -1);
  g_autofree char *palette = orr_test_write ("WINTER.PAL", "", -1);
  g_auto (Log) log = log_open (path, 0);
  g_autofree char *rival = NULL;
  g_autofree char *found = NULL;
  g_autoptr (GPtrArray) palettes = NULL;

  write_file ("Autumn.ma", POND "dim : (2,3)");
  write_file ("Autumn.pal", "");
  found = orr_companions_find_model (path, log.trace, &rival);
  palettes = orr_companions_list_palettes (path, found);
  g_assert_cmpstr (found, ==, model);
  g_assert_null (rival);
  g_assert_cmpuint (palettes->len, ==, 2);
  g_assert_cmpstr (palettes->pdata[0], ==, palette);
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/model/initial-values", test_initial_values);
  g_test_add_func ("/model/structure", test_structure);
  g_test_add_func ("/model/bad", test_bad_models);
  g_test_add_func ("/model/apply", test_apply);
  g_test_add_func ("/model/palettes", test_palettes);
  g_test_add_func ("/companions/find-model", test_find_model);
  g_test_add_func ("/companions/choose-by-name", test_choose_by_name);
  return g_test_run ();
}
