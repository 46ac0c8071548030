#include "project/orr-studio.h"

#include "base/orr-hash.h"
#include "project/orr-history.h"
#include "project/orr-measure.h"
#include "scene/orr-cell-picture.h"
#include "scene/orr-follow.h"
#include "scene/orr-stance.h"

/* Each label is an image in memory, so they grow no further with the picture. */
#define MAX_SCALE 24

static OrrShot
make_shot (const OrrExportOptions *options)
{
  double width = options->width > 0 ? options->width : 1280;
  double height = options->height > 0 ? options->height : 720;
  double scale =
      options->scale > 0 ? options->scale : CLAMP (floor (MIN (width / 640, height / 400)) / 2, 1, MAX_SCALE);

  return (OrrShot){ .camera = options->camera ? *options->camera : ORR_CAMERA_DEFAULT,
                    .width = width / scale,
                    .height = height / scale,
                    .scale = scale,
                    .smooth = TRUE,
                    .culling = options->culling,
                    .shown = options->shown,
                    .culling_view = options->culling_view };
}

OrrStudio *
orr_studio_new (OrrProject *project, const OrrExportOptions *options, GError **error)
{
  OrrOffscreen *offscreen = orr_offscreen_new (error);
  OrrStudio *self;

  if (!offscreen)
    return NULL;
  self = g_new (OrrStudio, 1);
  *self = (OrrStudio){ .project = project,
                       .options = options,
                       .overlay = orr_overlay_new (NULL),
                       .shot = make_shot (options),
                       .offscreen = offscreen,
                       .lookout = orr_lookout_new (),
                       .sight = orr_sight_new (),
                       .level = orr_tree_level_new () };
  if (!options->camera)
    orr_overlay_fit_camera (self->overlay, orr_project_get_stage (project), ORR_NONE, &self->shot.camera,
                            self->shot.width, self->shot.height);
  if (options->culling_camera)
    {
      self->culling_view = orr_camera_get_view (options->culling_camera, self->shot.width, self->shot.height);
      self->shot.culling_view = &self->culling_view;
    }
  return self;
}

void
orr_studio_free (OrrStudio *self)
{
  g_free (self->caption);
  orr_tree_level_free (self->level);
  orr_sight_free (self->sight);
  orr_lookout_free (self->lookout);
  orr_overlay_free (self->overlay);
  orr_offscreen_free (self->offscreen);
  g_free (self);
}

static OrrView
get_view (const OrrStudio *self)
{
  return orr_camera_get_view (&self->shot.camera, self->shot.width, self->shot.height);
}

static void
look_out (OrrStudio *self, const OrrFrame *frame)
{
  OrrView view = get_view (self);
  OrrFrustum frustum = orr_view_get_frustum (&view);

  orr_lookout_look (self->lookout, frame, &frustum, NULL);
  orr_lookout_trace (self->lookout);
  self->shot.findings.lookout = self->lookout;
}

static gboolean
take_readings (OrrStudio *self, GError **error)
{
  const OrrExportOptions *options = self->options;
  OrrFindings *findings = &self->shot.findings;
  guint32 actor = ORR_NONE;

  if ((options->measured &&
       !orr_project_measure (self->project, options->measured[0], options->measured[1], &self->gap, error)) ||
      (options->tree && *options->tree &&
       !orr_project_find_actor (self->project, options->tree, &actor, error)))
    return FALSE;
  if (options->tree)
    orr_tree_level_update (self->level, orr_project_get_frame (self->project), actor, options->tree_level,
                           NULL);
  findings->gap = options->measured ? &self->gap : NULL;
  findings->tree_level = self->level->n_levels > 0 ? self->level : NULL;
  g_free (self->caption);
  findings->caption = self->caption = findings->tree_level ? orr_tree_level_describe (self->level) : NULL;
  return TRUE;
}

