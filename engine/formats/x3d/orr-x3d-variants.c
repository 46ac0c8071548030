#include "base/orr-array.h"
#include "formats/x3d/orr-x3d-private.h"

/* Of a label's fading. */
#define ALPHA_STEP 51

/* Goes through the dresses of a node, by reading its tracks of colour and of text side by side. */
typedef struct
{
  const OrrBakeNode *node;
  OrrBakeCursor cursors[2];
  OrrBakeKey coming[2]; /* at infinity after the last */
  guint32 values[2];
  double time;
  OrrX3dDress dress;
} Changes;

static void
read_ahead (Changes *self, guint i)
{
  if (!self->cursors[i].track || !orr_bake_cursor_next (&self->cursors[i], &self->coming[i]))
    self->coming[i].time = INFINITY;
}

static Changes
start_changes (const OrrBake *bake, const OrrBakeNode *node)
{
  Changes self = { node,
                   { { bake, node->tracks[ORR_BAKE_COLOR] }, { bake, node->tracks[ORR_BAKE_TEXT] } },
                   .values = { node->color, node->content },
                   .time = -1 };

  read_ahead (&self, 0);
  read_ahead (&self, 1);
  return self;
}

static OrrColor
coarsen_alpha (OrrColor color)
{
  return (color & ~0xffU) | ((color & 0xff) + ALPHA_STEP - 1) / ALPHA_STEP * ALPHA_STEP;
}

/* The first is at 0. */
static gboolean
next_change (Changes *self)
{
  gboolean is_first = self->time < 0;
  OrrX3dDress last = self->dress;

  do
    {
      self->time = is_first ? 0 : fmin (self->coming[0].time, self->coming[1].time);
      if (isinf (self->time))
        return FALSE;
      for (guint i = 0; i < 2; i++)
        for (; self->coming[i].time <= self->time; read_ahead (self, i))
          self->values[i] = self->coming[i].value.whole;
      self->dress = (OrrX3dDress){ self->node->kind == ORR_BAKE_LABEL ? coarsen_alpha (self->values[0])
                                                                      : self->values[0],
                                   self->values[1] };
    }
  while (!is_first && self->dress.color == last.color && self->dress.content == last.content);
  return TRUE;
}

typedef struct
{
  GArray *dresses;     /* OrrX3dDress */
  GHashTable *choices; /* the index there of each that has been met, or of the nearest to it */
  guint most;
} Wardrobe;

static guint
find_nearest (const GArray *dresses, OrrColor color)
{
  guint nearest = 0;
  int least = G_MAXINT;

  for (guint i = 0; i < dresses->len; i++)
    {
      OrrColor other = g_array_index (dresses, OrrX3dDress, i).color;
      int distance = 0;

      for (guint shift = 0; shift < 32; shift += 8)
        distance += abs ((int) (color >> shift & 0xff) - (int) (other >> shift & 0xff));
      if (distance < least)
        {
          least = distance;
          nearest = i;
        }
    }
  return nearest;
}

static guint
choose (Wardrobe *self, OrrX3dDress dress)
{
  guint64 key = (guint64) dress.color << 32 | dress.content;
  gpointer known;
  guint choice = self->dresses->len;

  if (g_hash_table_lookup_extended (self->choices, &key, NULL, &known))
    return GPOINTER_TO_UINT (known);
  if (choice < self->most)
    g_array_append_val (self->dresses, dress);
  else
    choice = find_nearest (self->dresses, dress.color);
  g_hash_table_insert (self->choices, g_memdup2 (&key, sizeof key), GUINT_TO_POINTER (choice));
  return choice;
}

static void
animate_variants (OrrX3d *self, const OrrBakeNode *node, Wardrobe *wardrobe, const char *target)
{
  orr_x3d_start_tag (self->out, "IntegerSequencer");
  orr_x3d_start_list (self->out, "key");
  for (Changes changes = start_changes (self->bake, node); next_change (&changes);)
    orr_x3d_add_key (self, changes.time, TRUE);
  orr_x3d_end_list (self->out);
  orr_x3d_start_list (self->out, "keyValue");
  for (Changes changes = start_changes (self->bake, node); next_change (&changes);)
    orr_x3d_add_integer (self->out, choose (wardrobe, changes.dress));
  orr_x3d_end_list (self->out);
  orr_x3d_end_driver (self, target, "whichChoice");
}

gboolean
orr_x3d_write_variants (OrrX3d *self, guint32 index, guint most, OrrX3dVariantFunc write, gconstpointer data)
{
  const OrrBakeNode *node = orr_bake_get_node (self->bake, index);
  g_autoptr (GArray) dresses = orr_array_new (sizeof (OrrX3dDress), NULL);
  g_autoptr (GHashTable) choices = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  g_autofree char *name = g_strdup_printf ("_variants%u", index);
  Wardrobe wardrobe = { dresses, choices, most };

  for (Changes changes = start_changes (self->bake, node); next_change (&changes);)
    choose (&wardrobe, changes.dress);
  if (dresses->len == 1)
    {
      write (self, g_array_index (dresses, OrrX3dDress, 0), data);
      return TRUE;
    }
  orr_x3d_start_tag (self->out, "Switch whichChoice=\"0\"");
  orr_x3d_write_text (self->out, "DEF", name);
  orr_x3d_end_open (self->out);
  for (guint i = 0; i < dresses->len && !orr_x3d_writer_has_stopped (self->out); i++)
    write (self, g_array_index (dresses, OrrX3dDress, i), data);
  orr_x3d_close_tag (self->out, "Switch");
  animate_variants (self, node, &wardrobe, name);
  return g_hash_table_size (choices) == dresses->len;
}
