#include "orr-export-sample.h"

#include "base/orr-sentence.h"
#include "orr-ui.h"
#include "project/orr-export-preview.h"

/* In pixels. GTK scales it to fit. */
#define PICTURE_SIZE 800

/* Typing starts no preview until it pauses for this long. */
#define SETTLE_MS 90

/* What the thread works from. */
typedef struct
{
  OrrExportOrder *order;
  double position;
  int size;
  OrrJob job;
} Request;

struct _OrrExportSample
{
  AdwBin parent_instance;
  GtkWidget *picture, *text, *message, *spinner, *position, *summary;

  OrrProject *project;   /* the thread's, while there is a request */
  OrrExportOrder *order; /* that is wanted, or NULL */
  char *order_summary;
  Request *request;  /* in hand, or NULL */
  gboolean is_stale; /* another is to follow it */
  guint source;
};

G_DEFINE_FINAL_TYPE (OrrExportSample, orr_export_sample, ADW_TYPE_BIN)

static gboolean start (gpointer data);

static void
request_free (gpointer data)
{
  orr_export_order_unref (((Request *) data)->order);
  g_free (data);
}

static void
make_preview (GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
  Request *request = data;
  GError *error = NULL;
  OrrExportPreview *preview =
      orr_export_preview_new (request->order, ORR_EXPORT_SAMPLE (object)->project, request->position,
                              request->size, &request->job, &error);

  if (preview)
    g_task_return_pointer (task, preview, (GDestroyNotify) orr_export_preview_free);
  else
    g_task_return_error (task, error);
}

/* The fourth byte of its pixels means nothing. */
static GdkTexture *
make_texture (cairo_surface_t *picture)
{
  int width = cairo_image_surface_get_width (picture), height = cairo_image_surface_get_height (picture);
  gsize count = (gsize) width * (gsize) height;
  const guint32 *from = (const guint32 *) cairo_image_surface_get_data (picture);
  guint32 *pixels = g_new (guint32, count);
  g_autoptr (GBytes) bytes = NULL;

  for (gsize i = 0; i < count; i++)
    pixels[i] = from[i] | 0xff000000;
  bytes = g_bytes_new_take (pixels, count * sizeof *pixels);
  return gdk_memory_texture_new (width, height, GDK_MEMORY_DEFAULT, bytes, (gsize) width * sizeof *pixels);
}

static void
show_working (OrrExportSample *self, gboolean is_working)
{
  g_object_set (self->spinner, "visible", is_working, "spinning", is_working, NULL);
}

static void
show_only (OrrExportSample *self, const GtkWidget *shown)
{
  GtkWidget *layers[] = { self->picture, self->text, self->message };

  for (guint i = 0; i < G_N_ELEMENTS (layers); i++)
    {
      gtk_widget_set_visible (layers[i], layers[i] == shown);
      gtk_widget_set_opacity (layers[i], 1);
    }
}

static void
show_preview (OrrExportSample *self, const OrrExportPreview *preview)
{
  g_autoptr (GdkTexture) texture = preview->picture ? make_texture (preview->picture) : NULL;
  g_autofree char *summary = g_strjoin (" · ", self->order_summary, preview->summary, NULL);

  gtk_picture_set_paintable (GTK_PICTURE (self->picture), GDK_PAINTABLE (texture));
  orr_update_label (self->text, preview->text);
  orr_update_label (self->summary, summary);
  show_only (self, texture ? self->picture : self->text);
}

static void
on_made (GObject *object, GAsyncResult *result, gpointer application)
{
  OrrExportSample *self = ORR_EXPORT_SAMPLE (object);
  g_autoptr (GError) error = NULL;
  g_autoptr (OrrExportPreview) preview = g_task_propagate_pointer (G_TASK (result), &error);
  gboolean is_wanted = self->request->order == self->order;

  self->request = NULL;
  g_application_release (application);
  if (!self->order)
    return;
  if (is_wanted && preview)
    show_preview (self, preview);
  else if (is_wanted)
    {
      g_autofree char *sentence = orr_sentence_from_message (error->message);

      orr_update_label (self->message, sentence);
      show_only (self, self->message);
    }
  show_working (self, self->is_stale);
  if (self->is_stale && !self->source)
    start (self);
}

