#include "project/orr-thumbnails.h"

#include "base/orr-hash.h"
#include "model/orr-lineage.h"
#include "project/orr-project-edit.h"
#include "project/orr-studio.h"
#include "render/orr-png.h"

static const OrrCamera three_quarters = { .heading = 28, .pitch = 28, .distance = 10 };

char *
orr_thumbnail_dup_path (const OrrStockItem *component, gboolean dark)
{
  g_autoptr (GPtrArray) needs = orr_lineage_list_needs (component->document, component->definition);
  guint64 hash = orr_hash_text (ORR_VERSION, orr_hash_count (dark));

  for (guint i = 0; i < needs->len; i++)
    hash = orr_hash_mix (hash, orr_lineage_hash (component->document, needs->pdata[i]));
  return g_strdup_printf ("%s/orrery/thumbnails/%016" G_GINT64_MODIFIER "x.png", g_get_user_cache_dir (),
                          hash);
}

static gboolean
add_rows (gpointer png, const guint32 *pixels, int n_rows, GError **error)
{
  return orr_png_add_rows (png, pixels, n_rows, error);
}

static gboolean
shoot (OrrStudio *studio, const char *path, OrrJob *job, GError **error)
{
  g_autoptr (GArray) corners = orr_stage_list_corners (orr_project_get_stage (studio->project), ORR_NONE);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (OrrOutput) output = NULL;
  g_autoptr (OrrPng) png = NULL;

  studio->shot.camera = three_quarters;
  orr_camera_fit (&studio->shot.camera, corners, ORR_THUMBNAIL_SIZE, ORR_THUMBNAIL_SIZE,
                  (OrrMargins){ 6, 6, 6, 6 });
  g_mkdir_with_parents (folder, 0700);
  return orr_studio_seek (studio, orr_project_get_playhead (studio->project), error) &&
         (output = orr_output_open (path, error)) &&
         (png = orr_png_new (output, ORR_THUMBNAIL_SIZE, ORR_THUMBNAIL_SIZE, NULL, error)) &&
         orr_studio_draw (studio, add_rows, png, job, error) && orr_output_commit (output, error);
}

/* All sit in one scene in turn, since a studio is slow to set up. */
static gboolean
portray (OrrStudio *studio, const OrrStockItem *component, const char *path, OrrJob *job, GError **error)
{
  g_auto (OrrTreeEdit) edit = orr_project_start_tree_edit (studio->project);
  const OrrNode *playback = orr_project_get_setting (studio->project, &orr_playback_type);
  gboolean is_drawn;

  orr_document_begin (edit.document, "", ORR_ORIGIN_USER);
  orr_document_set (edit.document, playback, "labels", (OrrDatum){ .integer = FALSE });
  orr_document_set (edit.document, playback, "couplings", (OrrDatum){ .integer = FALSE });
  is_drawn = orr_stock_item_add (component, &edit, orr_document_get_root (edit.document), NULL, (OrrVec){ 0 },
                                 error) &&
             shoot (studio, path, job, error);
  orr_document_cancel (edit.document);
  return is_drawn;
}

gboolean
orr_thumbnails_make (const char *folder, gboolean dark, void (*func) (gpointer data), gpointer data,
                     OrrJob *job, GError **error)
{
  const OrrExportOptions options = { .camera = &three_quarters,
                                     .width = ORR_THUMBNAIL_SIZE,
                                     .height = ORR_THUMBNAIL_SIZE };
  g_autoptr (OrrStock) stock = orr_stock_new (folder);
  g_autoptr (OrrProject) project = orr_project_new_empty ();
  g_autoptr (OrrStudio) studio = NULL;

  orr_project_set_dark (project, dark);
  for (guint i = 0; i < stock->components->len; i++)
    {
      g_autofree char *path = orr_thumbnail_dup_path (orr_stock_get (stock, i), dark);

      if (g_file_test (path, G_FILE_TEST_EXISTS))
        continue;
      if (!orr_job_check (job, error) || (!studio && !(studio = orr_studio_new (project, &options, error))) ||
          !portray (studio, orr_stock_get (stock, i), path, job, error))
        return FALSE;
      func (data);
    }
  return TRUE;
}
