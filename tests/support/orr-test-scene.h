#pragma once

#include "model/orr-xml.h"
#include "orr-test.h"
#include "project/orr-inspect.h"
#include "project/orr-player.h"

/* Small logs and scenes, written in a test. A time is in milliseconds. */

#define ORR_TEST_SEED 20050403

/* Appends a message of classic CD++. Models are written as logs have them: "lamp(02)". */
static inline void
orr_test_log (GString *log, char kind, int ms, const char *from, const char *port, const char *value,
              const char *to)
{
  g_string_append_printf (log, "Mensaje %c / %02d:%02d:%02d:%03d / %s", kind, ms / 3600000, ms / 60000 % 60,
                          ms / 1000 % 60, ms % 1000, from);
  if (port)
    g_string_append_printf (log, " / %s", port);
  if (value)
    g_string_append_printf (log, " / %s", value);
  g_string_append_printf (log, " para %s\n", to);
}

static inline OrrProject *
orr_test_open_path (const char *path)
{
  g_autoptr (GError) error = NULL;
  OrrProject *project = orr_project_open (path, &error);

  g_assert_no_error (error);
  return project;
}

/* Writes run.log, and scene.orrery with @elements in it, and opens that. */
static inline OrrProject *
orr_test_open (const char *log, const char *elements)
{
  g_autofree char *text = g_strconcat ("<orrery><log path='run.log'/>", elements, "</orrery>", NULL);
  g_autofree char *path = orr_test_write ("scene.orrery", text, -1);

  g_free (orr_test_write ("run.log", log, -1));
  return orr_test_open_path (path);
}

/* The same, without a log. */
static inline OrrProject *
orr_test_open_scene (const char *elements)
{
  g_autofree char *text = g_strconcat ("<orrery>", elements, "</orrery>", NULL);
  g_autofree char *path = orr_test_write ("scene.orrery", text, -1);

  return orr_test_open_path (path);
}

static inline OrrProject *
orr_test_open_example (const char *name)
{
  g_autofree char *relative = g_strdup_printf ("data/examples/%s.orrery", name);
  g_autofree char *path = orr_test_source_path (relative);

  return orr_test_open_path (path);
}

/* The first node with that name. */
static inline const OrrNode *
orr_test_find (const OrrDocument *document, const char *name)
{
  const OrrNode *root = orr_document_get_root (document);

  for (const OrrNode *node = root; node; node = orr_node_walk (node, root))
    if (orr_type_find (node->type, "name") >= 0 && g_str_equal (orr_node_get (node, "name")->text, name))
      return node;
  g_error ("nothing is called %s", name);
}

static inline guint32
orr_test_find_actor (OrrProject *project, const char *name)
{
  return orr_stage_find_actor (orr_project_get_stage (project),
                               orr_test_find (orr_project_get_document (project), name));
}

static inline const OrrFrame *
orr_test_seek (OrrProject *project, int ms)
{
  orr_project_set_playhead (project,
                            orr_trace_locate_time (orr_project_get_trace (project), ms * ORR_MILLISECOND));
  return orr_project_get_frame (project);
}

/* The index of a cell of the space @name. Coordinates past its last dimension are ignored. */
static inline guint32
orr_test_find_cell (OrrProject *project, const char *name, guint32 row, guint32 column, guint32 layer)
{
  const OrrSpace *space =
      orr_stage_get_actor (orr_project_get_stage (project), orr_test_find_actor (project, name))
          ->cells->grid.space;

  for (guint32 cell = 0; cell < space->n_cells; cell++)
    if (memcmp (orr_space_get_coords (space, cell), (guint32[]){ row, column, layer },
                MIN (space->n_dims, 3) * sizeof (guint32)) == 0)
      return cell;
  g_error ("%s has no cell (%u,%u,%u)", name, row, column, layer);
}

/* The name of the state of a model, or of its @cell unless that is ORR_NONE. */
static inline const char *
orr_test_get_state (OrrProject *project, const char *name, guint32 cell)
{
  return orr_inspect_get_look (orr_project_get_frame (project), orr_test_find_actor (project, name), cell)
      ->name;
}

static inline int
orr_test_compare_texts (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

/* Sorts @texts, and joins them with bars. */
static inline char *
orr_test_join (GPtrArray *texts)
{
  g_ptr_array_sort (texts, orr_test_compare_texts);
  g_ptr_array_add (texts, NULL);
  return g_strjoinv ("|", (char **) texts->pdata);
}

static inline char *
orr_test_list_labels (const OrrFrame *frame, OrrLabelKind kind)
{
  g_autoptr (GPtrArray) texts = g_ptr_array_new ();

  for (guint i = 0; i < orr_frame_get_labels (frame)->len; i++)
    if (g_array_index (orr_frame_get_labels (frame), OrrLabel, i).kind == kind)
      g_ptr_array_add (texts, (char *) g_array_index (orr_frame_get_labels (frame), OrrLabel, i).text);
  return orr_test_join (texts);
}

#define orr_assert_labels(frame, kind, expected)                                                             \
  G_STMT_START                                                                                               \
  {                                                                                                          \
    g_autofree char *labels_ = orr_test_list_labels (frame, kind);                                           \
    g_assert_cmpstr (labels_, ==, expected);                                                                 \
  }                                                                                                          \
  G_STMT_END

/* The text that saving would write. */
static inline char *
orr_test_dump (const OrrDocument *document)
{
  g_autofree char *path = orr_test_path ("scene.orrery");
  g_autofree char *folder = g_path_get_dirname (path);

  return g_string_free (orr_xml_write (document, folder), FALSE);
}
