#include "cells/orr-rule-functions.h"
#include "model/orr-edit.h"
#include "model/orr-rule-draft.h"
#include "model/orr-rule-edit.h"
#include "orr-test-scene.h"
#include "project/orr-project-run.h"
#include "sim/orr-inputs.h"
#include "trace/orr-cell-dossier.h"
#include "trace/orr-run-cells.h"

#include <stdio.h>

/* Which rule fired, and the editing of rules.
 *
 * The random spaces tell on themselves: each rule notes its number, a count of trials, a draw and the sum of
 * what it saw in variables. So the run itself says what a dossier has to find. */

#define N_SPACES 60
#define N_RULES 4
#define INPUT_RULE 7
#define UNTIL_MS 14

enum
{
  SLOT_OUT,
  SLOT_STAMP, /* the count of trials, when the result was worked out */
  SLOT_RULE,
  SLOT_COUNT,
  SLOT_DRAW,
  SLOT_SUM
};

#define NOTES "{ $rule := %d; $count := $count + 1; $draw := random; $sum := #macro(sum); }"

typedef struct
{
  GRand *rand;
  gboolean is_inertial, is_stamped;
  OrrProject *project;
  const OrrTrace *trace;
  guint32 model;
  OrrCellDossier *dossier;
  guint n_fired, n_by_input;
} Fixture;

static int
pick (Fixture *self, int count)
{
  return g_rand_int_range (self->rand, 0, count);
}

/* Without a delay a rule could go on for ever, so only the first trials may have none. */
static void
append_rule (Fixture *self, int number, const char *result, const char *condition, GString *xml)
{
  static const char *const delays[] = { "1", "2", "5", "{ 1 + randInt(3) }", "{ if($count &lt; 4, 0, 3) }" };

  g_string_append_printf (xml, "rule : { ~out := %s; %s} " NOTES " %s { %s }\n", result,
                          self->is_stamped ? "~stamp := $count; " : "", number,
                          delays[pick (self, G_N_ELEMENTS (delays))], condition);
}

static char *
make_space (Fixture *self)
{
  static const char *const results[] = {
    "0", "1", "0.1", "randInt(2)", "1 - (0,0)", "(0,1)", "[1, randInt(1)]"
  };
  static const char *const conditions[] = { "random &lt; 0.3", "trueCount > 1", "(0,1) &lt; (1,0)",
                                            "odd($count)", "(0,-1) = 0" };
  GString *xml = g_string_new (NULL);

  g_string_append_printf (
      xml,
      "<simulation seed='%d'/><cell-space name='g' dimensions='%d, %d' rules='r' neighbours='(0,-1) (0,1) (1,0) %s' "
      "neighbour-ports='stamp' border='%s' delay='%s' precision='%s' input-delay='%d'>"
      "<port name='a' direction='input'/><port name='b' direction='input'/><cell-rules name='r'>\n",
      pick (self, 1000), 2 + pick (self, 3), 2 + pick (self, 3), pick (self, 4) ? "(0,0)" : "",
      pick (self, 2) ? "open" : "wrapped", self->is_inertial ? "inertial" : "transport",
      pick (self, 2) ? "single" : "double", pick (self, 3));
  for (int rule = 1; rule <= N_RULES; rule++)
    append_rule (self, rule, results[pick (self, G_N_ELEMENTS (results))],
                 rule < N_RULES ? conditions[pick (self, G_N_ELEMENTS (conditions))] : "t", xml);
  append_rule (self, INPUT_RULE, "portValue(thisPort) + randInt(1)", "t",
               g_string_append (xml, "</cell-rules><cell-rules name='in'>"));
  g_string_append (
      xml, "</cell-rules><cell-macro name='sum'>(0,-1)~stamp + 100 * (0,1)~stamp + trueCount / 8</cell-macro>"
           "<cell-variable name='rule'/><cell-variable name='count'/><cell-variable name='draw'/>"
           "<cell-variable name='sum'/><cell-values at='(0,0)' values='1 0.1'/>"
           "<cell-link port='a' cell='(1,1)' rules='in'/><cell-link port='a' cell='(0,1)' rules='in'/>"
           "<cell-link port='b' cell='(1,0)'/></cell-space>");
  return g_string_free (xml, FALSE);
}

