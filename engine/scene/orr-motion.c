#include "scene/orr-motion.h"

#include "base/orr-number.h"
#include "model/orr-transform.h"

#include <glib/gi18n-lib.h>

/* A line or a plane that is foreshortened to less than this would magnify the pointer's motion too much. */
#define LEAST_SEEN 0.12
#define LEAST_LEVER 24 /* pixels from the pivot */
#define PIXELS_TO_DOUBLE 100
#define LEAST_FACTOR 0.01
#define GREATEST_FACTOR 1e6

static OrrQuat
get_orientation (const OrrMotion *self)
{
  return self->local ? self->pivot.rotation : ORR_QUAT_IDENTITY;
}

OrrVec
orr_motion_get_axis (const OrrMotion *self, guint axis)
{
  return orr_quat_apply (get_orientation (self), orr_axis_get_direction (axis));
}

static double
snap (double number, double step)
{
  return round (number / step) * step + 0.0;
}

/* The axes that a move is along. */
static OrrAxes
find_freedom (const OrrMotion *self)
{
  OrrVec sight = orr_view_get_sight (&self->view, self->grip);
  double facing[3];

  if (self->axes != ORR_AXES_ALL)
    return self->axes;
  for (guint axis = 0; axis < 3; axis++)
    facing[axis] = fabs (orr_vec_dot (orr_motion_get_axis (self, axis), sight));
  return facing[2] >= LEAST_SEEN ? ORR_AXES_XY : facing[1] >= facing[0] ? ORR_AXES_XZ : ORR_AXES_YZ;
}

/* How far the grip goes to stay under the pointer. FALSE if that is past the horizon. */
static gboolean
find_shift (const OrrMotion *self, OrrAxes axes, OrrVec travel, OrrVec *shift)
{
  const OrrView *view = &self->view;
  OrrVec pixel = orr_view_project (view, self->grip);
  OrrVec sight = orr_view_get_sight (view, self->grip);
  OrrVec axis = orr_motion_get_axis (self, orr_axes_get_normal (axes));
  gboolean is_line = orr_axes_count (axes) == 1;
  OrrVec normal = is_line ? orr_vec_normalize (orr_vec_madd (sight, axis, -orr_vec_dot (sight, axis))) : axis;
  OrrVec point;

  if (fabs (orr_vec_dot (normal, sight)) < LEAST_SEEN)
    {
      /* Seen on end, a line goes by the pointer's height. Seen on edge, a plane takes what it can of the
       * screen's. */
      if (is_line)
        {
          *shift = orr_vec_scale (axis, -travel.y / orr_view_get_scale (view, pixel.z));
          return TRUE;
        }
      normal = sight;
    }
  if (!orr_ray_hit_plane (orr_view_get_ray (view, pixel.x + travel.x, pixel.y + travel.y), self->grip, normal,
                          &point))
    return FALSE;
  *shift = orr_vec_sub (point, self->grip);
  return TRUE;
}

static void
update_move (OrrMotion *self, OrrVec travel, OrrSnapping snapping)
{
  double pixel = 1 / orr_view_get_scale (&self->view, fabs (orr_view_project (&self->view, self->grip).z));
  double step = snapping.on ? snapping.length : pow (10, floor (log10 (MAX (pixel, 1e-5))));
  OrrAxes axes = find_freedom (self);
  OrrVec shift;

  if (!find_shift (self, axes, travel, &shift))
    return;
  for (guint axis = 0; axis < 3; axis++)
    {
      /* The grid lies on the floor. Heights go by steps from where they were, so as to keep to a platform's
       * top. */
      double from =
          snapping.on && !self->local && axis < 2 ? orr_axis_get_part (axis, self->pivot.position) : 0;
      double along = orr_vec_dot (shift, orr_motion_get_axis (self, axis));

      self->amount[axis] = orr_axes_has (axes, axis) ? snap (from + along, step) - from : 0;
    }
}

static OrrVec
get_spindle (const OrrMotion *self)
{
  return self->axes == ORR_AXES_ALL ? orr_vec_scale (self->view.forward, -1)
                                    : orr_motion_get_axis (self, orr_axes_get_normal (self->axes));
}

/* From the pivot to where a pixel falls on the plane square to @spindle, to no particular scale. */
static OrrVec
find_spoke (const OrrMotion *self, OrrVec spindle, OrrVec pixel)
{
  OrrVec middle = orr_view_project (&self->view, self->pivot.position);
  OrrVec sight = orr_view_get_sight (&self->view, self->pivot.position);
  OrrVec offset =
      orr_vec_madd (orr_vec_scale (self->view.right, pixel.x - middle.x), self->view.up, middle.y - pixel.y);

  return orr_vec_madd (offset, sight, -orr_vec_dot (offset, spindle) / orr_vec_dot (sight, spindle));
}

