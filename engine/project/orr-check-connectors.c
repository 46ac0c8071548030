#include "project/orr-check-connectors.h"

#include "model/orr-connectors.h"

#include <glib/gi18n-lib.h>

void
orr_check_connectors (OrrCheck *self, const OrrNode *node)
{
  g_autoptr (GArray) connectors =
      node->type == &orr_model_type && orr_component_get_body (self->document, node)->children
          ? orr_connectors_list_own (self->document, node)
          : NULL;

  for (guint i = 0; connectors && i < connectors->len; i++)
    {
      const OrrConnector *connector = &g_array_index (connectors, OrrConnector, i);
      OrrEnd end = orr_connector_get_end (connector);

      if (orr_connector_is_loose (self->document, connector))
        orr_check_report (self, ORR_SEVERITY_WARNING, node, NULL,
                          end.is_input
                          ? _("its input “%s” is not connected, so nothing reaches it")
                          : _("its output “%s” is not connected, so nothing leaves by it"), end.port);
    }
}
