#pragma once

#include "orr-canvas.h"
#include "orr-pen.h"
#include "orr-viewport.h"
#include "render/orr-governor.h"
#include "scene/orr-rig.h"

typedef enum
{
  ORR_DRAG_NONE,
  ORR_DRAG_PENDING,
  ORR_DRAG_ORBIT,
  ORR_DRAG_PAN,
  ORR_DRAG_LOOK,
  ORR_DRAG_BOX,
  ORR_DRAG_JOIN,
  ORR_DRAG_CARRY,
  ORR_DRAG_TRANSFORM
} OrrDrag;

typedef struct
{
  OrrCamera camera;
  gboolean framing;
  gboolean snapped; /* to an axis, which took the perspective away */
  OrrId saved;      /* the camera last looked through */
  gboolean through; /* it shows exactly that */
  gboolean following;
  OrrPose anchor; /* of what is followed, when it was last seen */
} OrrOutlook;

/* A connector, by its nodes. Its model is 0 for none. */
typedef struct
{
  OrrId model, port;
} OrrSocket;

typedef struct
{
  GArray *marks; /* NULL until they are next wanted */
  OrrSocket hovered;
  OrrId carried; /* the model that is on its way from the library, or 0 */
} OrrJoining;

typedef struct
{
  OrrVec pixel;
  guint button;
  OrrId model;  /* or 0 */
  OrrId entity; /* the key of the one that a click would choose */
  OrrId held;   /* the model that a drag would take hold of */
  OrrId held_entity;
  guint32 cell;
  OrrVec point;
  gboolean moves_model;
  OrrAxes handle;
  OrrGrip grip;
  OrrSocket socket;
  OrrOutlook outlook;
} OrrPress;

typedef struct
{
  OrrMotion motion;
  GArray *models;         /* OrrId */
  GArray *feet;           /* OrrVec: where each stood in the world at the start */
  guint32 cell;           /* that is moved in place of its space, or ORR_NONE */
  OrrGrip grip;           /* that is dragged in place of any model, or one of no kind */
  gboolean is_modal;      /* no button is held */
  gboolean knows_pointer; /* else it starts from where that is first seen */
  gboolean may_lift;      /* Shift turns a move along the floor into one up and down */
} OrrTransforming;

typedef struct
{
  gboolean on, flying;
  guint held; /* a bit for each key */
  double speed;
  guint tick;
  gint64 last_tick;
  OrrOutlook before;
} OrrWalking;

typedef struct
{
  OrrGovernor governor;
  gboolean is_current;  /* the renderer holds the scene as it is */
  gboolean is_at_rest;  /* and at full quality */
  gboolean is_unjudged; /* it was drawn in this frame of the window */
  OrrId preview, revealed;
  OrrShot shot; /* the last, without what that borrowed */
  OrrDrawCounts counts;
  gint64 frame_start;
  double seek_ms;

  guint source; /* waits for rest, and then draws the strips */
  guint strip, n_strips;
  double longest_ms;

  guint n_renders, n_scenes; /* so far */
} OrrPicture;

struct _OrrViewport
{
  AdwBin parent_instance;
  GtkWidget *area, *marks, *card, *hint, *compass;
  GtkMenuButton *view_button;
  GtkWidget *view_label;
  GtkEventController *grab; /* on the window */

  OrrSession *session;
  OrrGauges *gauges; /* borrowed */
  OrrLookout *lookout;
  OrrOverlay *overlay;
  OrrRenderer *renderer;
  OrrPicture picture;
  OrrScrutiny scrutiny;
  OrrTool tool;
  OrrOutlook outlook;

  OrrGizmo gizmo;
  OrrRig *rig;
  gboolean gizmo_is_current; /* and the rig */

  /* The pointer. */
  gboolean hovering;
  double x, y;
  GdkModifierType modifiers;
  OrrHit pointed; /* nothing, behind a handle */
  gboolean points_at_label;
  OrrHit hovered; /* the same, but nothing for a platform */
  OrrAxes hovered_handle;
  OrrGrip hovered_grip;
  OrrDrag drag;
  OrrPress press;
  double last_pinch;
  OrrVec compass_pointer;
  OrrVec compass_travel; /* of a drag; z is 1 once it is more than a click */

  OrrTransforming transforming;
  OrrWalking walking;
  OrrJoining joining;
};

static inline OrrProject *
orr_viewport_get_project (OrrViewport *self)
{
  return self->session ? orr_session_get_project (self->session) : NULL;
}

/* orr-viewport.c */

/* What is at a pixel, by its shape or its label. @on_label may be NULL. */
OrrHit orr_viewport_pick (OrrViewport *self, double x, double y, gboolean *on_label);

/* The pointer moved: draws again only if it is now over something else. It sets `pointed`. */
void orr_viewport_hover (OrrViewport *self);