gboolean
orr_studio_seek (OrrStudio *self, OrrPlayhead playhead, GError **error)
{
  OrrHistory *history = orr_project_get_history (self->project);
  const OrrNode *camera;
  gint64 start = g_get_monotonic_time ();
  const OrrFrame *frame;

  orr_project_set_playhead (self->project, playhead);
  if (history && self->options->limited)
    orr_history_advance (history);
  frame = orr_project_get_frame (self->project);
  camera = orr_document_lookup (orr_project_get_document (self->project), self->options->saved_camera);
  if (self->options->saved_camera && camera)
    self->shot.camera = orr_camera_from_frame (frame, camera);
  look_out (self, frame);
  self->shot.seek_ms = (double) (g_get_monotonic_time () - start) / 1000;
  return take_readings (self, error);
}

static guint64
hash_label (const OrrLabel *label, guint64 hash)
{
  const OrrVec numbers[] = { label->position, label->reach, { label->kind, label->color, label->actor } };

  hash = orr_hash_text (label->text, orr_hash_bytes (numbers, sizeof numbers, hash));
  return orr_hash_text (label->detail ? label->detail : "", hash);
}

static guint64
hash_sight (const OrrSight *sight, guint64 hash)
{
  for (guint i = 0; i < sight->batches->len; i++)
    hash =
        orr_hash_bytes (orr_sight_get_batch (sight, i)->data,
                        orr_sight_get_batch (sight, i)->len * sizeof (OrrInstance), orr_hash_mix (hash, i));
  for (guint i = 0; i < sight->labels->len; i++)
    hash = hash_label (sight->labels->pdata[i], hash);
  for (guint i = 0; i < sight->spaces->len; i++)
    {
      guint32 space = g_array_index (sight->spaces, guint32, i);
      OrrPose pose = orr_frame_get_pose (sight->frame, space);

      hash = orr_hash_bytes (&pose, sizeof pose,
                             orr_hash_mix (hash, orr_frame_hash_picture (sight->frame, space)));
    }
  return hash;
}

/* Sensors and what touches are drawn even where their models are not. */
static guint64
hash_findings (const OrrLookout *lookout, const OrrFrame *frame, guint64 hash)
{
  for (guint i = 0; i < lookout->sensors->len; i++)
    {
      const OrrSensing *sensing = &g_array_index (lookout->sensors, OrrSensing, i);
      OrrStance stance = orr_frame_get_stance (frame, sensing->actor);

      hash = orr_hash_bytes (&stance.pose, sizeof stance.pose,
                             orr_hash_mix (hash, (guint64) sensing->is_tripped));
      hash = orr_hash_bytes (&stance.body, sizeof stance.body, hash);
    }
  for (guint i = 0; i < lookout->encounters->len; i++)
    {
      const OrrEncounter *encounter = orr_lookout_get_encounter (lookout, i);

      hash =
          orr_hash_bytes (encounter->points, sizeof encounter->points, orr_hash_mix (hash, encounter->kind));
    }
  return hash;
}

guint64
orr_studio_hash (OrrStudio *self)
{
  const OrrFrame *frame = orr_project_get_frame (self->project);
  OrrView view = get_view (self);
  const OrrVec place[] = { view.eye, view.forward, view.up };

  /* These show what is out of sight too. */
  if (self->shot.shown || self->shot.culling_view || self->options->measured || self->options->tree)
    return orr_hash_mix ((guint64) frame->playhead.time, frame->playhead.row);
  orr_sight_look (self->sight, frame, &view, self->shot.culling);
  return hash_findings (self->lookout, frame,
                        hash_sight (self->sight, orr_hash_bytes (place, sizeof place, 0)));
}

gboolean
orr_studio_draw (OrrStudio *self, OrrRowsFunc func, gpointer data, const OrrJob *job, GError **error)
{
  return orr_offscreen_scan (self->offscreen, orr_project_get_frame (self->project), self->overlay,
                             &self->shot, func, data, job, &self->counts, error);
}
