/* Plans and initial values, read from a document and written back to it. */

#include "model/orr-cell-reading.h"
#include "model/orr-cell-sheets.h"
#include "orr-test-scene.h"

static OrrDocument *
parse_text (const char *text)
{
  g_autoptr (GPtrArray) problems = orr_problems_new ();
  g_autoptr (GError) error = NULL;
  OrrDocument *document = orr_xml_parse (orr_span (text), "scene.orrery", "/", problems, &error);

  g_assert_no_error (error);
  g_assert_cmpuint (problems->len, ==, 0);
  return document;
}

static OrrDocument *
parse_space (const char *attributes, const char *parts)
{
  g_autofree char *text =
      g_strdup_printf ("<orrery><cell-space name='s' %s>%s</cell-space></orrery>", attributes, parts);

  return parse_text (text);
}

static void
expect_sheet (const OrrSheet *sheet, const char *expected)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint32 cell = 0; cell < sheet->n_cells; cell++)
    orr_cell_value_append (orr_sheet_get (sheet, cell), sheet->width,
                           g_string_append (text, cell ? " " : ""));
  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_plan (void)
{
  g_autoptr (OrrDocument) document = parse_space (
      "dimensions='2, 3' border='wrapped' delay='inertial' input-delay='20' start-value='?' rules='a' "
      "neighbours='(0,1) (0,0) (0,1)' neighbour-ports='Heat, heat wind'",
      "<port name='Rain' direction='input'/><cell-zone rules='b' cells='(0,0)..(1,1)'/>"
      "<cell-zone rules='a' cells='(1,1)'/><cell-link port='rain' cell='(1,2)' rules='b'/>"
      "<cell-rules name='a' id='a'>rule : 1 1 { t }</cell-rules>"
      "<cell-rules name='b' otherwise='a' id='b'>rule : 2 1 { $AGE = (0,1)~wind }</cell-rules>"
      "<cell-values at='(0,1)' values='9*4'/><cell-values at='(0,2)' along='1' values='5 [1, 2]'/>"
      "<cell-variable name='Age' start-value='7'><cell-values at='(1,0)' values='2*0.5'/></cell-variable>");
  g_autoptr (GPtrArray) problems = orr_problems_new ();
  const OrrNode *space = orr_test_find (document, "s");
  g_autoptr (OrrCellPlan) plan = orr_cell_space_read_plan (space, TRUE, problems);
  g_autoptr (OrrCellPlan) light = orr_cell_space_read_plan (space, FALSE, problems);
  g_autoptr (OrrRulebook) book = orr_cell_space_compile (space, plan, problems);
  const OrrCellLink *link = &g_array_index (plan->links, OrrCellLink, 0);

  g_assert_cmpuint (problems->len, ==, 0);
  g_assert_true (plan->wraps && plan->is_inertial && !plan->is_single);
  g_assert_cmpint (plan->default_delay, ==, 20 * ORR_MILLISECOND);
  g_assert_cmpuint (plan->neighbors->len, ==, 2);
  g_assert_cmpuint (plan->n_ports, ==, 3);
  for (guint32 cell = 0; cell < 6; cell++)
    g_assert_cmpuint (orr_cell_plan_find_rules (plan, cell), ==, "110100"[cell] - '0');
  g_assert_cmpuint (g_array_index (plan->rules, OrrCellText, 1).otherwise, ==, 0);
  g_assert_true (link->is_input && link->cell == 5 && link->rules == 1 &&
                 g_str_equal (link->cell_port, "rain"));
  expect_sheet (orr_cell_plan_get_sheet (plan, 2), "? 4 5 ? ? [1,2]");
  expect_sheet (orr_cell_plan_get_sheet (plan, 3), "7 7 7 0.5 0.5 7");
  g_assert_cmpuint (orr_rulebook_get_width (book), ==, ORR_CELL_ITEMS + 2);
  g_assert_cmpuint (light->width, ==, plan->width);
  g_assert_cmpuint (light->sheets->len, ==, 0);
}

