#include "base/orr-array.h"
#include "base/orr-error.h"
#include "formats/bake/orr-bake-private.h"
#include "formats/bake/orr-bake-store.h"
#include "scene/orr-follow.h"
#include "scene/orr-frame-private.h"

#include <glib/gi18n-lib.h>

#define USUAL_TOLERANCE 1e-3

/* The work that looking at events may take for each beat, and for how many beats it may be saved up. It keeps
 * the time of an export in proportion to its duration, however dense the events are. */
#define BEAT_ALLOWANCE 20000
#define SAVED_BEATS 100

/* A saved camera, which may follow a model. */
typedef struct
{
  const OrrNode *node;
  OrrBakePen pen;
} Operator;

typedef struct
{
  OrrBaker baker;
  OrrPlayhead playhead; /* of the last look */
  GArray *cables;       /* OrrBakeOutfit */
  GArray *operators;
  double allowance;
} Session;

double
orr_bake_get_seconds (const OrrBake *self, OrrTime time)
{
  return self->speed > 0
             ? (double) (time - self->from) / ORR_SECOND / self->speed
             : orr_clock_get_seconds (self->clock, time) - orr_clock_get_seconds (self->clock, self->from);
}

static OrrTime
interpolate_time (const OrrBake *self, OrrTime from, OrrTime to, double seconds)
{
  double start = orr_bake_get_seconds (self, from), end = orr_bake_get_seconds (self, to);

  return end > start ? from + llround ((double) (to - from) * (seconds - start) / (end - start)) : to;
}

/* The inverse. A clock's own stops at the ends of its trace. */
static OrrTime
find_time (const OrrBake *self, const OrrTrace *trace, double seconds)
{
  OrrTime start = CLAMP (trace->start, self->from, self->until);
  OrrTime end = CLAMP (trace->end, self->from, self->until);

  if (seconds >= self->duration)
    return self->until;
  if (self->speed > 0)
    return interpolate_time (self, self->from, self->until, seconds);
  if (seconds < orr_bake_get_seconds (self, start))
    return interpolate_time (self, self->from, start, seconds);
  if (seconds >= orr_bake_get_seconds (self, end))
    return interpolate_time (self, end, self->until, seconds);
  return orr_clock_get_time (self->clock, seconds + orr_clock_get_seconds (self->clock, self->from));
}

static OrrPose
place_camera (const OrrBake *bake, const OrrCamera *camera)
{
  return (OrrPose){ orr_vec_sub (orr_camera_get_view (camera, 1, 1).eye, bake->origin),
                    orr_quat_from_degrees ((OrrVec){ 90 - camera->pitch, 0, camera->heading }) };
}

/* @node is NULL for one that is not saved. */
static void
add_camera (Session *self, const OrrNode *node, OrrCamera camera)
{
  OrrBake *bake = self->baker.bake;
  OrrBakeNode baked = orr_bake_node_make (ORR_BAKE_CAMERA, ORR_NONE, ORR_NONE, place_camera (bake, &camera));
  Operator added = { node };

  baked.name = orr_baker_keep_text (&self->baker, node ? orr_node_get (node, "name")->text : _("Camera"));
  baked.content = g_array_append_val (bake->cameras, camera)->len - 1;
  orr_bake_pen_start (&added.pen, bake, &baked, 0);
  g_array_append_val (self->operators, added);
}

static void
add_cameras (Session *self)
{
  const OrrBaker *baker = &self->baker;
  const OrrNode *root = orr_document_get_root (baker->stage->in.document);
  const OrrNode *first = orr_document_lookup (baker->stage->in.document, baker->options->saved_camera);

  if (first)
    add_camera (self, first, orr_camera_from_frame (baker->frame, first));
  else if (baker->options->camera)
    add_camera (self, NULL, *baker->options->camera);
  for (const OrrNode *node = root; node; node = orr_node_walk (node, root))
    if (node->type == &orr_camera_type && node != first)
      add_camera (self, node, orr_camera_from_frame (baker->frame, node));
}

static void
look_at_camera (const OrrBaker *baker, Operator *saved)
{
  OrrCamera camera = orr_camera_from_frame (baker->frame, saved->node);
  OrrPose pose = place_camera (baker->bake, &camera);
  double tolerance = baker->bake->tolerance;

  orr_bake_pen_move (&saved->pen, ORR_BAKE_TRANSLATION, baker->since, baker->now,
                     (OrrBakeValue){ .vec = pose.position }, tolerance);
  orr_bake_pen_move (&saved->pen, ORR_BAKE_ROTATION, baker->since, baker->now,
                     (OrrBakeValue){ .quat = pose.rotation }, tolerance / MAX (camera.distance, tolerance));
}

