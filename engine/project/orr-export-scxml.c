#include "formats/scxml/orr-scxml.h"
#include "project/orr-charts-private.h"
#include "project/orr-export-private.h"

gboolean
orr_export_write_scxml (OrrExport *self, GError **error)
{
  const OrrDocument *document = orr_project_get_document (self->project);
  OrrScxmlRequest request = { document, orr_project_get_origin (self->project),
                              orr_document_get_root (document), ORR_NONE, self->options->losses };

  if (self->options->of)
    request.model = orr_charts_find_model (document, self->options->of, &request.entity, error);
  return request.model && orr_scxml_save (&request, self->path, self->job, error);
}