/* Something moved: draws again, and brings the card by the pointer up to date. */
void orr_viewport_refresh (OrrViewport *self);

/* The same, when nothing but the outlines and handles can differ. */
void orr_viewport_refresh_marks (OrrViewport *self);

/* Shows what the keys do in a mode, or nothing for NULL. */
void orr_viewport_set_hint (OrrViewport *self, const char *text);

/* orr-viewport-picture.c */

void orr_viewport_init_picture (OrrViewport *self);
gboolean orr_camera_is_same (const OrrCamera *a, const OrrCamera *b);
void orr_viewport_queue_scene (OrrViewport *self);
/* Draws the outlines again, over the scene as it was. */
void orr_viewport_queue_marks (OrrViewport *self);
/* Brings up to date what touches, of all that it sees. */
const OrrLookout *orr_viewport_look_out (OrrViewport *self);
/* Queues the scene, if @what alters it. */
void orr_viewport_follow_changes (OrrViewport *self, OrrChanged what);

/* orr-viewport-camera.c */

/* The user moved the camera, which goes on following what it did. */
void orr_viewport_steer (OrrViewport *self, OrrCamera camera);
void orr_viewport_fit (OrrViewport *self);
void orr_viewport_update_camera (OrrViewport *self, OrrChanged what);
char *orr_viewport_name_view (OrrViewport *self);

/* orr-viewport-input.c */

void orr_viewport_init_input (OrrViewport *self);
gboolean orr_viewport_cancel_drag (OrrViewport *self);

/* Lets a mode see the window's events before anything else does. */
void orr_viewport_set_grab (OrrViewport *self, gboolean grabs);

/* orr-viewport-transform.c */

const OrrGizmo *orr_viewport_get_gizmo (OrrViewport *self);

/* A move keeps @grip under the pointer, or the pivot for NULL. FALSE if nothing that is selected can move. */
gboolean orr_viewport_begin_transform (OrrViewport *self, OrrTool tool, OrrAxes axes, const OrrVec *grip,
                                       OrrVec pixel);
gboolean orr_viewport_begin_grip (OrrViewport *self, OrrGrip grip, OrrAxes axes, OrrVec pixel);
void orr_viewport_update_transform (OrrViewport *self);
void orr_viewport_end_transform (OrrViewport *self, void (*close_transaction) (OrrDocument *));
gboolean orr_viewport_handle_transform (OrrViewport *self, GdkEvent *event);

/* orr-viewport-rig.c */

void orr_viewport_lay_out_rig (OrrViewport *self);
const OrrRig *orr_viewport_get_rig (OrrViewport *self);
/* The place of the selected joint, point or controller in the rig as it was last laid out, or NULL. */
const OrrGrip *orr_viewport_get_selected_grip (OrrViewport *self);
/* One of no kind, if there is none at that pixel. */
OrrGrip orr_viewport_pick_grip (OrrViewport *self, double x, double y);
void orr_viewport_draw_rig (OrrViewport *self, cairo_t *cr, const OrrTheme *theme);

/* orr-viewport-connectors.c */

OrrSocket orr_viewport_pick_socket (OrrViewport *self, double x, double y);
/* NULL if it is gone. */
char *orr_viewport_describe_socket (OrrViewport *self, OrrSocket socket);
/* @name is "model.port". */
gboolean orr_viewport_locate_socket (OrrViewport *self, const char *name, OrrVec *pixel);
/* From the one that was pressed. FALSE if none was. */
gboolean orr_viewport_begin_join (OrrViewport *self);
OrrSocket orr_viewport_find_join_target (OrrViewport *self);
void orr_viewport_end_join (OrrViewport *self);
void orr_viewport_draw_connectors (OrrViewport *self, GtkSnapshot *snapshot, const OrrTheme *theme);

/* orr-viewport-carry.c */

/* From how many metres connectors snap together, around @point. */
double orr_viewport_get_reach (OrrViewport *self, OrrVec point);

/* orr-viewport-walk.c */

void orr_viewport_end_walk (OrrViewport *self, gboolean goes_back);
void orr_viewport_change_speed (OrrViewport *self, double factor);
gboolean orr_viewport_handle_walk (OrrViewport *self, GdkEvent *event);

/* orr-viewport-marks.c */

/* The gizmo, the guides of a transform and the selection box. */
void orr_viewport_draw_marks (OrrViewport *self, GtkSnapshot *snapshot);

/* orr-viewport-peers.c */

void orr_viewport_draw_peers (OrrViewport *self, GtkSnapshot *snapshot);

/* orr-viewport-compass.c */

void orr_viewport_init_compass (OrrViewport *self);
gboolean orr_viewport_locate_knob (OrrViewport *self, guint axis, gboolean is_positive, double *x, double *y);

/* orr-viewport-probe.c */

void orr_viewport_init_probe (OrrViewport *self);