static void
run_space (Fixture *self)
{
  g_autofree char *xml = make_space (self);
  g_autoptr (GArray) inputs = orr_inputs_new (NULL);
  g_autoptr (GError) error = NULL;
  const OrrActor *actor;

  self->project = orr_test_open_scene (xml);
  actor =
      orr_stage_get_actor (orr_project_get_stage (self->project), orr_test_find_actor (self->project, "g"));
  for (int i = 0; i < 6; i++)
    orr_inputs_add (inputs,
                    &(OrrInput){ pick (self, UNTIL_MS) * ORR_MILLISECOND, pick (self, 2) ? 0 : ORR_NONE,
                                 actor->key, (char *) (pick (self, 2) ? "a" : "b"),
                                 (char *) (pick (self, 2) ? "3" : "1") });
  orr_project_simulate (self->project, UNTIL_MS * ORR_MILLISECOND, inputs, NULL, &error);
  g_assert_no_error (error);
  self->trace = orr_project_get_trace (self->project);
  g_assert_cmpstr (self->trace->run->ending.kind > ORR_ENDING_QUIET ? self->trace->run->ending.message : NULL,
                   ==, NULL);
  actor =
      orr_stage_get_actor (orr_project_get_stage (self->project), orr_test_find_actor (self->project, "g"));
  self->model = actor->model;
  self->dossier = orr_cell_dossier_new (orr_project_get_document (self->project), actor->source, self->trace,
                                        self->model, &error);
  g_assert_no_error (error);
}

static OrrCellValue
read_run (Fixture *self, guint32 cell, guint slot, OrrRow n_rows)
{
  g_autoptr (OrrValues) values = orr_values_new (self->trace);
  OrrCellValue value;

  orr_values_seek (values, self->trace, n_rows);
  orr_moment_read_cell ((OrrMoment){ .trace = self->trace, .values = values }, self->model,
                        orr_cell_dossier_get_plan (self->dossier), cell, slot, &value);
  return value;
}

static void
assert_same (const double *parts, guint width, OrrCellValue expected)
{
  double converted[ORR_MAX_CELL_WIDTH];

  orr_cell_value_convert (expected.parts, expected.width, converted, width);
  g_assert_true (orr_cell_value_is_same (parts, converted, width));
}

static const OrrCellValue *
get_result (const OrrFiring *firing, guint slot)
{
  for (guint i = 0; i < firing->results->len; i++)
    if (g_array_index (firing->results, OrrCellResult, i).slot == slot)
      return &g_array_index (firing->results, OrrCellResult, i).value;
  g_assert_not_reached ();
}

static void
check_trial (Fixture *self, guint32 cell, const OrrCellAccount *account)
{
  const OrrRuleTrial *rule = orr_cell_account_get_rule (account);

  g_assert_true (account->firing->has_fired && !account->is_inferred);
  for (guint slot = SLOT_RULE; rule && slot <= SLOT_SUM; slot++)
    assert_same (get_result (account->firing, slot)->parts, account->firing->width,
                 read_run (self, cell, slot, account->moment.row));
  if (rule)
    g_assert_cmpfloat (account->link != ORR_NONE ? INPUT_RULE : rule->number, ==,
                       read_run (self, cell, SLOT_RULE, account->moment.row).parts[0]);
  for (guint i = 0; i < account->sights->len; i++)
    {
      const OrrCellSight *sight = &g_array_index (account->sights, OrrCellSight, i);

      if (sight->cell != ORR_NONE)
        assert_same (orr_firing_get_seen (account->firing, sight->neighbor, sight->slot),
                     account->firing->width,
                     read_run (self, sight->cell, sight->slot,
                               sight->row != ORR_NONE ? sight->row + 1 : self->trace->run->n_opening));
      if (sight->row != ORR_NONE)
        g_assert_cmpuint (orr_trace_get_event (self->trace, sight->row).cell, ==, sight->cell);
    }
  self->n_by_input += account->link != ORR_NONE;
}

