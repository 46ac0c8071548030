#include "base/orr-losses.h"

#include <glib/gi18n-lib.h>

#define MAX_NAMED 3

typedef struct
{
  char *kind;
  GString *named;
  GHashTable *subjects;
} Loss;

struct _OrrLosses
{
  GArray *losses;
};

static void
clear_loss (gpointer data)
{
  Loss *loss = data;

  g_free (loss->kind);
  g_string_free (loss->named, TRUE);
  g_hash_table_unref (loss->subjects);
}

OrrLosses *
orr_losses_new (void)
{
  OrrLosses *self = g_new (OrrLosses, 1);

  self->losses = g_array_new (FALSE, FALSE, sizeof (Loss));
  g_array_set_clear_func (self->losses, clear_loss);
  return self;
}

void
orr_losses_free (OrrLosses *self)
{
  g_array_unref (self->losses);
  g_free (self);
}

static Loss *
ensure_loss (OrrLosses *self, const char *kind)
{
  Loss loss;

  for (guint i = 0; i < self->losses->len; i++)
    if (g_str_equal (g_array_index (self->losses, Loss, i).kind, kind))
      return &g_array_index (self->losses, Loss, i);
  loss = (Loss){ g_strdup (kind), g_string_new (NULL),
                 g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) };
  g_array_append_val (self->losses, loss);
  return &g_array_index (self->losses, Loss, self->losses->len - 1);
}

void
orr_losses_add (OrrLosses *self, const char *kind, const char *subject)
{
  Loss *loss = self ? ensure_loss (self, kind) : NULL;

  if (!loss || !subject || g_hash_table_contains (loss->subjects, subject))
    return;
  g_hash_table_add (loss->subjects, g_strdup (subject));
  if (g_hash_table_size (loss->subjects) <= MAX_NAMED)
    g_string_append_printf (loss->named, "%s%s", loss->named->len > 0 ? ", " : "", subject);
}

static char *
describe_loss (const Loss *loss)
{
  guint n_subjects = g_hash_table_size (loss->subjects);

  if (n_subjects == 0)
    return g_strdup (loss->kind);
  if (n_subjects <= MAX_NAMED)
    return g_strdup_printf ("%s: %s", loss->kind, loss->named->str);
  /* Translators: what was left out, the first things that it befell, and how many others. */
  return g_strdup_printf (_("%s: %s and %u more"), loss->kind, loss->named->str, n_subjects - MAX_NAMED);
}

GStrv
orr_losses_describe (const OrrLosses *self)
{
  GStrv lines = g_new0 (char *, self->losses->len + 1);

  for (guint i = 0; i < self->losses->len; i++)
    lines[i] = describe_loss (&g_array_index (self->losses, Loss, i));
  return lines;
}