static gboolean
start (gpointer data)
{
  OrrExportSample *self = data;
  GApplication *application = g_application_get_default ();
  g_autoptr (GTask) task = NULL;

  self->source = 0;
  if (self->request)
    return G_SOURCE_REMOVE;
  self->is_stale = FALSE;
  self->request = g_new (Request, 1);
  *self->request =
      (Request){ orr_export_order_ref (self->order), gtk_range_get_value (GTK_RANGE (self->position)),
                 PICTURE_SIZE * gtk_widget_get_scale_factor (GTK_WIDGET (self)) };
  show_working (self, TRUE);

  /* The program must not end while a thread is in the graphics driver. */
  g_application_hold (application);
  task = g_task_new (self, NULL, on_made, application);
  g_task_set_task_data (task, self->request, request_free);
  g_task_run_in_thread (task, make_preview);
  return G_SOURCE_REMOVE;
}

static void
queue (OrrExportSample *self)
{
  self->is_stale = TRUE;
  if (self->order && !self->source)
    self->source = g_timeout_add (SETTLE_MS, start, self);
}

static void
drop_order (OrrExportSample *self)
{
  g_clear_handle_id (&self->source, g_source_remove);
  g_clear_pointer (&self->order, orr_export_order_unref);
  g_clear_pointer (&self->order_summary, g_free);
  if (self->request)
    orr_job_cancel (&self->request->job);
}

void
orr_export_sample_show (OrrExportSample *self, OrrExportOrder *order, const char *summary)
{
  if (self->order && !g_str_equal (self->order->options.format, order->options.format))
    orr_export_sample_fade (self);
  drop_order (self);
  self->order = orr_export_order_ref (order);
  self->order_summary = g_strdup (summary);
  orr_update_label (self->summary, summary);
  gtk_widget_set_visible (self->message, FALSE);
  gtk_widget_set_visible (self->position,
                          order->options.limited &&
                              (orr_export_find_format (order->options.format)->takes & ORR_EXPORT_CAMERA));
  queue (self);
}

void
orr_export_sample_fade (OrrExportSample *self)
{
  drop_order (self);
  orr_update_label (self->summary, NULL);
  show_working (self, FALSE);
  gtk_widget_set_visible (self->message, FALSE);
  gtk_widget_set_opacity (self->picture, 0.35);
  gtk_widget_set_opacity (self->text, 0.35);
}

void
orr_export_sample_explain (OrrExportSample *self, const char *message)
{
  orr_export_sample_fade (self);
  orr_update_label (self->message, message);
  gtk_widget_set_visible (self->position, FALSE);
  show_only (self, self->message);
}

void
orr_export_sample_take_project (OrrExportSample *self, OrrProject *project)
{
  self->project = project;
}

static void
orr_export_sample_unroot (GtkWidget *widget)
{
  drop_order (ORR_EXPORT_SAMPLE (widget));
  GTK_WIDGET_CLASS (orr_export_sample_parent_class)->unroot (widget);
}

static void
orr_export_sample_finalize (GObject *object)
{
  g_clear_pointer (&ORR_EXPORT_SAMPLE (object)->project, orr_project_free);
  G_OBJECT_CLASS (orr_export_sample_parent_class)->finalize (object);
}

static void
orr_export_sample_class_init (OrrExportSampleClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = orr_export_sample_finalize;
  widget_class->unroot = orr_export_sample_unroot;
  gtk_widget_class_set_template_from_resource (widget_class, ORR_RESOURCE_PATH "/orr-export-sample.ui");
  gtk_widget_class_bind_template_child (widget_class, OrrExportSample, picture);
  gtk_widget_class_bind_template_child (widget_class, OrrExportSample, text);
  gtk_widget_class_bind_template_child (widget_class, OrrExportSample, message);
  gtk_widget_class_bind_template_child (widget_class, OrrExportSample, spinner);
  gtk_widget_class_bind_template_child (widget_class, OrrExportSample, position);
  gtk_widget_class_bind_template_child (widget_class, OrrExportSample, summary);
  gtk_widget_class_bind_template_callback (widget_class, queue);
}

static void
orr_export_sample_init (OrrExportSample *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
