#include "base/orr-error.h"
#include "base/orr-fingerprint.h"
#include "base/orr-hash.h"
#include "base/orr-path.h"
#include "base/orr-spool.h"
#include "formats/bundle/orr-bundle.h"
#include "formats/recording/orr-recording.h"
#include "model/orr-xml.h"
#include "project/orr-check.h"
#include "project/orr-fork.h"
#include "project/orr-import.h"
#include "project/orr-project-bundle.h"
#include "project/orr-project-city.h"
#include "project/orr-project-ma.h"
#include "project/orr-project-private.h"
#include "project/orr-project-whole.h"
#include "project/orr-project-world.h"
#include "project/orr-robot.h"

#include <glib/gi18n-lib.h>

OrrProject *
orr_project_wrap (OrrDocument *document, OrrHome home, const char *origin)
{
  OrrProject *self = g_new0 (OrrProject, 1);

  self->head =
      (OrrJournalHead){ home, orr_address_is_world (origin) ? g_strdup (origin)
                                                            : g_canonicalize_filename (origin, NULL) };
  self->document = document;
  self->read_problems = orr_problems_new ();
  self->replay = orr_replay_load (&(OrrReplayRequest){ .source = ORR_SOURCE_NONE }, NULL, NULL, NULL, NULL);
  self->assets = orr_assets_new ();
  orr_project_init_derived (self);
  orr_project_init_running (self);
  return self;
}

void
orr_project_add_settings (OrrDocument *document)
{
  static const OrrType *const types[] = { &orr_playback_type, &orr_log_type };
  const OrrNode *root = orr_document_get_root (document);

  orr_document_begin (document, NULL, ORR_ORIGIN_IMPORT);
  for (guint i = 0; i < G_N_ELEMENTS (types); i++)
    {
      OrrId id = orr_hash_text (types[i]->name, 2);

      if (!orr_node_find_child (root, types[i]))
        orr_document_insert (document,
                             orr_node_new (types[i], orr_document_lookup (document, id)
                                                         ? orr_document_make_id (document)
                                                         : id),
                             root, orr_node_count_children (root) > 0 ? orr_node_get_child (root, 0) : NULL);
    }
  orr_document_commit (document);
}

/* Like a log, it is never saved over. */
static OrrProject *
open_recording (const char *path, GError **error)
{
  g_autoptr (GPtrArray) problems = orr_problems_new ();
  OrrDocument *document = orr_recording_read_document (path, problems, error);
  OrrProject *self;

  if (!document)
    return NULL;
  orr_project_add_settings (document);
  self = orr_project_wrap (document, ORR_HOME_LOG, path);
  self->recording = g_strdup (self->head.origin);
  self->is_recording = TRUE;
  orr_problems_append (self->read_problems, problems);
  return self;
}

static OrrProject *
open_document_or_log (const char *path, GError **error)
{
  gboolean is_document =
      !orr_path_is_pipe (path) && (orr_path_has_extension (path, ".orrery") || orr_xml_sniff (path));
  g_autoptr (GPtrArray) problems = orr_problems_new ();
  guint64 fingerprint = is_document ? orr_fingerprint_file (path) : 0;
  OrrDocument *document = is_document ? orr_xml_load (path, problems, error) : orr_document_new ();
  OrrProject *self;

  if (!document)
    return NULL;
  orr_project_add_settings (document);
  self = orr_project_wrap (document, is_document ? ORR_HOME_FILE : ORR_HOME_LOG, path);
  self->head.fingerprint = fingerprint;
  orr_problems_append (self->read_problems, problems);
  if (!is_document)
    orr_project_override_log (self, "path", path);
  return self;
}

static OrrProject *
open_world (const char *text, OrrJob *job, GError **error)
{
  g_autoptr (OrrAddress) address = orr_address_parse (text, error);

  return address ? orr_project_open_world (&(OrrReplicaOptions){ address }, job, error) : NULL;
}

OrrProject *
orr_project_new (const char *path, GError **error)
{
  return orr_project_new_watched (path, NULL, error);
}

OrrProject *
orr_project_new_watched (const char *path, OrrJob *job, GError **error)
{
  /* A mistyped address may hold a password, so it must not be reported as a missing file. */
  if (orr_address_is_world (path) || (strstr (path, "://") && !g_file_test (path, G_FILE_TEST_EXISTS)))
    return open_world (path, job, error);
  if (orr_path_is_pipe (path)) /* which is a log, since a look at its start would use that up */
    return open_document_or_log (path, error);
  if (orr_path_has_extension (path, ".ma") && !orr_xml_sniff (path))
    return orr_project_open_ma (path, error);
  if (orr_city_sniff (path))
    return orr_project_open_city (path, job, error);
  if (orr_bundle_sniff (path))
    return orr_project_open_bundle (path, job, error);
  if (orr_urdf_sniff (path))
    return orr_project_open_robot (path, job, error);
  return orr_path_has_extension (path, ORR_RECORDING_EXTENSION) || orr_recording_sniff (path)
             ? open_recording (path, error)
             : open_document_or_log (path, error);
}

