#include "orr-import-form.h"

#include "orr-ui.h"

#include <glib/gi18n.h>

/* Twice what is shown, which smooths its edges. */
#define PREVIEW_SIDE 320

struct _OrrImportForm
{
  AdwBin parent_instance;
  GtkImage *preview;
  GtkLabel *size;
  AdwComboRow *unit, *up, *use;
  GtkWidget *origin_row, *width_row, *height_row;
  GtkSwitch *origin;
  GtkSpinButton *width, *height;

  GPtrArray *assets;
  guint n_meshes;
};

G_DEFINE_FINAL_TYPE (OrrImportForm, orr_import_form, ADW_TYPE_BIN)

static gboolean
is_mesh (const OrrAsset *asset)
{
  return asset->recipe->shape == ORR_SHAPE_MESH;
}

/* A number counts as soon as it is typed. */
static double
read_number (GtkSpinButton *button)
{
  double typed = g_strtod (gtk_editable_get_text (GTK_EDITABLE (button)), NULL);
  double least, most;

  gtk_spin_button_get_range (button, &least, &most);
  return typed > 0 ? CLAMP (typed, least, most) : gtk_spin_button_get_value (button);
}

static OrrAddition
make_addition (OrrImportForm *self, const OrrAsset *asset)
{
  guint unit = adw_combo_row_get_selected (self->unit);

  if (is_mesh (asset))
    return (OrrAddition){ asset->recipe->path, ORR_SHAPE_MESH, .up = adw_combo_row_get_selected (self->up),
                          .unit = unit > 0 ? orr_units[unit - 1].metres : 0,
                          .keep_origin = gtk_switch_get_active (self->origin) };
  return (OrrAddition){ asset->recipe->path, ORR_SHAPE_FLOOR_PLAN + adw_combo_row_get_selected (self->use),
                        .width = read_number (self->width), .height = read_number (self->height) };
}

OrrAddition *
orr_import_form_dup_additions (OrrImportForm *self)
{
  OrrAddition *additions = g_new (OrrAddition, self->assets->len);

  for (guint i = 0; i < self->assets->len; i++)
    additions[i] = make_addition (self, self->assets->pdata[i]);
  return additions;
}

static OrrVec
measure_largest (OrrImportForm *self)
{
  OrrVec largest = { 0 };

  for (guint i = 0; i < self->assets->len; i++)
    {
      OrrAddition addition = make_addition (self, self->assets->pdata[i]);
      OrrVec size = orr_box_get_size (orr_addition_measure (&addition, self->assets->pdata[i]));

      largest = orr_vec_length (size) > orr_vec_length (largest) ? size : largest;
    }
  return largest;
}

static void
update_size (OrrImportForm *self)
{
  OrrVec size = measure_largest (self);
  OrrDigits x = orr_number_format_rounded (size.x, 4);
  OrrDigits y = orr_number_format_rounded (size.y, 4);
  OrrDigits z = orr_number_format_rounded (size.z, 4);
  g_autofree char *words = size.z == 0 ? g_strdup_printf (_("%s m wide, %s m deep"), x.text, y.text)
                                       : size.y == 0
      ? g_strdup_printf (_("%s m wide, %s m high"), x.text, z.text)
      : g_strdup_printf (_("%s m wide, %s m deep, %s m high"), x.text, y.text, z.text);
  g_autofree char *text = g_strdup_printf (self->assets->len > 1 ? _("The largest is %s") : "%s", words);

  gtk_label_set_text (self->size, text);
  gtk_widget_set_visible (self->height_row,
                          adw_combo_row_get_selected (self->use) == ORR_SHAPE_TERRAIN - ORR_SHAPE_FLOOR_PLAN);
}

static void
update_preview (OrrImportForm *self)
{
  const OrrAsset *asset = self->assets->pdata[0];
  OrrAddition addition = make_addition (self, asset);
  g_autoptr (OrrImage) image = NULL;
  g_autoptr (GBytes) pixels = NULL;
  g_autoptr (GdkTexture) texture = NULL;

  gtk_widget_set_visible (GTK_WIDGET (self->preview), self->n_meshes == self->assets->len);
  if (self->n_meshes < self->assets->len)
    return;
  image = orr_addition_sketch (&addition, asset, PREVIEW_SIDE);
  pixels = g_bytes_new (image->pixels, (gsize) 4 * PREVIEW_SIDE * PREVIEW_SIDE);
  texture = gdk_memory_texture_new (PREVIEW_SIDE, PREVIEW_SIDE, GDK_MEMORY_R8G8B8A8, pixels,
                                    (gsize) 4 * PREVIEW_SIDE);
  gtk_image_set_from_paintable (self->preview, GDK_PAINTABLE (texture));
}

/* The first choice of each list names what was guessed, where all the files agree on it. */
static char *
name_guess (const char *guess)
{
  return guess ? g_strdup_printf (_("Automatic: %s"), guess) : g_strdup (_("Automatic"));
}

static const char *
guess_unit (const OrrAsset *asset)
{
  OrrAddition addition = { asset->recipe->path };
  const OrrUnit *unit = orr_units;

  orr_addition_guess (&addition, asset);
  while (unit[1].symbol && unit->metres != addition.unit)
    unit++;
  return _(unit->label);
}

static const char *
guess_up (const OrrAsset *asset)
{
  return _(orr_up_axes[asset->intake.up].label);
}

