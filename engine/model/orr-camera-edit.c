#include "model/orr-camera-edit.h"

#include <glib/gi18n-lib.h>
#include <math.h>

static double
tidy (double number)
{
  return round (number * 1000) / 1000;
}

const OrrNode *
orr_edit_add_camera (OrrDocument *document, const double target[3], double heading, double pitch,
                     double distance)
{
  const OrrNode *root = orr_document_get_root (document);
  guint number = 1;
  const OrrNode *camera;

  orr_edit_begin (document, _("Add %s"), _(orr_camera_type.label));
  camera = orr_edit_insert (
      document, orr_edit_make_numbered (document, &orr_camera_type, root, _("view"), &number), root);
  orr_document_set (document, camera, "target",
                    (OrrDatum){ .vector = { tidy (target[0]), tidy (target[1]), tidy (target[2]) } });
  orr_document_set (document, camera, "heading", (OrrDatum){ .real = tidy (heading) });
  orr_document_set (document, camera, "pitch", (OrrDatum){ .real = tidy (pitch) });
  orr_document_set (document, camera, "distance", (OrrDatum){ .real = tidy (distance) });
  orr_document_commit (document);
  return camera;
}