static void
check_cause (Fixture *self, guint32 cell, guint slot, OrrRow row)
{
  g_autoptr (OrrCellAccount) account = orr_cell_dossier_explain (self->dossier, slot, row + 1);
  OrrCellValue value = read_run (self, cell, slot, row + 1);

  /* With an inertial delay, a port comes out again whenever the other does. */
  gboolean may_repeat = self->is_inertial && (self->is_stamped || slot == SLOT_STAMP);

  g_assert_cmpuint (account->row, ==, row);
  if (row < self->trace->run->n_opening || (may_repeat && account->kind == ORR_ACCOUNT_INITIAL))
    {
      g_assert_cmpint (account->kind, ==, ORR_ACCOUNT_INITIAL);
      assert_same (value.parts, value.width, read_run (self, cell, slot, self->trace->run->n_opening));
      return;
    }
  g_assert_cmpint (account->kind, ==, ORR_ACCOUNT_TRIAL);
  assert_same (get_result (account->firing, slot)->parts, account->firing->width, value);
  if (!may_repeat)
    g_assert_cmpint (account->moment.time + (slot < SLOT_RULE ? account->firing->delay : 0), ==,
                     account->time);
  check_trial (self, cell, account);
  self->n_fired++;
}

static void
check_cell (Fixture *self, guint32 cell)
{
  g_assert_true (orr_cell_dossier_open (self->dossier, cell));
  while (orr_cell_dossier_advance (self->dossier, 37))
    continue;
  for (OrrRow row = 0; row < self->trace->n_rows; row++)
    {
      OrrEvent event = orr_trace_get_event (self->trace, row);
      const OrrChannel *channel = orr_trace_get_channel (self->trace, event.channel);
      g_autoptr (OrrCellAccount) latest =
          channel->kind == ORR_EVENT_STEP ? orr_cell_dossier_recall (self->dossier, row + 1) : NULL;

      if (orr_channel_sets_cells (channel) && event.cell == cell)
        check_cause (self, cell, orr_cell_dossier_find_slot (self->dossier, channel->port), row);
      if (latest && orr_cell_account_get_rule (latest))
        g_assert_cmpfloat (get_result (latest->firing, SLOT_COUNT)->parts[0], ==,
                           read_run (self, cell, SLOT_COUNT, row + 1).parts[0]);
    }
}

static void
test_random_spaces (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (ORR_TEST_SEED);
  Fixture self = { rand };

  for (int i = 0; i < N_SPACES; i++)
    {
      self.is_inertial = i & 1;
      self.is_stamped = (i & 2) != 0;
      run_space (&self);
      for (guint32 cell = 0; cell < orr_trace_get_model (self.trace, self.model)->space->n_cells; cell++)
        check_cell (&self, cell);
      orr_cell_dossier_free (self.dossier);
      orr_project_free (self.project);
    }
  g_assert_cmpuint (self.n_fired, >, 5000);
  g_assert_cmpuint (self.n_by_input, >, 200);
}

/* Editing */

#define POND                                                                                                 \
  "<cell-space name='pond' rules='main' neighbours='(0,0) (0,1)' neighbour-ports='heat' port='out_heat'>"    \
  "<port name='rain' direction='input'/>"                                                                    \
  "<cell-rules name='main'>rule : { ~HEAT := $age; } 1 { #macro(old) } % $age ~heat</cell-rules>"            \
  "<cell-macro name='old'>$Age > $ages + (0,1)~heat</cell-macro>"                                            \
  "<cell-variable name='age'/><cell-variable name='ages'/><cell-link port='rain' cell='(0,0)'/></cell-space>"

static const char *
get_text (const OrrDocument *document, const char *name)
{
  return orr_node_get (orr_test_find (document, name), "text")->text;
}

static void
set_text (OrrDocument *document, const char *name, const char *property, const char *text)
{
  orr_edit_set (document, orr_test_find (document, name), property, (OrrDatum){ .text = text }, FALSE);
}

static void
test_texts_are_saved_exactly (void)
{
  static const char *const pieces[] = {
    "\n", "\n", " ", "  ", "\t", "\r", "a", "<", "&", "]]>", "ñ", "<!--"
  };
  g_autoptr (GRand) rand = g_rand_new_with_seed (ORR_TEST_SEED);
  g_autoptr (OrrProject) project =
      orr_test_open_scene ("<cell-space><cell-rules name='r'>\r\n\ta\r\n<!-- c --></cell-rules>"
                           "<cell-macro name='m'><![CDATA[\n    a <\n      b\n]]></cell-macro></cell-space>");
  OrrDocument *document = orr_project_get_document (project);

  g_assert_cmpstr (get_text (document, "r"), ==, "a");
  g_assert_cmpstr (get_text (document, "m"), ==, "  a <\n    b");
  for (int i = 0; i < 500; i++)
    {
      g_autoptr (GString) text = g_string_new (NULL);
      g_autoptr (GPtrArray) problems = orr_problems_new ();
      g_autoptr (OrrDocument) read = NULL;
      g_autofree char *xml = NULL;

      for (int n = g_rand_int_range (rand, 0, 8); n > 0; n--)
        g_string_append (text, pieces[g_rand_int_range (rand, 0, G_N_ELEMENTS (pieces))]);
      set_text (document, i % 2 ? "r" : "m", "text", text->str);
      xml = orr_test_dump (document);
      read = orr_xml_parse (orr_span (xml), "saved", "/", problems, NULL);
      g_assert_cmpstr (get_text (read, i % 2 ? "r" : "m"), ==, text->str);
    }
}