static gboolean
is_on_edge (const OrrMotion *self)
{
  return fabs (orr_vec_dot (get_spindle (self), orr_view_get_sight (&self->view, self->pivot.position))) <
         2 * LEAST_SEEN;
}

OrrVec
orr_motion_locate_rim (const OrrMotion *self, double degrees)
{
  OrrVec spindle = get_spindle (self);
  OrrVec sight = orr_view_get_sight (&self->view, self->pivot.position);
  OrrVec spoke = is_on_edge (self) ? orr_vec_cross (spindle, orr_vec_cross (spindle, sight))
                                   : find_spoke (self, spindle, self->start);
  double radius = ORR_GIZMO_SIZE /
                  orr_view_get_scale (&self->view, orr_view_project (&self->view, self->pivot.position).z);

  spoke = orr_quat_apply (orr_quat_from_axis (spindle, degrees * ORR_DEGREE), orr_vec_normalize (spoke));
  return orr_view_project (&self->view, orr_vec_madd (self->pivot.position, spoke, radius));
}

static void
update_turn (OrrMotion *self, OrrVec travel, OrrSnapping snapping)
{
  OrrVec spindle = get_spindle (self);
  OrrVec sight = orr_view_get_sight (&self->view, self->pivot.position);

  if (is_on_edge (self))
    {
      /* A ring seen on edge rolls under the pointer. */
      OrrVec roll = orr_vec_normalize (orr_vec_cross (sight, spindle));

      self->turned =
          (orr_vec_dot (roll, self->view.right) * travel.x - orr_vec_dot (roll, self->view.up) * travel.y) /
          ORR_GIZMO_SIZE / ORR_DEGREE;
    }
  else
    {
      OrrVec from = find_spoke (self, spindle, self->start);
      OrrVec to = find_spoke (self, spindle, orr_vec_add (self->start, travel));
      double angle =
          atan2 (orr_vec_dot (orr_vec_cross (from, to), spindle), orr_vec_dot (from, to)) / ORR_DEGREE;

      self->turned += remainder (angle - self->turned, 360);
    }
  self->amount[0] = snap (self->turned, snapping.on ? snapping.angle : 0.1);
}

static void
update_scale (OrrMotion *self, OrrVec travel, OrrSnapping snapping)
{
  OrrVec lever = orr_vec_sub (self->start, orr_view_project (&self->view, self->pivot.position));
  double step = snapping.on ? 0.1 : LEAST_FACTOR;
  double factor;

  lever.z = 0;
  factor = orr_vec_length (lever) < LEAST_LEVER
               ? exp2 ((travel.x - travel.y) / PIXELS_TO_DOUBLE)
               : 1 + orr_vec_dot (travel, lever) / orr_vec_dot (lever, lever);
  factor = CLAMP (snap (factor, step), step, GREATEST_FACTOR);
  for (guint axis = 0; axis < 3; axis++)
    self->amount[axis] = orr_axes_has (self->axes, axis) ? factor : 1;
}

static gboolean
is_typed (const OrrMotion *self)
{
  return self->field > 0 || *self->typed[0];
}

static guint
count_fields (const OrrMotion *self)
{
  return self->tool == ORR_TOOL_ROTATE ? 1 : orr_axes_count (self->axes);
}

/* The field of an axis: they count only those that are free. */
static guint
find_field (const OrrMotion *self, guint axis)
{
  return orr_axes_count (self->axes & ((1u << axis) - 1));
}

static void
read_typed (OrrMotion *self)
{
  for (guint axis = 0; axis < 3; axis++)
    {
      /* One factor alone is for all axes. */
      gboolean is_shared =
          self->tool == ORR_TOOL_ROTATE || (self->tool == ORR_TOOL_SCALE && self->field == 0);
      double number = g_ascii_strtod (self->typed[is_shared ? 0 : find_field (self, axis)], NULL) + 0.0;

      if (self->tool != ORR_TOOL_ROTATE && !orr_axes_has (self->axes, axis))
        number = 0;
      self->amount[axis] = self->tool == ORR_TOOL_SCALE && number <= 0 ? 1 : number;
    }
}

