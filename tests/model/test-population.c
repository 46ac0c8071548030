#include "base/orr-problems.h"
#include "model/orr-parameters.h"
#include "model/orr-population.h"
#include "orr-test-scene.h"

typedef struct
{
  OrrProject *project;
  GPtrArray *problems;
  OrrPopulation *population;
} Sample;

static Sample
open_sample (const char *elements)
{
  Sample self = { orr_test_open_scene (elements), orr_problems_new () };

  self.population = orr_population_new (orr_project_get_document (self.project), self.problems);
  return self;
}

static void
sample_clear (Sample *self)
{
  orr_population_free (self->population);
  g_ptr_array_unref (self->problems);
  orr_project_free (self->project);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Sample, sample_clear)

static double
read_number (const Sample *self, guint32 entity, const char *name)
{
  g_autoptr (OrrExprScope) scope =
      orr_parameters_make_scope (orr_population_get (self->population, entity)->body);

  return orr_expr_get_real (
      orr_population_read (self->population, entity, orr_expr_scope_find (scope, NULL, name)));
}

#define PLANT                                                                                                 \
  "<parameter name='lines' type='integer' value='3'/><parameter name='pace' value='lines / 2'/>"              \
  "<model name='cell' definition='true' id='cell'>"                                                           \
  "  <parameter name='size' type='integer' value='1' id='size'/><parameter name='rate' value='size * pace'/>" \
  "  <model name='arm' count='size'/></model>"                                                                \
  "<model name='line' instance-of='cell' count='lines' position='1 0 0' spacing='0 5 0'>"                     \
  "  <override parameter='size' value='index + 1'/></model>"                                                  \
  "<model name='spare' instance-of='cell'/>"

static void
test_expansion (void)
{
  static const char *const paths[] = {
    "",        "line[0]",        "line[0]/arm[0]", "line[1]",        "line[1]/arm[0]", "line[1]/arm[1]",
    "line[2]", "line[2]/arm[0]", "line[2]/arm[1]", "line[2]/arm[2]", "spare",          "spare/arm[0]"
  };
  g_auto (Sample) sample = open_sample (PLANT);
  g_autoptr (GHashTable) keys = g_hash_table_new (g_int64_hash, g_int64_equal);
  g_autoptr (GError) error = NULL;

  g_assert_cmpuint (sample.problems->len, ==, 0);
  g_assert_cmpuint (sample.population->entities->len, ==, G_N_ELEMENTS (paths));
  for (guint32 i = 1; i < G_N_ELEMENTS (paths); i++)
    {
      g_autofree char *path = orr_population_dup_path (sample.population, i);

      g_assert_cmpstr (path, ==, paths[i]);
      g_assert_cmpuint (orr_population_find (sample.population, path, NULL), ==, i);
      g_assert_true (g_hash_table_add (keys, (gpointer) &orr_population_get (sample.population, i)->key));
    }
  g_assert_cmpuint (orr_population_get (sample.population, 6)->end, ==, 10);
  g_assert_cmpfloat (orr_entity_get_position (orr_population_get (sample.population, 6)).y, ==, 10);
  g_assert_cmpfloat (read_number (&sample, 8, "rate"), ==, 4.5);
  g_assert_cmpfloat (read_number (&sample, 8, "index"), ==, 1);
  g_assert_cmpfloat (read_number (&sample, 11, "rate"), ==, 1.5);
  g_assert_cmpuint (orr_population_find (sample.population, "arm[2]", NULL), ==, 9);
  g_assert_cmpuint (orr_population_find (sample.population, "arm[1]", &error), ==, ORR_NONE);
  g_assert_nonnull (strstr (error->message, "line[1]/arm[1] or line[2]/arm[1]"));
}

static void
test_adding (void)
{
  g_auto (Sample) sample = open_sample (PLANT);
  const OrrNode *cell = orr_test_find (sample.population->document, "cell");
  guint32 made = orr_population_add (sample.population, cell, 4, sample.problems);

  g_assert_cmpuint (made, ==, sample.population->n_authored);
  g_assert_cmpuint (orr_population_get (sample.population, made)->end, ==, made + 2);
  g_assert_cmpfloat (read_number (&sample, made + 1, "rate"), ==, 1.5);
}

static void
test_faults (void)
{
  static const char *const cases[][2] = {
    { "<model name='a' definition='true' id='a'><model name='x' instance-of='b'/></model>"
      "<model name='b' definition='true' id='b'><model name='y' instance-of='a'/></model>"
      "<model name='z' instance-of='a' count='9'/>",
      "y: “a” would contain itself" },
    { "<model name='a' count='1.5'/>", "whole number" },
    { "<model name='a' count='-1'/>", "whole number" },
    { "<model name='a' count='1e30'/>", "more than 20000000" },
    { "<model name='a' count='5000'><model count='5000'><model count='5000'/></model></model>",
      "a: there would be more" },
    { "<parameter name='a' value='b'/><parameter name='b' value='1'/>", "a: “b” is used before" },
    { "<parameter name='a' value='0 / 0'/><model count='a'/>", "a: “0 / 0” has no value" },
    { "<parameter name='a' value='3'/><requirement that='a > 5' message='{a} is too few'/>", "3 is too few" },
    { "<model name='m' count='4'><requirement that='index != 2'/></model>", "m[2]: The requirement" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (Sample) sample = open_sample (cases[i][0]);
      const OrrProblem *problem;

      g_assert_cmpuint (sample.problems->len, ==, 1);
      problem = sample.problems->pdata[0];
      if (!strstr (problem->message, cases[i][1]))
        g_assert_cmpstr (problem->message, ==, cases[i][1]);
      g_assert_cmpuint (sample.population->entities->len, <, 100);
    }
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/population/expansion", test_expansion);
  g_test_add_func ("/population/adding", test_adding);
  g_test_add_func ("/population/faults", test_faults);
  return g_test_run ();
}
