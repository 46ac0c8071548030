#pragma once

#include "formats/log/orr-log.h"
#include "model/orr-document.h"
#include "trace/orr-survey.h"
#include "trace/orr-topology.h"

/* Which log to read, and with which model. */
typedef struct
{
  char *log; /* NULL for a model alone, or for nothing */
  OrrSource source;
  char *model;                     /* with ORR_SOURCE_FILE */
  gboolean alone;                  /* without its Cadmium twin */
  char *recording;                 /* to read instead of all that, or NULL */
  struct _OrrTableSettings *table; /* for a log that turns out to be one, or NULL */
} OrrReplayRequest;

/* A log or a run, with all that is worked out from it. It never changes, and any thread may read it. */
typedef struct
{
  OrrTrace *trace;
  OrrTopology *topology;
  GArray *survey;
  const char *dialect; /* NULL without a log */
  OrrLogCounts counts;
  struct _OrrLevers *levers; /* NULL unless the log is a table of samples */
  GPtrArray *logs;           /* the files that were read */
  char *model;               /* the .ma that was used, or NULL */
  GPtrArray *model_files;    /* its .val and .map files */
  GPtrArray *palettes;       /* those nearby, the likeliest first */
  GPtrArray *problems;
  GArray *inputs;       /* OrrInput, of a run; or NULL */
  gboolean lacks_model; /* none was found, and cells have no initial values without one */
  gboolean partial;     /* more of the log is on its way */
} OrrReplay;

/* Receives, on a loading thread, what is read so far. */
typedef void (*OrrReplayFunc) (OrrReplay *replay, gpointer data);

/* What @document's log node asks for. */
OrrReplayRequest orr_replay_request_from_document (const OrrDocument *document);
/* Adds the names that a table's columns may refer to, which takes a walk of the document. */
void orr_replay_request_look_at_scene (OrrReplayRequest *self, const OrrDocument *document);
gboolean orr_replay_request_equal (const OrrReplayRequest *a, const OrrReplayRequest *b);
void orr_replay_request_clear (OrrReplayRequest *self);

/* @job and @partial may be NULL. */
OrrReplay *orr_replay_load (const OrrReplayRequest *request, OrrJob *job, OrrReplayFunc partial,
                            gpointer data, GError **error);
/* It takes the levers of @table, which was read from @path. */
struct _OrrTable;
OrrReplay *orr_replay_new_for_table (struct _OrrTable *table, const char *path);

/* It takes a reference to both, and @inputs must not change. */
OrrReplay *orr_replay_new_for_run (OrrTrace *trace, GArray *inputs);

/* FALSE if writing to @path would replace one of the files that @self was read from. */
gboolean orr_replay_check_target (const OrrReplay *self, const char *path, GError **error);

OrrReplay *orr_replay_ref (OrrReplay *self);
void orr_replay_unref (OrrReplay *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrReplay, orr_replay_unref)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (OrrReplayRequest, orr_replay_request_clear)
