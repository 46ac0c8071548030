#include "sim/orr-sim-private.h"

#include "base/orr-array.h"
#include "base/orr-hash.h"
#include "model/orr-describe.h"
#include "model/orr-transition-label.h"

#include <glib/gi18n-lib.h>

#define MAX_TITLE 48 /* characters */
#define MAX_NAMED 6  /* transitions of a cycle in its message */

void
orr_sim_clear_ending (OrrSim *self)
{
  g_free (self->ending.message);
  g_clear_pointer (&self->ending.culprits, g_array_unref);
  self->ending = (OrrEnding){ ORR_ENDING_NONE };
}

void
orr_sim_end (OrrSim *self, OrrEndingKind kind, char *message, GArray *culprits)
{
  if (self->ending.kind != ORR_ENDING_NONE)
    {
      g_free (message);
      g_clear_pointer (&culprits, g_array_unref);
      return;
    }
  self->ending = (OrrEnding){ kind, self->now, message, culprits };
  if (kind == ORR_ENDING_FAULT)
    orr_kernel_halt (self->kernel);
  else
    orr_kernel_pause (self->kernel);
}

/* A transition that stays has no pair of states to go by, so its label stands in. */
static char *
dup_title (const OrrSim *self, const OrrNode *node)
{
  gboolean stays = node->type == &orr_transition_type && !orr_node_get (node, "to")->id;
  g_autofree char *label = stays ? orr_transition_label_format (self->document, node) : NULL;

  if (!label || !*label)
    return orr_describe_title (self->document, node);
  return g_utf8_strlen (label, -1) <= MAX_TITLE
             ? g_steal_pointer (&label)
             : g_strdup_printf ("%.*s…", (int) (g_utf8_offset_to_pointer (label, MAX_TITLE) - label), label);
}

void
orr_sim_fail (OrrSim *self, const OrrEsm *esm, const OrrNode *node, const char *format, ...)
{
  OrrCulprit culprit = { orr_esm_get_entity (self, esm), node ? node->id : esm->program->body->id };
  g_autofree char *path = orr_sim_dup_path (self, culprit.entity);
  g_autofree char *title = node ? dup_title (self, node) : NULL;
  g_autofree char *kind =
      node ? g_utf8_strdown (node->type == &orr_state_type ? _("State") : _(node->type->label), -1) : NULL;
  g_autofree char *cause = NULL;
  OrrDigits time = orr_time_format (self->now);
  va_list args;

  va_start (args, format);
  cause = g_strdup_vprintf (format, args);
  va_end (args);
  /* A delay such as 1 / 2 ^ n overflows long before the kernel loses patience. */
  if (orr_kernel_has_stalled (self->kernel))
    {
      g_autofree char *symptom = cause;

      cause = g_strdup_printf (_("time stops passing, after ever shorter delays (a Zeno run). %s"), symptom);
    }
  orr_sim_end (self, ORR_ENDING_FAULT,
               node ? g_strdup_printf (_("“%s”, %s “%s”, at %s: %s"), path, kind, title, time.text, cause)
                    : g_strdup_printf (_("“%s”, at %s: %s"), path, time.text, cause),
                                       g_array_append_val (orr_array_new (sizeof culprit, NULL), culprit));
}

gboolean
orr_sim_report (OrrSim *self, const OrrEsm *esm, const OrrNode *node)
{
  g_autofree char *cause = g_steal_pointer (&self->cause);

  orr_sim_fail (self, esm, node, "%s", cause);
  return FALSE;
}

void
orr_sim_note_trail (OrrSim *self, const OrrEsm *esm, const OrrArc *arc)
{
  OrrCulprit culprit = { orr_esm_get_entity (self, esm), arc->node->id };
  guint64 key = orr_hash_mix (culprit.entity, culprit.node);

  if (orr_id_map_lookup (&self->trodden, key) != ORR_NONE)
    return;
  orr_id_map_insert (&self->trodden, key, self->trail->len);
  g_array_append_val (self->trail, culprit);
}

/* The transitions that the models of the kernel's cycle took, and those on channels, whose partners the
 * kernel does not see. */
static GArray *
list_cycle (OrrSim *self)
{
  const GArray *models = orr_kernel_get_cycle (self->kernel);
  GArray *culprits = orr_array_new (sizeof (OrrCulprit), NULL);
  g_autoptr (GHashTable) silent = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) members = g_hash_table_new (NULL, NULL);

  for (guint i = 0; models && i < models->len; i++)
    {
      g_hash_table_add (members, GUINT_TO_POINTER (g_array_index (models, guint32, i)));
      g_hash_table_add (silent, GUINT_TO_POINTER (g_array_index (models, guint32, i)));
    }
  for (guint i = 0; i < self->trail->len; i++)
    {
      const OrrCulprit *culprit = &g_array_index (self->trail, OrrCulprit, i);

      if (g_hash_table_contains (members, GUINT_TO_POINTER (culprit->entity)) || self->is_entangled ||
          self->esms[culprit->entity].program->n_offers > 0)
        g_array_append_vals (culprits, culprit, 1);
      g_hash_table_remove (silent, GUINT_TO_POINTER (culprit->entity));
    }
  for (guint i = 0; models && i < models->len; i++)
    {
      guint32 entity = g_array_index (models, guint32, i);

      if (g_hash_table_contains (silent, GUINT_TO_POINTER (entity)))
        g_array_append_vals (culprits, &(OrrCulprit){ entity, self->esms[entity].program->body->id }, 1);
    }
  return culprits;
}

void
orr_sim_end_loop (OrrSim *self, OrrKernelStatus status)
{
  GArray *culprits = list_cycle (self);
  GString *message = g_string_new (NULL);

  g_string_printf (
      message, status == ORR_KERNEL_FLOOD
      ? _("too many messages are sent in one step at %s, as in a zero-time loop that multiplies them: ")
      : status == ORR_KERNEL_ZENO
      ? _("time stops passing at %s, after ever shorter delays (a Zeno run): ")
      : _("time stops passing at %s, in a zero-time loop: "), orr_time_format (self->now).text);
  for (guint i = 0; i < MIN (culprits->len, MAX_NAMED); i++)
    {
      const OrrCulprit *culprit = &g_array_index (culprits, OrrCulprit, i);
      const OrrNode *node = orr_document_lookup (self->document, culprit->node);
      g_autofree char *path = orr_sim_dup_path (self, culprit->entity);
      g_autofree char *title = node->type == &orr_transition_type ? dup_title (self, node) : NULL;

      g_string_append_printf (message, "%s“%s”", i > 0 ? ", " : "", path);
      if (title)
        g_string_append_printf (message, " (%s)", title);
    }
  if (culprits->len > MAX_NAMED)
    g_string_append_printf (message, _(", and %u more"), culprits->len - MAX_NAMED);
  orr_sim_end (self, ORR_ENDING_LOOP, g_string_free (message, FALSE), culprits);
}
