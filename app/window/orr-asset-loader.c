#include "orr-asset-loader.h"

#include "project/orr-project-run.h"

#include <glib/gi18n.h>

typedef struct
{
  GPtrArray *recipes, *assets;
  OrrAssetsFunc done;
  gpointer data;
} Batch;

/* It lives as long as its session does. What is wanted while one batch is read makes up the next. */
typedef struct
{
  OrrSession *session;
  OrrWorker *worker; /* weak */
  GPtrArray *wanted;
  gboolean is_busy;
} Loader;

static void
batch_free (gpointer data)
{
  Batch *batch = data;

  g_ptr_array_unref (batch->recipes);
  g_ptr_array_unref (batch->assets);
  g_free (batch->data);
  g_free (batch);
}

static void
read_batch (gpointer data, OrrJob *job, GError **error)
{
  Batch *batch = data;

  for (guint i = 0; i < batch->recipes->len; i++)
    g_ptr_array_add (batch->assets, orr_asset_read (batch->recipes->pdata[i], job));
}

static void
finish_batch (gpointer owner, gpointer data, const GError *error)
{
  Batch *batch = data;

  batch->done (owner, batch->assets, batch->data);
}

void
orr_worker_read_assets (OrrWorker *worker, GPtrArray *recipes, OrrAssetsFunc done, gpointer owner,
                        gpointer data)
{
  g_autofree char *name = g_filename_display_basename (((OrrRecipe *) recipes->pdata[0])->path);
  g_autofree char *title = recipes->len == 1
      ? g_strdup_printf (_("Reading %s"), name)
      : g_strdup_printf (ngettext ("Reading %u file", "Reading %u files", recipes->len), recipes->len);
  Batch batch = { recipes, g_ptr_array_new_with_free_func ((GDestroyNotify) orr_asset_unref), done, data };

  orr_worker_run (
      worker, title,
      &(OrrChore){ read_batch, finish_batch, owner, g_memdup2 (&batch, sizeof batch), batch_free });
}

static void read_wanted (Loader *self);

static void
on_read (gpointer owner, GPtrArray *assets, gpointer data)
{
  Loader *self = owner;
  OrrProject *project = orr_session_get_project (self->session);

  orr_project_restage (project);
  for (guint i = 0; i < assets->len; i++)
    orr_project_put_asset (project, assets->pdata[i]);
  orr_session_changed (self->session, ORR_CHANGED_PROPERTIES | ORR_CHANGED_STATES);
  self->is_busy = FALSE;
  read_wanted (self);
}

static void
read_wanted (Loader *self)
{
  GPtrArray *recipes = self->wanted;

  if (self->is_busy || recipes->len == 0 || !self->worker)
    return;
  self->is_busy = TRUE;
  self->wanted = orr_recipe_list_new ();
  orr_worker_read_assets (self->worker, recipes, on_read, self, NULL);
}

static void
on_wanted (const OrrRecipe *recipe, gpointer data)
{
  Loader *self = data;

  g_ptr_array_add (self->wanted, orr_recipe_copy (recipe));
  read_wanted (self);
}

static void
on_session_changed (OrrSession *session, OrrChanged what, Loader *self)
{
  if (!(what & ORR_CHANGED_PROJECT) || !orr_session_get_project (session))
    return;
  self->is_busy = FALSE;
  g_ptr_array_set_size (self->wanted, 0);
  orr_assets_delegate (orr_project_get_assets (orr_session_get_project (session)), on_wanted, self);
}

static void
loader_free (gpointer data)
{
  Loader *self = data;

  g_clear_weak_pointer (&self->worker);
  g_ptr_array_unref (self->wanted);
  g_free (self);
}

void
orr_asset_loader_attach (OrrSession *session, OrrWorker *worker)
{
  Loader *self = g_new0 (Loader, 1);

  self->session = session;
  self->wanted = orr_recipe_list_new ();
  g_set_weak_pointer (&self->worker, worker);
  g_object_set_data_full (G_OBJECT (session), "orr-asset-loader", self, loader_free);
  g_signal_connect (session, "changed", G_CALLBACK (on_session_changed), self);
}