void
orr_motion_update (OrrMotion *self, double x, double y, OrrSnapping snapping)
{
  OrrVec travel = { x - self->start.x, y - self->start.y, 0 };

  if (is_typed (self))
    read_typed (self);
  else if (self->tool == ORR_TOOL_ROTATE)
    update_turn (self, travel, snapping);
  else if (self->tool == ORR_TOOL_SCALE)
    update_scale (self, travel, snapping);
  else
    update_move (self, travel, snapping);
}

void
orr_motion_constrain (OrrMotion *self, OrrAxes axes)
{
  gboolean again = axes == self->axes;

  if (again || self->swapped)
    self->local = !self->local;
  self->axes = again && self->swapped ? ORR_AXES_ALL : axes;
  self->swapped = again && !self->swapped;
  self->field = MIN (self->field, count_fields (self) - 1);
  self->turned = 0;
}

static void
toggle_sign (char *text)
{
  gboolean negative = *text == '-';

  memmove (text + !negative, text + negative, strlen (text) + !negative);
  if (!negative)
    *text = '-';
}

gboolean
orr_motion_type (OrrMotion *self, gunichar key)
{
  char *text = self->typed[self->field];
  gsize length = strlen (text);

  if (key == '\t')
    self->field = MIN (self->field + 1, count_fields (self) - 1);
  else if (key == '\b' && length > 0)
    text[length - 1] = '\0';
  else if (key == '\b')
    self->field -= self->field > 0;
  else if (key == '-' && self->tool != ORR_TOOL_SCALE)
    toggle_sign (text);
  else if ((key < '0' || key > '9') && key != '.' && key != ',')
    return FALSE;
  else if (length + 2 < sizeof self->typed[0] && (key >= '0' || !strchr (text, '.')))
    g_strlcat (text, (char[]){ (char) (key == ',' ? '.' : key), '\0' }, sizeof self->typed[0]);
  return TRUE;
}

OrrVec
orr_motion_get_shift (const OrrMotion *self)
{
  return orr_quat_apply (get_orientation (self), orr_vec_load (self->amount));
}

void
orr_motion_apply (const OrrMotion *self, OrrDocument *document, const GPtrArray *models)
{
  OrrVec pivot = orr_vec_sub (self->pivot.position, self->drift);
  OrrQuat skew = self->skew.x != 0 || self->skew.y != 0 || self->skew.z != 0 ? self->skew : ORR_QUAT_IDENTITY;

  if (self->tool == ORR_TOOL_ROTATE)
    orr_transform_turn (
        document, models, pivot,
        orr_quat_from_axis (orr_quat_apply (skew, get_spindle (self)), self->amount[0] * ORR_DEGREE));
  else if (self->tool == ORR_TOOL_SCALE)
    orr_transform_scale (document, models,
                         (OrrPose){ pivot, orr_quat_multiply (skew, get_orientation (self)) },
                         orr_vec_load (self->amount));
  else
    orr_transform_move (document, models, orr_quat_apply (skew, orr_motion_get_shift (self)));
}

/* What is being typed is shown as it is, with a cursor. */
static void
append_amount (const OrrMotion *self, GString *text, guint field, double amount)
{
  if (is_typed (self) && field == self->field)
    g_string_append_printf (text, "%s|", self->typed[field]);
  else
    g_string_append (text, orr_number_format_rounded (snap (amount, 1e-6), 7).text);
}

char *
orr_motion_describe (const OrrMotion *self)
{
  OrrAxes axes = self->tool == ORR_TOOL_MOVE && !is_typed (self) ? find_freedom (self) : self->axes;
  gboolean is_whole = axes == ORR_AXES_ALL && self->tool != ORR_TOOL_MOVE && self->field == 0;
  GString *text = g_string_new (NULL);

  for (guint axis = 0; axis < (is_whole ? 1 : 3); axis++)
    {
      if (!orr_axes_has (axes, axis))
        continue;
      if (!is_whole)
        g_string_append_printf (text, "%s%s  ", text->len > 0 ? "    " : "", orr_axis_get_name (axis));
      g_string_append (text, self->tool == ORR_TOOL_SCALE ? "× " : "");
      append_amount (self, text, find_field (self, axis),
                     self->amount[self->tool == ORR_TOOL_ROTATE ? 0 : axis]);
      g_string_append (text, self->tool == ORR_TOOL_MOVE ? " m" : self->tool == ORR_TOOL_ROTATE ? "°" : "");
    }
  if (self->local && !is_whole)
    g_string_append_printf (text, "    %s", C_("axes", "local"));
  return g_string_free (text, FALSE);
}
