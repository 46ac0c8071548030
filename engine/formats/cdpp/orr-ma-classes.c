#include "formats/cdpp/orr-ma-classes.h"

#include "model/orr-cdpp-types.h"
#include "model/orr-xml.h"

/* clang-format off */

/* CD++ drops the sign of a draw, and counts in milliseconds. */
#define DRAW \
  "round(1000 * abs(distribution == &quot;constant&quot; ? constant : " \
  "distribution == &quot;exponential&quot; ? exponential(mean) : distribution == &quot;poisson&quot; ? poisson(mean) : " \
  "distribution == &quot;normal&quot; ? normal(mean, deviation) : gamma(degreesFreedom / 2, 2))) / 1000"

#define DISTRIBUTION \
  "<parameter name='distribution' type='text' value='&quot;constant&quot;'" \
  " help='constant, exponential, poisson, normal or chi'/>" \
  "<parameter name='constant' value='1' help='The seconds that a constant distribution gives'/>" \
  "<parameter name='mean' value='1' help='In seconds, of an exponential, poisson or normal distribution'/>" \
  "<parameter name='deviation' value='1' help='In seconds, of a normal distribution'/>" \
  "<parameter name='degreesFreedom' value='1' help='Of a chi distribution'/>" \
  "<requirement that='contains([&quot;constant&quot;, &quot;exponential&quot;, &quot;poisson&quot;, &quot;normal&quot;, " \
  "&quot;chi&quot;], distribution)' message='CD++ has no distribution “{distribution}”'/>"

/* The rules give a model its states while a log plays. */
static const struct
{
  const char *name, *parts;
} classes[] = {
  { "Generator",
    "<port name='stop' direction='input'/><port name='out' direction='output'/>"
    "<variable name='sent' type='integer'/>"
    "<state name='starting' id='starting'/><state name='running' id='running' color='#57e389'/>"
    "<state name='stopped' id='stopped'/>"
    "<rule to='running' port='out'/><rule to='stopped' port='stop'/>"
    "<transition from='starting' to='running' action='out.out = initial; sent = 1'/>"
    "<transition from='running' to='running' after='" DRAW "' action='out.out = initial + sent * increment; sent += 1'/>"
    "<transition to='stopped' on='input' port='stop'/>"
    DISTRIBUTION
    "<parameter name='initial' type='integer' value='0' help='The first value that it sends'/>"
    "<parameter name='increment' type='integer' value='1' help='What each value adds to the one before'/>" },

  { "Queue",
    "<port name='in' direction='input'/><port name='done' direction='input'/><port name='out' direction='output'/>"
    "<variable name='items' type='array'/>"
    "<state name='ready' id='ready'/><state name='offered' id='offered' color='#f8e45c'/>"
    "<state name='preparing' id='preparing' color='#57e389'/>"
    "<rule from='ready' to='preparing' port='in'/><rule to='offered' port='out'/><rule to='ready' port='done'/>"
    "<transition from='ready' to='preparing' on='input' port='in' action='items = append(items, value)'/>"
    "<transition from='preparing' to='offered' after='preparation' action='out.out = first(items)'/>"
    "<transition on='input' port='in' action='items = append(items, value)'/>"
    "<transition to='preparing' on='input' port='done' guard='len(items) &gt; 1' action='items = rest(items)'/>"
    "<transition to='ready' on='input' port='done' action='items = []'/>"
    "<parameter name='preparation' value='0.001' unit='s' help='How long it takes to offer its oldest item'/>" },

  { "CPU",
    "<port name='in' direction='input'/><port name='out' direction='output'/>"
    "<variable name='job' type='real'/>"
    "<state name='idle' id='idle'/><state name='busy' id='busy' color='#57e389'/>"
    "<rule to='busy' port='in'/><rule to='idle' port='out'/>"
    "<transition to='busy' on='input' port='in' action='job = value &lt; 0 ? ceil(value) : floor(value)'/>"
    "<transition from='busy' to='idle' after='" DRAW "' action='out.out = job'/>"
    DISTRIBUTION },

  { "Transducer",
    "<port name='arrived' direction='input'/><port name='solved' direction='input'/>"
    "<port name='throughput' direction='output'/><port name='cpuusage' direction='output'/>"
    "<variable name='n_open' type='integer'/><variable name='n_solved' type='integer'/>"
    "<variable name='load' type='real'/><variable name='changed' type='real'/>"
    "<transition on='input' port='arrived' action='load += n_open * (time - changed); changed = time; n_open += 1'/>"
    "<transition on='input' port='solved'"
    " action='load += n_open * (time - changed); changed = time; n_open -= 1; n_solved += 1'/>"
    "<transition after='frecuence' action='out.throughput = n_solved / (time / timeUnit);"
    " out.cpuusage = (load + n_open * (time - changed)) / time'/>"
    "<parameter name='frecuence' value='60' unit='s' help='The time between its reports'/>"
    "<parameter name='timeUnit' value='60' unit='s' help='What the throughput is counted by'/>" },
};

/* clang-format on */

OrrDocument *
orr_ma_class_load (const char *name)
{
  for (guint i = 0; i < G_N_ELEMENTS (classes); i++)
    if (g_ascii_strcasecmp (name, classes[i].name) == 0)
      {
        g_autoptr (GPtrArray) problems = orr_problems_new ();
        g_autofree char *folded = g_ascii_strdown (name, -1);
        g_autofree char *text = g_strdup_printf (
            "<orrery version='1'><model name='%s_type' definition='true'><cpp-class name='%s'/>%s</model></orrery>",
            folded, classes[i].name, classes[i].parts);

        return orr_xml_parse (orr_span (text), classes[i].name, "/", problems, NULL);
      }
  return NULL;
}

static char *
dup_transitions (const OrrNode *model)
{
  static const char *const properties[] = { "port", "after", "guard", "action" };
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < orr_node_count_children (model); i++)
    for (guint p = 0;
         orr_node_get_child (model, i)->type == &orr_transition_type && p < G_N_ELEMENTS (properties); p++)
      g_string_append_printf (text, "%s\n",
                              orr_node_get (orr_node_get_child (model, i), properties[p])->text);
  return g_string_free (text, FALSE);
}

gboolean
orr_ma_class_is_built_in (const OrrNode *model)
{
  const OrrNode *class = orr_node_find_child (model, &orr_cpp_class_type);
  g_autoptr (OrrDocument) library = class ? orr_ma_class_load (orr_node_get (class, "name")->text) : NULL;
  g_autofree char *own = dup_transitions (model);
  g_autofree char *original =
      library ? dup_transitions (orr_node_find_child (orr_document_get_root (library), &orr_model_type))
              : NULL;

  return g_strcmp0 (own, original) == 0;
}

const char *
orr_ma_class_get_key (const char *parameter)
{
  /* In a transition, "value" is what has arrived. */
  return g_str_equal (parameter, "constant") ? "value" : parameter;
}
