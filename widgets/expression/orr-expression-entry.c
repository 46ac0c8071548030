#include "orr-expression-entry.h"

struct _OrrExpressionEntry
{
  GtkEntry parent_instance;
  OrrId node;
};

G_DEFINE_FINAL_TYPE (OrrExpressionEntry, orr_expression_entry, GTK_TYPE_ENTRY)

static void
orr_expression_entry_class_init (OrrExpressionEntryClass *class)
{
}

static void
orr_expression_entry_init (OrrExpressionEntry *self)
{
}

GtkWidget *
orr_expression_entry_new (OrrSession *session)
{
  return g_object_new (ORR_TYPE_EXPRESSION_ENTRY, NULL);
}

void
orr_expression_entry_set_target (OrrExpressionEntry *self, const OrrNode *node, const char *property)
{
  self->node = node ? node->id : 0;
}

gboolean
orr_expression_entry_is_completing (OrrExpressionEntry *self)
{
  return FALSE;
}
