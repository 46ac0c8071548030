#include "model/orr-declarations.h"
#include "model/orr-edit.h"
#include "model/orr-targets.h"
#include "orr-test.h"
#include "tree-fixture.h"

/* What the editors fill in for the user. */

static const char arm[] =
    "<model name='upper' size='3 0.4 0.4'><variable name='n'/><transition after='1'/><flow of='position.z'/>"
    "<joint id='j' name='shoulder'/><controller name='hand' joint='j' speed='45'/>"
    "<model name='fore' size='2 0.5 0.5'><joint name='elbow' pivot='-1 0 0.25'/></model></model>";

static const OrrProperty *
get_property (const OrrType *type, const char *name)
{
  return name ? &type->properties[orr_type_find (type, name)] : NULL;
}

static void
test_unknown_names (void)
{
  static const struct
  {
    const OrrType *type;
    const char *property, *text, *fault, *added;
    OrrVariableType kind;
  } cases[] = {
    { &orr_flow_type, "rate", "2 * v", "v", "the variable “v”", ORR_VARIABLE_REAL },
    { &orr_transition_type, "guard", "n > 1 and not busy", "busy", "the variable “busy”",
      ORR_VARIABLE_BOOLEAN },
    { &orr_transition_type, "guard", "level > 1", "level", "the variable “level”", ORR_VARIABLE_REAL },
    { &orr_transition_type, NULL, "after 1s [armed]", "armed", "the variable “armed”", ORR_VARIABLE_BOOLEAN },
    { &orr_transition_type, "action", "word = \"hi\"", "word", "the variable “word”", ORR_VARIABLE_TEXT },
    { &orr_transition_type, "action", "out.done = 1", "out.done", "the output “done”" },
    { &orr_model_type, "count", "rows", "rows", "the parameter “rows”", ORR_VARIABLE_INTEGER },
    { &orr_transition_type, "guard", "n", "n", "" },
    { &orr_transition_type, "guard", "sine(1)", "sine", "" },
    { &orr_transition_type, "guard", "fore.lost", "lost", "" },
    { &orr_transition_type, "guard", "1 + and", "and", "" },
  };
  g_autoptr (OrrDocument) document = parse_scene (arm);
  const OrrNode *upper = find_one (document, "upper");

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      const char *fault = strstr (cases[i].text, cases[i].fault);
      g_autoptr (GArray) plan = orr_declarations_plan_name (
          document, cases[i].type == &orr_model_type ? upper : orr_node_find_child (upper, cases[i].type),
          get_property (cases[i].type, cases[i].property), cases[i].text,
          (OrrSpan){ fault, fault + strlen (cases[i].fault) });
      g_autofree char *added = orr_declarations_describe (plan);
      const OrrNode *node = plan->len > 0 ? g_array_index (plan, OrrDeclaration, 0).node : NULL;

      g_assert_cmpstr (added, ==, cases[i].added);
      if (node && node->type != &orr_port_type)
        g_assert_cmpint (orr_node_get (node, "type")->integer, ==, cases[i].kind);
    }
}

static void
test_chain (void)
{
  g_autoptr (OrrDocument) document = parse_scene (arm);
  const OrrNode *hand = orr_node_find_child (find_one (document, "upper"), &orr_controller_type);
  OrrTargets *targets = orr_targets_new ();

  orr_targets_set_nodes (targets, document, &hand, 1);
  orr_targets_set (targets, get_property (hand->type, "drives"), (OrrDatum){ .integer = ORR_DRIVES_CHAIN });
  g_assert_cmpuint (orr_node_get (hand, "model")->id, ==, find_one (document, "fore")->id);
  g_assert_cmpmem (orr_node_get (hand, "tip")->vector, 3 * sizeof (double), ((double[]){ 1, 0, 0.25 }),
                   3 * sizeof (double));
  g_assert_cmpstr (orr_node_get (hand, "speed")->text, ==, "");
  orr_document_undo (document);
  g_assert_cmpint (orr_node_get (hand, "drives")->integer, ==, ORR_DRIVES_JOINT);
  g_assert_cmpstr (orr_node_get (hand, "speed")->text, ==, "45");
  orr_targets_free (targets);
}

static void
test_rename_without_a_log (void)
{
  g_autoptr (OrrDocument) document = parse_scene (arm);
  const OrrNode *model = find_one (document, "upper");

  orr_edit_set (document, model, "name", (OrrDatum){ .text = "boom" }, FALSE);
  g_assert_cmpstr (orr_node_get (model, "logged-as")->text, ==, "");
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/remedies/unknown-names", test_unknown_names);
  g_test_add_func ("/remedies/chain", test_chain);
  g_test_add_func ("/remedies/rename-without-a-log", test_rename_without_a_log);
  return g_test_run ();
}
