#include "project/orr-project-bundle.h"

#include "base/orr-fingerprint.h"
#include "base/orr-path.h"
#include "formats/bundle/orr-bundle.h"
#include "model/orr-xml.h"
#include "project/orr-project-private.h"

/* Messages call it by the bundle's name, since nobody knows it by the other. */
static OrrDocument *
read_document (const char *path, const OrrUnpacked *unpacked, GPtrArray *problems, GError **error)
{
  g_autofree char *folder = orr_path_dup_folder (unpacked->document);
  g_autofree char *text = NULL;
  gsize size;

  return g_file_get_contents (unpacked->document, &text, &size, error)
             ? orr_xml_parse ((OrrSpan){ text, text + size }, path, folder, problems, error)
             : NULL;
}

OrrProject *
orr_project_open_bundle (const char *path, OrrJob *job, GError **error)
{
  guint64 fingerprint = orr_fingerprint_file (path);
  g_autoptr (GPtrArray) problems = orr_problems_new ();
  g_auto (OrrUnpacked) unpacked = { 0 };
  OrrDocument *document;
  OrrProject *self;

  if (!orr_bundle_unpack (path, fingerprint, &unpacked, job, error) ||
      !(document = read_document (path, &unpacked, problems, error)))
    return NULL;
  orr_project_add_settings (document);
  self = orr_project_wrap (document, ORR_HOME_FILE, path);
  self->head.fingerprint = fingerprint;
  self->recording = unpacked.recording ? orr_path_resolve ("/", unpacked.recording) : NULL;
  self->is_recording = self->recording != NULL;
  orr_problems_append (self->read_problems, problems);
  return self;
}

void
orr_project_restore_bundle (const OrrProject *self)
{
  g_auto (OrrUnpacked) unpacked = { 0 };

  if (orr_project_is_bundle (self))
    orr_bundle_unpack (self->head.origin, orr_fingerprint_file (self->head.origin), &unpacked, NULL, NULL);
}

gboolean
orr_project_is_bundle (const OrrProject *self)
{
  return self->head.home == ORR_HOME_FILE && orr_bundle_sniff (self->head.origin);
}

OrrPackingList
orr_project_get_packing_list (const OrrProject *self)
{
  return (OrrPackingList){ self->document, self->head.origin, self->replay->model,
                           self->is_recording ? self->recording : NULL };
}
