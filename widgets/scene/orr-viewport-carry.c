/* A component on its way from the library. It is in the document from the moment that it is over the view, in
 * an open step, so what is seen is what a drop leaves. */

#include "orr-viewport-carry.h"
#include "model/orr-snap.h"
#include "orr-preferences.h"
#include "orr-viewport-private.h"
#include "project/orr-project-edit.h"

#define REACH_PIXELS 26.0
#define LEAST_REACH 0.3
#define DROP_EASE 1.6 /* a drop is aimed less exactly than a move */

double
orr_viewport_get_reach (OrrViewport *self, OrrVec point)
{
  OrrView view = orr_viewport_get_view (self);

  return MAX (LEAST_REACH, REACH_PIXELS / orr_view_get_scale (&view, orr_view_project (&view, point).z));
}

static gboolean
pick_up (OrrViewport *self, const OrrStockItem *item)
{
  g_auto (OrrTreeEdit) edit = orr_project_start_tree_edit (orr_viewport_get_project (self));
  g_autofree char *step = orr_stock_item_name_step (item);

  if (self->drag != ORR_DRAG_NONE || orr_document_is_editing (edit.document))
    return FALSE;
  orr_document_begin (edit.document, step, ORR_ORIGIN_USER);
  if (!orr_stock_item_add (item, &edit, orr_document_get_root (edit.document), NULL, (OrrVec){ 0 }, NULL))
    {
      orr_document_cancel (edit.document);
      return FALSE;
    }
  self->joining.carried = ((const OrrNode *) edit.result->pdata[0])->id;
  self->drag = ORR_DRAG_CARRY;
  orr_document_begin (edit.document, step, ORR_ORIGIN_USER);
  return TRUE;
}

static OrrVec
find_footing (OrrViewport *self, double x, double y)
{
  OrrTreeEdit edit = orr_project_start_tree_edit (orr_viewport_get_project (self));
  OrrView view = orr_viewport_get_view (self);
  OrrVec point = orr_view_find_floor (&view, x, y);
  double step = orr_preferences_get ("snap").integer ? orr_preferences_get ("grid-step").real : 0.1;
  double height;

  point = (OrrVec){ round (point.x / step) * step, round (point.y / step) * step, point.z };
  height = edit.measure_terrain (point, edit.data);
  point.z = isnan (height) ? point.z : height;
  return point;
}

gboolean
orr_viewport_carry (OrrViewport *self, const OrrStockItem *item, double x, double y)
{
  OrrDocument *document = orr_session_get_document (self->session);
  OrrVec point;

  if (self->drag != ORR_DRAG_CARRY && !pick_up (self, item))
    return FALSE;
  point = find_footing (self, x, y);
  orr_document_rewind (document);
  orr_snap_drop (document, orr_document_lookup (document, self->joining.carried), point,
                 DROP_EASE * orr_viewport_get_reach (self, point));
  orr_viewport_refresh (self);
  return TRUE;
}

void
orr_viewport_end_carry (OrrViewport *self, gboolean keeps)
{
  OrrDocument *document = self->drag == ORR_DRAG_CARRY ? orr_session_get_document (self->session) : NULL;
  OrrId carried = self->joining.carried;

  if (!document)
    return;
  self->drag = ORR_DRAG_NONE;
  self->joining.carried = 0;

  /* Another project may have been opened meanwhile. */
  while (orr_document_is_editing (document))
    (keeps ? orr_document_commit : orr_document_cancel) (document);
  if (keeps)
    orr_session_select (self->session, orr_document_lookup (document, carried), ORR_NONE);
  orr_session_changed (self->session, ORR_CHANGED_PROPERTIES);
}