static void
test_renaming (void)
{
  g_autoptr (OrrProject) project = orr_test_open_scene (POND);
  OrrDocument *document = orr_project_get_document (project);
  const OrrNode *space = orr_test_find (document, "pond"),
                *link = orr_node_find_child (space, &orr_cell_link_type);
  g_autofree char *before = orr_test_dump (document), *after = NULL;

  set_text (document, "age", "name", "in days");
  set_text (document, "ages", "name", "IN_DAYS");
  set_text (document, "old", "name", "is old");
  set_text (document, "pond", "neighbour-ports", "warmth");
  set_text (document, "rain", "name", "snow");
  g_assert_cmpstr (get_text (document, "main"), ==,
                   "rule : { ~warmth := $in_days; } 1 { #macro(is old) } % $age ~heat");
  g_assert_cmpstr (get_text (document, "is old"), ==, "$in_days > $IN_DAYS2 + (0,1)~warmth");
  g_assert_cmpstr (orr_node_get (space, "port")->text, ==, "out_warmth");
  g_assert_cmpstr (orr_node_get (link, "port")->text, ==, "snow");
  g_assert_cmpstr (orr_node_get (link, "cell-port")->text, ==, "rain");
  for (int i = 0; i < 5; i++)
    orr_document_undo (document);
  after = orr_test_dump (document);
  g_assert_cmpstr (after, ==, before);
}

/* The cursor is at the end of @text. */
static void
assert_completions (const OrrNode *node, const char *text, const char *expected)
{
  g_autoptr (OrrRuleDraft) draft = orr_rule_draft_new (node, text);
  OrrExprRange replaced;
  g_autoptr (GArray) found = orr_rule_draft_complete (draft, (guint) strlen (text), FALSE, &replaced);
  g_autoptr (GString) all = g_string_new (NULL);

  for (guint i = 0; i < found->len; i++)
    g_string_append_printf (all, "%s%.*s%s", i > 0 ? "|" : "", (int) replaced.start, text,
                            g_array_index (found, OrrCompletion, i).text);
  g_assert_cmpstr (all->str, ==, expected);
}

static void
test_completion (void)
{
  static const char *const cases[][2] = {
    { "1+TRU", "1+trueCount|1+trunc(|1+truncUpper(" },
    { "{ $", "{ $age|{ $ages" },
    { "{ $age", "" },
    { "(0,1)~h", "(0,1)~heat" },
    { "{ (", "{ (0,0)|{ (0,1)" },
    { "abs(", "" },
    { "abs((0,1", "abs((0,1)" },
    { "#m", "#macro(old)" },
    { "#macro(o", "#macro(old)" },
    { "portValue(", "portValue(rain|portValue(thisPort" },
    { "% tru", "" },
    { "{ ", "" },
    { "ru", "rule : " },
  };
  g_autoptr (OrrProject) project = orr_test_open_scene (POND);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_completions (orr_test_find (orr_project_get_document (project), "main"), cases[i][0], cases[i][1]);
}