static void
test_problems (void)
{
  static const char *const rows[][3] = {
    { "dimensions='100000, 100000'", "", "*limit of 16 million cells" },
    { "dimensions='3, 0'", "", "*1 to 8 sizes are expected*" },
    { "neighbours='(0,0) (1,2,3)'", "", "*2 coordinates in brackets are expected at “(1,2,3)”" },
    { "start-value='hot'", "", "*a number, ? or a tuple*" },
    { "", "<cell-values at='(0,0)' values='1 x'/>", "*a number, ? or a tuple*" },
    { "", "<cell-values at='(0)' values='1'/>", "*as many coordinates as the space" },
    { "", "<cell-variable name='v'/><cell-variable name='V'/>", "*another variable is also called “V”" },
    { "", "<cell-link port='in' cell='(0,0)'/>", "*the space has no port “in”" },
    { "", "<port name='in'/><cell-link port='in' cell='(8,0)'/>", "*(8,0) is outside the space" },
    { "",
      "<cell-macro name='m'>1 + *</cell-macro><cell-rules name='r'>rule : { #macro(m) } 1 { t }</cell-rules>",
      "*line 1, column 5 of the macro “m”, which line 1 of “r” uses: a value is expected*" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autoptr (OrrDocument) document = parse_space (rows[i][0], rows[i][1]);
      g_autoptr (GPtrArray) problems = orr_problems_new ();
      const OrrNode *space = orr_test_find (document, "s");
      g_autoptr (OrrCellPlan) plan = orr_cell_space_read_plan (space, TRUE, problems);
      const OrrProblem *problem;

      orr_rulebook_free (plan ? orr_cell_space_compile (space, plan, problems) : NULL);
      g_assert_cmpuint (problems->len, ==, 1);
      problem = problems->pdata[0];
      if (!g_pattern_match_simple (rows[i][2], problem->message))
        g_error ("%s is not %s", problem->message, rows[i][2]);
    }
}

static void
scribble (GRand *rand, OrrSheet *sheet, guint n_kinds)
{
  static const char *const kinds[] = { "0", "1", "?", "-0.1", "1e300", "[1, ?]", "[0]", "[1, 2, 3]" };

  for (guint n_strokes = 1 + sheet->n_cells / 40; n_strokes > 0; n_strokes--)
    {
      guint32 cell = (guint32) g_rand_int_range (rand, 0, (gint32) sheet->n_cells);
      OrrCellValue value;

      g_assert_true (orr_cell_value_parse (kinds[g_rand_int_range (rand, 0, (gint32) n_kinds)], &value));
      for (int length = g_rand_int_range (rand, 1, 30); length > 0 && cell < sheet->n_cells; length--)
        orr_sheet_set (sheet, cell++, &value);
    }
}

/* Returns the text of the document afterwards. */
static char *
write_sheet (OrrDocument *document, const OrrSheet *sheet)
{
  orr_document_begin (document, "Paint", ORR_ORIGIN_USER);
  orr_cell_sheet_write (document, orr_test_find (document, "s"), sheet);
  orr_document_commit (document);
  return orr_test_dump (document);
}

static void
check_saved (const char *text, const OrrSheet *sheet)
{
  g_autoptr (OrrDocument) document = parse_text (text);
  g_autoptr (OrrSheet) read = orr_cell_sheet_read (orr_test_find (document, "s"), &sheet->grid, NULL);

  for (guint32 cell = 0; cell < sheet->n_cells; cell++)
    {
      double parts[ORR_MAX_CELL_WIDTH];

      orr_cell_value_convert (orr_sheet_get (read, cell), read->width, parts, sheet->width);
      g_assert_true (orr_cell_value_is_same (parts, orr_sheet_get (sheet, cell), sheet->width));
    }
}

static void
test_sheets (void)
{
  static const char *const spaces[] = {
    "dimensions='1'",
    "dimensions='9, 20' start-value='?'",
    "dimensions='2, 2100'",
    "dimensions='1100, 2'",
    "dimensions='3, 18, 2' start-value='[1,?]'",
    "dimensions='2, 3, 4, 5' start-value='1'",
  };
  g_autoptr (GRand) rand = g_rand_new_with_seed (ORR_TEST_SEED);

  for (guint i = 0; i < G_N_ELEMENTS (spaces); i++)
    {
      g_autoptr (OrrDocument) document = parse_space (spaces[i], "");
      g_autoptr (OrrSheet) sheet = NULL;
      OrrCellGrid grid;

      g_assert_true (orr_cell_space_read_grid (orr_test_find (document, "s"), &grid));
      sheet = orr_cell_sheet_read (orr_test_find (document, "s"), &grid, NULL);
      for (guint n_kinds = 8; n_kinds > 0; n_kinds--)
        {
          g_autofree char *text = NULL;
          g_autofree char *again = NULL;

          scribble (rand, sheet, i % 2 ? n_kinds : 9 - n_kinds);
          check_saved (text = write_sheet (document, sheet), sheet);
          g_assert_cmpstr (again = write_sheet (document, sheet), ==, text);
        }
    }
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/reading/plan", test_plan);
  g_test_add_func ("/reading/problems", test_problems);
  g_test_add_func ("/reading/sheets", test_sheets);
  return g_test_run ();
}