static GtkStringList *
start_choices (OrrImportForm *self, const char *(*guess) (const OrrAsset *asset))
{
  const char *common = NULL;
  gboolean agree = TRUE;
  GtkStringList *list = gtk_string_list_new (NULL);

  for (guint i = 0; i < self->assets->len; i++)
    if (is_mesh (self->assets->pdata[i]))
      {
        agree &= !common || g_str_equal (common, guess (self->assets->pdata[i]));
        common = guess (self->assets->pdata[i]);
      }
  gtk_string_list_take (list, name_guess (agree ? common : NULL));
  return list;
}

static void
fill_mesh_rows (OrrImportForm *self)
{
  g_autoptr (GtkStringList) units = start_choices (self, guess_unit);
  g_autoptr (GtkStringList) axes = start_choices (self, guess_up);

  for (const OrrUnit *unit = orr_units; unit->symbol; unit++)
    gtk_string_list_append (units, _(unit->label));
  for (OrrUpAxis axis = ORR_UP_X; axis <= ORR_UP_Z; axis++)
    gtk_string_list_append (axes, _(orr_up_axes[axis].label));
  adw_combo_row_set_model (self->unit, G_LIST_MODEL (units));
  adw_combo_row_set_model (self->up, G_LIST_MODEL (axes));
  adw_combo_row_set_selected (self->up, ((OrrAsset *) self->assets->pdata[0])->recipe->up);
  gtk_widget_set_visible (GTK_WIDGET (self->unit), self->n_meshes > 0);
  gtk_widget_set_visible (GTK_WIDGET (self->up), self->n_meshes > 0);
  gtk_widget_set_visible (self->origin_row, self->n_meshes > 1);
}

/* @picture may be NULL. */
static void
fill_picture_rows (OrrImportForm *self, const OrrAsset *picture)
{
  g_autoptr (GtkStringList) uses = gtk_string_list_new (NULL);
  OrrAddition guess;

  gtk_widget_set_visible (GTK_WIDGET (self->use), picture != NULL);
  gtk_widget_set_visible (self->width_row, picture != NULL);
  if (!picture)
    return;
  guess = (OrrAddition){ picture->recipe->path, picture->recipe->shape };
  orr_addition_guess (&guess, picture);
  for (OrrShape shape = ORR_SHAPE_FLOOR_PLAN; shape <= ORR_SHAPE_TERRAIN; shape++)
    gtk_string_list_append (uses, _(orr_shapes[shape].label));
  adw_combo_row_set_model (self->use, G_LIST_MODEL (uses));
  adw_combo_row_set_selected (self->use, guess.shape - ORR_SHAPE_FLOOR_PLAN);
  gtk_spin_button_set_value (self->width, guess.width);
  gtk_spin_button_set_value (self->height, guess.height);
}

static void
accept (GtkWidget *widget)
{
  gtk_widget_activate_default (widget);
}

static void
follow_number (OrrImportForm *self, GtkSpinButton *button)
{
  g_signal_connect_object (button, "changed", G_CALLBACK (update_size), self, G_CONNECT_SWAPPED);
  g_signal_connect_after (gtk_editable_get_delegate (GTK_EDITABLE (button)), "activate", G_CALLBACK (accept),
                          NULL);
}

OrrImportForm *
orr_import_form_new (GPtrArray *assets)
{
  OrrImportForm *self = g_object_new (ORR_TYPE_IMPORT_FORM, NULL);
  const OrrAsset *picture = NULL;

  self->assets = g_ptr_array_ref (assets);
  for (guint i = 0; i < assets->len; i++)
    if (is_mesh (assets->pdata[i]))
      self->n_meshes++;
    else
      picture = assets->pdata[i];
  fill_mesh_rows (self);
  fill_picture_rows (self, picture);
  update_size (self);
  update_preview (self);

  g_signal_connect_object (self->unit, "notify::selected", G_CALLBACK (update_size), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->up, "notify::selected", G_CALLBACK (update_size), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->up, "notify::selected", G_CALLBACK (update_preview), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->use, "notify::selected", G_CALLBACK (update_size), self, G_CONNECT_SWAPPED);
  follow_number (self, self->width);
  follow_number (self, self->height);
  return self;
}

static void
orr_import_form_finalize (GObject *object)
{
  g_ptr_array_unref (ORR_IMPORT_FORM (object)->assets);
  G_OBJECT_CLASS (orr_import_form_parent_class)->finalize (object);
}

static void
orr_import_form_class_init (OrrImportFormClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = orr_import_form_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, ORR_RESOURCE_PATH "/orr-import-form.ui");
  gtk_widget_class_bind_template_child (widget_class, OrrImportForm, preview);
  gtk_widget_class_bind_template_child (widget_class, OrrImportForm, size);
  gtk_widget_class_bind_template_child (widget_class, OrrImportForm, unit);
  gtk_widget_class_bind_template_child (widget_class, OrrImportForm, up);
  gtk_widget_class_bind_template_child (widget_class, OrrImportForm, use);
  gtk_widget_class_bind_template_child (widget_class, OrrImportForm, origin_row);
  gtk_widget_class_bind_template_child (widget_class, OrrImportForm, width_row);
  gtk_widget_class_bind_template_child (widget_class, OrrImportForm, height_row);
  gtk_widget_class_bind_template_child (widget_class, OrrImportForm, origin);
  gtk_widget_class_bind_template_child (widget_class, OrrImportForm, width);
  gtk_widget_class_bind_template_child (widget_class, OrrImportForm, height);
}

static void
orr_import_form_init (OrrImportForm *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
