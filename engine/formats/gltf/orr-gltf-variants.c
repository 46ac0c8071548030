#include "base/orr-array.h"
#include "formats/gltf/orr-gltf-writer.h"

#include <glib/gi18n-lib.h>

/* A shape with more colours than this that differ in alpha is taken to be fading, which needs few steps. */
#define MAX_FADING_COLORS 8
#define FADING_MASK 0xffffffc0u

/* How a node looks from some time on. */
typedef struct
{
  double time;
  OrrColor color;
  gboolean is_visible;
} Spell;

/* Past the last, it is one that never comes. */
static OrrBakeKey
read_key (OrrBakeCursor *cursor)
{
  OrrBakeKey key;

  return cursor->track && orr_bake_cursor_next (cursor, &key) ? key : (OrrBakeKey){ INFINITY };
}

static GArray *
list_spells (const OrrBake *bake, const OrrBakeNode *node)
{
  OrrBakeCursor colors = { bake, node->tracks[ORR_BAKE_COLOR] };
  OrrBakeCursor showings = { bake, node->tracks[ORR_BAKE_VISIBLE] };
  OrrBakeKey color = read_key (&colors), showing = read_key (&showings);
  GArray *spells = g_array_new (FALSE, FALSE, sizeof (Spell));
  Spell spell = { 0, node->color, node->visible };

  while (spell.time < INFINITY)
    {
      for (; color.time <= spell.time; color = read_key (&colors))
        spell.color = color.value.whole;
      for (; showing.time <= spell.time; showing = read_key (&showings))
        spell.is_visible = showing.value.whole != 0;
      g_array_append_val (spells, spell);
      spell.time = MIN (color.time, showing.time);
    }
  return spells;
}

static guint
count_colors (const GArray *spells, OrrColor mask)
{
  g_autoptr (GHashTable) colors = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < spells->len; i++)
    g_hash_table_add (colors, GUINT_TO_POINTER (g_array_index (spells, Spell, i).color & mask));
  return g_hash_table_size (colors);
}

/* The bits of a colour that tell one variant from another. */
static OrrColor
choose_mask (const OrrGltfWriter *self, const OrrBakeNode *node, const GArray *spells)
{
  guint n_colors = node->tracks[ORR_BAKE_COLOR] ? count_colors (spells, G_MAXUINT32) : 1;
  OrrColor mask = FADING_MASK;

  if (n_colors <= MIN (MAX_FADING_COLORS, self->max_variants))
    return G_MAXUINT32;
  for (guint shift = 1; shift < 8 && count_colors (spells, mask) > self->max_variants; shift++)
    mask = FADING_MASK & ((0xffu << shift & 0xff) * 0x01010100u | 0xff);
  if (count_colors (spells, mask) < n_colors)
    orr_losses_add (self->losses,
                    _("Colours that fade, or that take very many shades, change in coarser steps"),
                       orr_bake_get_node (self->bake, node->parent)->name);
  return mask;
}

static void
clear_variant (gpointer variant)
{
  g_array_unref (((OrrGltfVariant *) variant)->switches);
}

static guint32
find_variant (GArray *variants, OrrColor color, OrrColor mask)
{
  OrrGltfVariant added = { color };

  for (guint i = 0; i < variants->len; i++)
    if (((g_array_index (variants, OrrGltfVariant, i).color ^ color) & mask) == 0)
      return i;
  added.switches = g_array_new (FALSE, FALSE, sizeof (double));
  return g_array_append_val (variants, added)->len - 1;
}

static void
switch_variant (GArray *variants, guint32 index, double time)
{
  if (index != ORR_NONE && time > 0)
    g_array_append_val (g_array_index (variants, OrrGltfVariant, index).switches, time);
  else if (index != ORR_NONE)
    g_array_index (variants, OrrGltfVariant, index).is_shown = TRUE;
}

GArray *
orr_gltf_list_variants (const OrrGltfWriter *self, const OrrBakeNode *node)
{
  g_autoptr (GArray) spells = list_spells (self->bake, node);
  OrrColor mask = choose_mask (self, node, spells);
  GArray *variants = orr_array_new (sizeof (OrrGltfVariant), clear_variant);
  guint32 shown = ORR_NONE;

  find_variant (variants, node->color, mask);
  for (guint i = 0; i < spells->len; i++)
    {
      const Spell *spell = &g_array_index (spells, Spell, i);
      guint32 next = spell->is_visible ? find_variant (variants, spell->color, mask) : ORR_NONE;

      if (next == shown)
        continue;
      switch_variant (variants, shown, spell->time);
      switch_variant (variants, next, spell->time);
      shown = next;
    }
  return variants;
}