static void
look (Session *self, OrrPlayhead playhead)
{
  OrrBaker *baker = &self->baker;

  if (baker->look > 0 && playhead.time == self->playhead.time && playhead.row == self->playhead.row)
    return;
  if (baker->look > 0 && playhead.time > self->playhead.time)
    orr_baker_follow_models (baker, self->playhead, playhead);
  self->playhead = playhead;
  baker->look++;
  baker->since = baker->now;
  baker->now = MAX (baker->now, orr_bake_get_seconds (baker->bake, playhead.time));
  baker->work = 10 + self->cables->len;
  orr_frame_seek (baker->frame, playhead);
  orr_baker_look_at_models (baker);
  for (guint32 i = 0; i < self->cables->len; i++)
    orr_baker_dress_cable (baker, &g_array_index (self->cables, OrrBakeOutfit, i), i);
  for (guint i = 0; i < self->operators->len; i++)
    if (g_array_index (self->operators, Operator, i).node)
      look_at_camera (baker, &g_array_index (self->operators, Operator, i));
}

/* Looks just before and just after each instant up to @time, so that what an event changes is a clean step.
 */
static void
play_beat (Session *self, OrrTime time)
{
  const OrrTrace *trace = self->baker.stage->in.trace;
  OrrPlayhead end = orr_trace_locate_time (trace, time);

  self->allowance = MIN (self->allowance + BEAT_ALLOWANCE, BEAT_ALLOWANCE * SAVED_BEATS);
  while (self->playhead.row < end.row)
    {
      OrrTime instant = orr_trace_get_time (trace, self->playhead.row);

      if (self->allowance <= 0 && instant < orr_trace_get_time (trace, end.row - 1))
        {
          orr_losses_add (
              self->baker.options->losses,
              _("Where events are very dense, those within a thirtieth of a second of playing are "
                            "shown together; a lower speed keeps more"),
                 NULL);
          instant = orr_trace_get_time (trace, end.row - 1);
        }
      look (self,
            (OrrPlayhead){ instant, MAX (orr_trace_count_rows (trace, instant - 1), self->playhead.row) });
      look (self, orr_trace_locate_time (trace, instant));
      self->allowance -= (double) self->baker.work;
    }
  look (self, end);
}

static gboolean
check_progress (const OrrBake *self, OrrJob *job, GError **error)
{
  if (self->n_nodes > ORR_BAKE_MAX_NODES)
    return orr_fail (
        error, ORR_ERROR_LIMIT, NULL, 0,
        _("the scene would have more than %u nodes; hide some models or export a shorter range"),
           ORR_BAKE_MAX_NODES);
  return orr_job_check (job, error) && orr_bake_check (self, error);
}

static gboolean
play (Session *self, OrrJob *job, GError **error)
{
  const OrrBake *bake = self->baker.bake;
  const OrrTrace *trace = self->baker.stage->in.trace;
  OrrPlayhead from = self->baker.options->from;

  /* An animation has no room for the steps within its first instant. */
  orr_frame_seek (self->baker.frame, bake->duration > 0 ? orr_trace_locate_time (trace, from.time) : from);
  add_cameras (self);
  look (self, self->baker.frame->playhead);
  for (guint64 beat = 1; check_progress (bake, job, error); beat++)
    {
      double seconds = (double) beat / ORR_BAKE_BEATS;

      if (self->playhead.time >= bake->until)
        return TRUE;
      play_beat (self, CLAMP (find_time (bake, trace, seconds), self->playhead.time, bake->until));
      orr_job_set_progress (job, ORR_BAKE_PROGRESS * MIN (seconds / bake->duration, 1));
    }
  return FALSE;
}

static void
finish_operator (gpointer saved)
{
  orr_bake_pen_finish (&((Operator *) saved)->pen);
}

static gboolean
record (OrrBake *bake, const OrrStage *stage, const OrrBakeOptions *options, OrrJob *job, GError **error)
{
  g_autoptr (OrrFrame) frame = orr_frame_new (stage);
  Session session = {
    .baker = { bake, options, stage, frame },
    .cables = orr_array_new (sizeof (OrrBakeOutfit), (GDestroyNotify) orr_bake_outfit_finish),
    .operators = orr_array_new (sizeof (Operator), finish_operator),
    .allowance = BEAT_ALLOWANCE * SAVED_BEATS,
  };
  OrrBakeOutfit bare = orr_bake_outfit_make (ORR_NONE);
  gboolean is_whole;

