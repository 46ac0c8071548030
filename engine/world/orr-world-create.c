#include "world/orr-replica-private.h"
#include "world/orr-store-classes.h"
#include "world/orr-transfer.h"

#include <glib/gi18n-lib.h>

gboolean
orr_world_create (const OrrAddress *address, const OrrDocument *document, const char *name, OrrJob *job,
                  GError **error)
{
  return orr_world_create_furnished (address, document, name, NULL, NULL, job, error);
}

gboolean
orr_world_create_furnished (const OrrAddress *address, const OrrDocument *document, const char *name,
                            OrrFurnishFunc func, gpointer data, OrrJob *job, GError **error)
{
  g_autoptr (OrrStore) store = orr_store_create (address, job, error);
  g_autoptr (OrrFacts) facts = orr_facts_new ();
  OrrClient client = orr_client_make (name);
  gboolean ok;

  orr_rendition_describe (orr_document_get_root (document), facts);
  facts = orr_transfer_convert (document, facts);
  ok = store && orr_store_add_classes (store, orr_document_get_registry (document), error) &&
       orr_store_change_classes (store, NULL, document, error) &&
       (!func || func (store, facts, data, job, error)) && orr_store_beat (store, &client, 0, error) &&
       orr_store_submit (store, client.id, &(OrrSubmission){ 1, 0, _("Share"), facts }, error) &&
                         orr_store_publish (store, error);
  g_free (client.name);
  return ok;
}