OrrProject *
orr_project_new_empty (void)
{
  g_autofree char *origin = g_build_filename (g_get_home_dir (), _("Untitled"), NULL);
  OrrDocument *document = orr_document_new ();

  orr_project_add_settings (document);
  return orr_project_wrap (document, ORR_HOME_NONE, origin);
}

gboolean
orr_project_make_request (const OrrProject *self, OrrReplayRequest *request, GError **error)
{
  *request = orr_replay_request_from_document (self->document);
  orr_replay_request_look_at_scene (request, self->document);
  if (self->is_recording && (!orr_project_get_path (self) || orr_project_is_bundle (self)))
    request->recording = g_strdup (self->recording);
  if (!orr_project_get_path (self))
    return TRUE;
  if (request->log && !g_file_test (request->log, G_FILE_TEST_EXISTS))
    {
      g_autofree char *name = g_filename_display_name (request->log);

      return orr_fail (error, ORR_ERROR_MISSING_LOG, orr_project_get_path (self),
                       orr_project_get_setting (self, &orr_log_type)->line,
                       _("its log is missing: there is no file “%s”"), name);
    }

  /* The log still plays without its model, and checking the document says that it is gone. */
  if (request->model && !g_file_test (request->model, G_FILE_TEST_EXISTS))
    g_clear_pointer (&request->model, g_free);
  return TRUE;
}

gboolean
orr_project_load (OrrProject *self, OrrJob *job, GError **error)
{
  g_auto (OrrReplayRequest) request = { 0 };
  g_autoptr (OrrReplay) replay = NULL;

  if (!orr_project_make_request (self, &request, error) ||
      !(replay = orr_replay_load (&request, job, NULL, NULL, error)))
    return FALSE;
  orr_project_set_replay (self, replay);
  /* A large log opens at once, and a frame goes through as much of it as the document's rules need. */
  orr_visual_advance (orr_project_get_visual (self), replay->trace->digest ? 0 : replay->trace->n_rows);
  return TRUE;
}

OrrProject *
orr_project_open (const char *path, GError **error)
{
  g_autoptr (OrrProject) self = orr_project_new (path, error);

  return self && orr_project_load (self, NULL, error) ? g_steal_pointer (&self) : NULL;
}

OrrProject *
orr_project_copy (const OrrProject *self)
{
  OrrProject *copy =
      orr_project_wrap (orr_document_copy (self->document), self->head.home, self->head.origin);

  orr_replay_unref (copy->replay);
  copy->replay = orr_replay_ref (self->replay);
  orr_assets_free (copy->assets);
  copy->assets = orr_assets_copy (self->assets);
  copy->playhead = self->playhead;
  copy->dark = self->dark;
  copy->world = self->world ? orr_address_copy (self->world) : NULL;
  copy->recording = g_strdup (self->recording);
  copy->is_recording = self->is_recording;
  orr_project_copy_running (copy, self);
  orr_project_copy_remainder (copy, self);
  return copy;
}

void
orr_project_free (OrrProject *self)
{
  orr_project_drop_history (self);
  orr_project_leave_world (self, 0);
  orr_project_free_running (self);
  orr_project_free_derived (self);
  orr_assets_free (self->assets);
  orr_replay_unref (self->replay);
  g_ptr_array_unref (self->read_problems);
  orr_document_free (self->document);
  g_clear_pointer (&self->journal, orr_journal_free);
  g_clear_error (&self->journal_error);
  orr_journal_head_clear (&self->head);
  g_free (self->recording);
  g_free (self->robot_counts);
  g_free (self);
}

/* A playhead stays at its event while the log grows, and at its time when the log is another. */
static OrrPlayhead
carry_playhead (const OrrProject *self, const OrrTrace *next)
{
  OrrPlayhead old = self->playhead;
  OrrTime time = self->replay->trace->n_rows > 0 ? CLAMP (old.time, next->start, next->end) : next->start;
  OrrPlayhead playhead = orr_trace_locate_time (next, time);

  if (old.row < orr_trace_count_rows (self->replay->trace, old.time) && time == old.time)
    playhead.row = CLAMP (old.row, orr_trace_count_rows (next, time - 1), playhead.row);
  return playhead;
}

/* In another run it keeps its time, and how far it is into that instant. */
static OrrPlayhead
carry_playhead_to_run (const OrrProject *self, const OrrTrace *next)
{
  const OrrTrace *trace = self->replay->trace;
  OrrPlayhead old = self->playhead;
  OrrPlayhead playhead = orr_trace_locate_time (next, MIN (old.time, next->end));
  OrrRow first = orr_trace_count_rows (next, old.time - 1);

  if (!trace->run || (old.time == 0 && old.row <= trace->run->n_opening))
    return (OrrPlayhead){ 0, next->run->n_opening };
  if (playhead.time < old.time || old.row == orr_trace_count_rows (trace, old.time))
    return playhead;
  playhead.row = MIN (
      playhead.row, MAX (first + old.row - orr_trace_count_rows (trace, old.time - 1), next->run->n_opening));
  while (playhead.row > first && !orr_run_is_rest (next, playhead.row))
    playhead.row--;
  return playhead;
}

