#pragma once

#include "base/orr-losses.h"
#include "scene/orr-camera.h"
#include "scene/orr-frame.h"

/* A stage over a stretch of time, as the tree of nodes and the keyframes that scene formats are made of. Z is
 * up. Nodes, keys and the pictures of large cell spaces wait in temporary files, so memory follows what is
 * there at one time and not the duration. */

#define ORR_BAKE_MAX_NODES 1000000
#define ORR_BAKE_MAX_HOURS 24

/* How much of its job's progress baking takes. The rest is for writing. */
#define ORR_BAKE_PROGRESS 0.8

/* Messages, wires and labels may stray this many times as far as models. */
#define ORR_BAKE_ORNAMENT_SLACK 10

/* Flat shapes are raised by up to this, so that they show on what they lie on. */
#define ORR_BAKE_SHEET_LIFT 0.008

/* Messages, wires, labels and cells are looked at this often in a second of playing, and at events. */
#define ORR_BAKE_BEATS 30

/* Zero what is to have its default. */
typedef struct
{
  OrrPlayhead from;
  OrrTime until;           /* no later than @from for a still scene */
  double speed;            /* simulated seconds in one of animation; as the stage's clock plays them */
  double tolerance;        /* in metres, in the world; 1 mm, unless the scene is tiny or vast */
  const OrrCamera *camera; /* that comes before the document's own, or NULL */
  OrrId saved_camera;      /* one of those that comes first in its place, or 0 */
  gboolean without_labels;
  OrrLosses *losses;
} OrrBakeOptions;

typedef enum
{
  ORR_BAKE_MODEL,  /* one life of a model in one parent, with its origin at the model's position */
  ORR_BAKE_GROUP,  /* a wire or a terminal, with the messages on it */
  ORR_BAKE_SHAPE,  /* this and the rest have no children */
  ORR_BAKE_LABEL,  /* at the middle of what it names */
  ORR_BAKE_CAMERA, /* it looks along its -Z, with its Y up */
} OrrBakeKind;

typedef enum
{
  /* These go evenly from key to key, and a rotation the short way. Two keys at one time are a jump. */
  ORR_BAKE_TRANSLATION,
  ORR_BAKE_ROTATION,
  ORR_BAKE_SCALE, /* of shapes only; it may be negative */

  /* These hold from one key until the next, and are whole. */
  ORR_BAKE_COLOR,   /* an OrrColor; for a label, 0 is the theme's and alpha fades it */
  ORR_BAKE_VISIBLE, /* 0 hides the node's children too */
  ORR_BAKE_TEXT,    /* of a label: an index in the texts */
  ORR_BAKE_N_PROPERTIES
} OrrBakeProperty;

typedef union
{
  double parts[4];
  OrrVec vec;
  OrrQuat quat; /* on the same side as that of the key before */
  guint32 whole;
} OrrBakeValue;

typedef struct
{
  double time; /* in seconds of animation */
  OrrBakeValue value;
} OrrBakeKey;

/* Where a block of keys lies in the store. */
typedef struct _OrrBakeLink
{
  guint64 offset;
  struct _OrrBakeLink *next;
  guint slab; /* of the pool, that this is in */
} OrrBakeLink;

/* The first key is at 0, and the last one holds to the end. */
typedef struct
{
  guint64 n_keys;
  gboolean only_jumps;       /* it is still between its jumps */
  OrrBakeLink *first, *last; /* private */
} OrrBakeTrack;

/* Its values are those at the start, within its parent. */
typedef struct
{
  OrrBakeKind kind;
  guint32 parent, first_child, next; /* ORR_NONE for none; a parent comes before its children */
  guint32 actor;                     /* that it belongs to, or ORR_NONE */
  const char *name; /* "line[2]", "part#17"; not unique. NULL for a label, and for a shape but a cell. */

  OrrPose pose;
  OrrVec scale;
  OrrColor color;
  gboolean visible;
  guint32 content; /* an index in the meshes, the texts or the cameras */

  gboolean has_cells; /* of a model */
  OrrLabelKind label_kind;
  float reach[3]; /* of a label: half the size of what it names */

  OrrBakeTrack *tracks[ORR_BAKE_N_PROPERTIES]; /* NULL for what never changes */
} OrrBakeNode;

typedef struct
{
  guint primitive;     /* an OrrPrimitive, or ORR_NONE; boxes and tiles are blocks */
  gboolean is_picture; /* of cells: its texture is not to be smoothed, and it does not fit the unit cube */

  /* Private. */
  OrrMesh *mesh;
  guint64 offset;
} OrrBakeMesh;

typedef struct
{
  const char *text;
  const char *detail; /* a second line, or NULL */
} OrrBakeText;

typedef struct
{
  guint32 n_nodes;
  guint32 first_root; /* the others follow by their @next */
  GArray *meshes;     /* OrrBakeMesh */
  GArray *texts;      /* OrrBakeText */
  GArray *cameras;    /* OrrCamera, as at the start; the one of the options is first */
  const OrrTheme *theme;
  gboolean has_labels; /* or would have, but for the options */

  OrrVec origin; /* the roots stand relative to it; zero unless the scene is far from the world's */
  OrrTime from, until;
  double duration; /* in seconds of animation; 0 for a still scene */
  double tolerance;
  guint64 n_samples, n_keys; /* before and after reduction */

  /* Private. */
  const OrrClock *clock;
  double speed;
  GStringChunk *strings; /* of the texts */
  GArray *pages;         /* of nodes */
  struct _OrrBakePool *pool;
  struct _OrrBakeStore *store;
} OrrBake;

/* @stage must outlive it. Errors name no file. */
OrrBake *orr_bake_new (const OrrStage *stage, const OrrBakeOptions *options, OrrJob *job, GError **error);
void orr_bake_free (OrrBake *self);

/* The seconds of animation at which @time is shown. */
double orr_bake_get_seconds (const OrrBake *self, OrrTime time);

/* Unless it is painted, it takes the colour of its node; if it is, see orr_mesh_tint(). */
OrrMesh *orr_bake_dup_mesh (const OrrBake *self, guint32 index);

#define ORR_BAKE_BLOCK_KEYS 16

/* Reads a track from its start: OrrBakeCursor cursor = { bake, track }. */
typedef struct
{
  const OrrBake *bake;
  const OrrBakeTrack *track;
  guint64 index;
  const OrrBakeLink *link;
  OrrBakeKey block[ORR_BAKE_BLOCK_KEYS];
} OrrBakeCursor;

/* FALSE after the last. */
gboolean orr_bake_cursor_next (OrrBakeCursor *self, OrrBakeKey *key);

/* FALSE if the temporary file has failed, so that keys or meshes read as zeros. Ask before committing. */
gboolean orr_bake_check (const OrrBake *self, GError **error);

/* A node keeps its address. */
OrrBakeNode *orr_bake_get_node (const OrrBake *self, guint32 index);

/* For baking. Returns its index. */
guint32 orr_bake_add_node (OrrBake *self, const OrrBakeNode *node);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrBake, orr_bake_free)