  while (session.cables->len < orr_stage_count_cables (stage))
    g_array_append_val (session.cables, bare);
  orr_id_map_init (&session.baker.meshes);
  orr_id_map_init (&session.baker.texts);
  orr_baker_open_cast (&session.baker);
  is_whole = play (&session, job, error);
  orr_baker_close_cast (&session.baker);
  orr_id_map_clear (&session.baker.meshes);
  orr_id_map_clear (&session.baker.texts);
  g_array_unref (session.cables);
  g_array_unref (session.operators);
  return is_whole && orr_bake_check (bake, error);
}

static void
link_nodes (OrrBake *self)
{
  for (guint32 i = self->n_nodes; i-- > 0;)
    {
      OrrBakeNode *node = orr_bake_get_node (self, i);
      guint32 *first =
          node->parent != ORR_NONE ? &orr_bake_get_node (self, node->parent)->first_child : &self->first_root;

      node->next = *first;
      *first = i;
    }
}

/* Viewers count in floats, which have seven digits. */
static void
fit_to_scene (OrrBake *self, const OrrStage *stage, const OrrBakeOptions *options)
{
  g_autoptr (GArray) corners = orr_stage_list_corners (stage, ORR_NONE);
  OrrBox box = ORR_BOX_EMPTY;
  OrrVec middle;
  double extent;

  for (guint i = 0; i < corners->len; i++)
    orr_box_add_point (&box, g_array_index (corners, OrrVec, i));
  extent = orr_box_is_bounded (box) ? orr_vec_length (orr_box_get_size (box)) : 0;
  self->tolerance = options->tolerance > 0 ? options->tolerance
                    : extent > 0           ? CLAMP (USUAL_TOLERANCE, pow (10, floor (log10 (extent)) - 6),
                                                    pow (10, floor (log10 (extent)) - 2))
                                           : USUAL_TOLERANCE;
  middle = orr_box_get_center (box);
  if (extent > 0 && orr_vec_length (middle) > MAX (1e6 * MAX (self->tolerance, USUAL_TOLERANCE), 2 * extent))
    {
      g_autofree char *place = NULL;

      self->origin = (OrrVec){ round (middle.x), round (middle.y), round (middle.z) };
      place = g_strdup_printf ("%.0f %.0f %.0f", self->origin.x, self->origin.y, self->origin.z);
      orr_losses_add (
          options->losses,
          _("The scene is too far out for viewers to draw, so its origin is moved to this point"), place);
    }
}

OrrBake *
orr_bake_new (const OrrStage *stage, const OrrBakeOptions *options, OrrJob *job, GError **error)
{
  g_autoptr (OrrBake) self = g_new (OrrBake, 1);

  *self = (OrrBake){
    .first_root = ORR_NONE,
    .meshes = orr_array_new (sizeof (OrrBakeMesh), (GDestroyNotify) orr_bake_mesh_clear),
    .texts = orr_array_new (sizeof (OrrBakeText), NULL),
    .cameras = orr_array_new (sizeof (OrrCamera), NULL),
    .theme = stage->in.theme,
    .from = options->from.time,
    .until = MAX (options->until, options->from.time),
    .clock = stage->in.clock,
    .speed = options->speed,
    .strings = g_string_chunk_new (4096),
    .pool = orr_bake_pool_new (),
    .store = orr_bake_store_new (),
  };

  /* A log of one instant has no pace. */
  if (self->speed <= 0 && !stage->in.trace->run && stage->in.trace->end <= stage->in.trace->start)
    self->speed = 1;
  self->duration = orr_bake_get_seconds (self, self->until);
  if (!(self->duration <= ORR_BAKE_MAX_HOURS * 3600))
    {
      orr_fail (
          error, ORR_ERROR_LIMIT, NULL, 0,
          _("the animation would play for more than %d hours; raise the speed or export a shorter range"),
             ORR_BAKE_MAX_HOURS);
      return NULL;
    }
  fit_to_scene (self, stage, options);
  if (!record (self, stage, options, job, error))
    return NULL;
  link_nodes (self);
  orr_losses_add (
      options->losses,
      _("Shadows, the floor’s grid, rounded edges and the outlines of sensors and contacts are left out"),
         NULL);
  return g_steal_pointer (&self);
}

void
orr_bake_free (OrrBake *self)
{
  g_clear_pointer (&self->pages, g_array_unref);
  g_array_unref (self->meshes);
  g_array_unref (self->texts);
  g_array_unref (self->cameras);
  g_string_chunk_free (self->strings);
  orr_bake_pool_free (self->pool);
  orr_bake_store_free (self->store);
  g_free (self);
}

gboolean
orr_bake_check (const OrrBake *self, GError **error)
{
  return orr_bake_store_check (self->store, error);
}