void
orr_project_play_replay (OrrProject *self, OrrReplay *replay)
{
  g_autoptr (OrrReplay) old = self->replay;
  gboolean extends = orr_trace_extends (replay->trace, old->trace);

  if (!extends)
    {
      orr_project_drop_derived (self);
      self->playhead = replay->trace->run ? carry_playhead_to_run (self, replay->trace)
                       : old->trace->run  ? orr_trace_locate_time (replay->trace, replay->trace->start)
                                          : carry_playhead (self, replay->trace);
    }
  self->replay = orr_replay_ref (replay);
  if (extends)
    orr_project_extend_derived (self);
}

void
orr_project_set_replay (OrrProject *self, OrrReplay *replay)
{
  const char *log = orr_node_get (orr_project_get_setting (self, &orr_log_type), "path")->text;
  gboolean untouched = !orr_project_get_path (self) && g_str_equal (self->head.origin, log) &&
                       !self->has_unsaved_import && !orr_document_get_undo_label (self->document) &&
                       !orr_document_get_redo_label (self->document);
  gboolean was_partial = self->replay->partial;

  if (self->history && !replay->dialect && !replay->model)
    return;
  orr_project_drop_history (self);

  (replay->trace->run ? orr_project_leave_run : orr_project_forget_run) (self);
  orr_project_play_replay (self, replay);
  if (!replay->partial)
    orr_assets_refresh (self->assets);
  if (untouched && !orr_project_get_ma (self) && was_partial && !replay->partial)
    orr_import_forget_models (self->document);
  if (!replay->trace->run)
    orr_import_models (self->document, replay, self->assets);
}

void
orr_project_override_log (OrrProject *self, const char *property, const char *value)
{
  const OrrNode *log = orr_project_get_setting (self, &orr_log_type);
  gboolean is_model = g_str_equal (property, "model");
  gboolean is_none = is_model && g_str_equal (value, "none");
  g_autofree char *path = is_none ? g_strdup ("") : g_canonicalize_filename (value, NULL);

  orr_document_begin (self->document, NULL, ORR_ORIGIN_IMPORT);
  if (is_model)
    orr_document_set (self->document, log, "source",
                      (OrrDatum){ .integer = is_none ? ORR_SOURCE_NONE : ORR_SOURCE_FILE });
  orr_document_set (self->document, log, property, (OrrDatum){ .text = path });
  orr_document_commit (self->document);
  self->has_unsaved_import |= self->head.home == ORR_HOME_FILE;
  if (!orr_project_get_path (self) && !is_model)
    {
      g_free (self->head.origin);
      self->head.origin = g_strdup (path);
    }
}

const char *
orr_project_get_path (const OrrProject *self)
{
  return self->head.home == ORR_HOME_FILE ? self->head.origin : NULL;
}

const char *
orr_project_get_origin (const OrrProject *self)
{
  return self->head.origin;
}

gboolean
orr_project_is_untitled (const OrrProject *self)
{
  return self->head.home == ORR_HOME_NONE;
}

gboolean
orr_project_is_modified (const OrrProject *self)
{
  return !self->replica && (self->has_unsaved_import || self->is_file_gone ||
                            orr_document_get_revision (self->document) != self->saved_revision);
}

OrrDocument *
orr_project_get_document (const OrrProject *self)
{
  return self->document;
}

const OrrReplay *
orr_project_get_replay (const OrrProject *self)
{
  return self->replay;
}

const OrrTrace *
orr_project_get_trace (const OrrProject *self)
{
  return self->replay->trace;
}

const OrrNode *
orr_project_get_setting (const OrrProject *self, const OrrType *type)
{
  return orr_node_find_child (orr_document_get_root (self->document), type);
}

const GPtrArray *
orr_project_get_read_problems (const OrrProject *self)
{
  return self->read_problems;
}

GPtrArray *
orr_project_list_problems (OrrProject *self)
{
  GPtrArray *problems = orr_problems_new ();

  orr_problems_append (problems, self->read_problems);
  orr_check_document (self, orr_project_get_path (self), problems);
  orr_project_add_misfits (self, problems);
  orr_project_locate_in_ma (self, problems);
  orr_problems_append (problems, self->replay->problems);
  if (orr_spill_is_lost (orr_heap_get_spill (self->replay->trace->heap)))
    orr_problems_add (
        problems, ORR_SEVERITY_ERROR, self->replay->logs->pdata[0], 0, "%s",
        _("its index was damaged and could not be made again, so its events are blank; reload it"));
  return problems;
}