static void
test_marks_and_remedies (void)
{
  static const char *const lacking[] = { "( 2, -1)", "$new", "~new", "#macro(new)" };
  g_autoptr (OrrProject) project = orr_test_open_scene (POND);
  OrrDocument *document = orr_project_get_document (project);
  const OrrNode *rules = orr_test_find (document, "main");
  g_autoptr (OrrRuleDraft) in_macro = orr_rule_draft_new (orr_test_find (document, "old"), "1 = nonsense");
  g_autoptr (OrrRuleDraft) at_use = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (lacking); i++)
    {
      g_autofree char *text = g_strdup_printf ("rule : 1 1 { 1 = %s %s }", i >= 2 ? "(0,0)" : "", lacking[i]);
      g_autoptr (OrrRuleDraft) draft = orr_rule_draft_new (rules, text), mended = NULL;
      const OrrRuleMark *mark = orr_rule_draft_find_mark (draft, 0, TRUE);
      OrrRuleToken token;

      g_assert_true (orr_span_is ((OrrSpan){ text + mark->start, text + mark->end }, lacking[i]));
      g_assert_true (orr_rule_draft_find_undeclared (draft, mark, &token));
      orr_rule_edit_declare (document, rules->parent, &token);
      mended = orr_rule_draft_new (rules, text);
      g_assert_cmpuint (mended->marks->len, ==, 0);
      g_assert_true (orr_rule_draft_is_unfinished (draft, mended, 0));
    }
  g_assert_cmpuint (orr_rule_draft_find_problem (in_macro, NULL)->start, ==, strlen ("1 = "));
  set_text (document, "old", "text", "\n1 = nonsense");
  at_use = orr_rule_draft_new (rules, "rule : 1 1 { #macro(old) }");
  g_assert_cmpuint (orr_rule_draft_find_problem (at_use, NULL)->start, ==, strlen ("rule : 1 1 { "));
  g_assert_nonnull (
      strstr (orr_rule_draft_find_problem (at_use, NULL)->message, "line 2 of the macro “old”"));
}

/* Against painting the cells one by one. */
static void
test_cells_without_rules (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (ORR_TEST_SEED);
  guint n_covered = 0;

  for (int i = 0; i < 80; i++)
    {
      g_autoptr (GString) xml = g_string_new (
          "<cell-space name='g' dimensions='3, 4'><cell-rules name='r'>rule : 1 1 { t }</cell-rules>");
      g_autoptr (OrrProject) project = NULL;
      g_autoptr (GPtrArray) problems = NULL;
      guint painted = 0;

      for (int n = 0; n < 6; n++)
        {
          int top = g_rand_int_range (rand, -1, 3), left = g_rand_int_range (rand, -1, 3);

          g_string_append_printf (xml, "<cell-zone rules='r' cells='(%d,%d)..(%d,%d)'/>", MAX (top, 0),
                                  MAX (left, 0), top + 2, left + 2);
          for (int cell = 0; cell < 12; cell++)
            painted |= (guint) (ABS (cell / 4 - top - 1) <= 1 && ABS (cell % 4 - left - 1) <= 1) << cell;
        }
      project = orr_test_open_scene (g_string_append (xml, "</cell-space>")->str);
      problems = orr_project_list_problems (project);
      g_assert_cmpuint (problems->len, ==, painted != 0xfff);
      n_covered += painted == 0xfff;
      for (int cell = 0; problems->len > 0 && cell < 12; cell++)
        {
          g_autofree char *name = g_strdup_printf ("(%d,%d)", cell / 4, cell % 4);

          g_assert_false ((painted >> cell & 1) &&
                          strstr (((OrrProblem *) problems->pdata[0])->message, name));
        }
    }
  g_assert_true (n_covered > 5 && n_covered < 75);
}

static void
test_manual_lists_functions (void)
{
  g_autofree char *path = orr_test_source_path ("docs/cell-rules.md");
  g_autoptr (GString) table = g_string_new ("| word | meaning |\n|---|---|\n");
  g_autofree char *manual = NULL;

  for (const OrrRuleFunction *row = orr_rule_functions; row->name; row++)
    if (row->arguments)
      g_string_append_printf (table, "| `%s(%s)` | %s |\n", row->name, row->arguments, row->help);
    else
      g_string_append_printf (table, "| `%s` | %s |\n", row->name, row->help);
  g_assert_true (g_file_get_contents (path, &manual, NULL, NULL));
  if (g_str_has_suffix (manual, table->str))
    return;
  fputs (table->str, stderr);
  g_test_fail_printf ("%s has to end with the table above", path);
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/firings/random-spaces", test_random_spaces);
  g_test_add_func ("/rule-editing/texts-are-saved-exactly", test_texts_are_saved_exactly);
  g_test_add_func ("/rule-editing/renaming", test_renaming);
  g_test_add_func ("/rule-editing/completion", test_completion);
  g_test_add_func ("/rule-editing/marks-and-remedies", test_marks_and_remedies);
  g_test_add_func ("/rule-editing/cells-without-rules", test_cells_without_rules);
  g_test_add_func ("/rule-editing/manual-lists-functions", test_manual_lists_functions);
  return g_test_run ();
}
