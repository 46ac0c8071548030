#include "sim/orr-inputs.h"

#include "base/orr-array.h"

static void
input_clear (gpointer data)
{
  g_free (((OrrInput *) data)->port);
  g_free (((OrrInput *) data)->value);
}

GArray *
orr_inputs_new (const GArray *others)
{
  GArray *inputs = orr_array_new (sizeof (OrrInput), input_clear);

  for (guint i = 0; others && i < others->len; i++)
    orr_inputs_add (inputs, &g_array_index (others, OrrInput, i));
  return inputs;
}

void
orr_inputs_add (GArray *inputs, const OrrInput *input)
{
  const OrrInput *all = (const OrrInput *) inputs->data;
  OrrInput copy = *input;
  guint index;

  copy.port = g_strdup (input->port);
  copy.value = g_strdup (input->value);
  ORR_PARTITION (index, inputs->len,
                 all[index].time < input->time ||
                     (all[index].time == input->time && all[index].after <= input->after));
  g_array_insert_val (inputs, index, copy);
}

gboolean
orr_inputs_equal (const GArray *a, const GArray *b)
{
  for (guint i = 0; i < a->len && a->len == b->len; i++)
    {
      const OrrInput *one = &g_array_index (a, OrrInput, i), *other = &g_array_index (b, OrrInput, i);

      if (one->time != other->time || one->after != other->after || one->entity != other->entity ||
          one->transition != other->transition || g_strcmp0 (one->port, other->port) != 0 ||
          g_strcmp0 (one->value, other->value) != 0)
        return FALSE;
    }
  return a->len == b->len;
}
