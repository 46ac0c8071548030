/* The user's own components. Each is saved as a bundle, which holds its meshes and can be handed on. */

#include "base/orr-error.h"
#include "formats/bundle/orr-bundle.h"
#include "model/orr-lineage.h"
#include "model/orr-tree-edit-private.h"
#include "model/orr-xml.h"
#include "project/orr-packing.h"
#include "project/orr-stock.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#define MAX_TITLE 50

static gboolean
has_letter (const char *text)
{
  while (*text && !g_unichar_isalpha (g_utf8_get_char (text)))
    text = g_utf8_next_char (text);
  return *text != '\0';
}

gboolean
orr_stock_check_title (const OrrStock *self, const char *title, const OrrStockItem *replaced, GError **error)
{
  const OrrStockItem *rival;

  if (!g_utf8_validate (title, -1, NULL) || !has_letter (title) || g_utf8_strlen (title, -1) > MAX_TITLE)
    return orr_refuse (error, _("A component’s name needs a letter, and may have %d characters"), MAX_TITLE);
  rival = orr_stock_find_titled (self, title);
  return !rival || (rival == replaced && rival->is_own) ||
         orr_refuse (error, _("The library has a component “%s” already"), rival->title);
}

static gboolean
write_file (const OrrDocument *document, const char *path, OrrLosses *losses, OrrJob *job, GError **error)
{
  return orr_bundle_sniff (path)
             ? orr_packing_write (&(OrrPackingList){ document, path }, path, losses, job, error)
             : orr_xml_save (document, path, error);
}

static gboolean
shares_file (const OrrStock *self, const OrrStockItem *component)
{
  for (guint i = 0; i < self->components->len; i++)
    if (orr_stock_get (self, i) != component && orr_stock_get (self, i)->document == component->document)
      return TRUE;
  return FALSE;
}

/* One that was renamed still has the key of its first title. */
static char *
choose_key (const OrrStock *self, const char *title)
{
  char *key = orr_transplant_make_key (title);

  for (guint number = 2; orr_stock_find (self, key, NULL); number++)
    {
      g_autofree char *numbered = g_strdup_printf ("%s %u", title, number);

      g_free (key);
      key = orr_transplant_make_key (numbered);
    }
  return key;
}

/* A file that is not this component's alone is never written over. */
static char *
choose_path (const OrrStock *self, const char *folder, const char *key, const OrrStockItem *replaced)
{
  g_autofree char *stem =
      g_strndup (key, strlen (key) - (g_str_has_suffix (key, "_type") ? strlen ("_type") : 0));
  char *path = g_strdup_printf ("%s/%s" ORR_BUNDLE_EXTENSION, folder, g_strdelimit (stem, "/.", '_'));

  for (guint number = 2; g_file_test (path, G_FILE_TEST_EXISTS) &&
                         !(replaced && g_str_equal (replaced->path, path) && !shares_file (self, replaced));
       number++)
    {
      g_free (path);
      path = g_strdup_printf ("%s/%s-%u" ORR_BUNDLE_EXTENSION, folder, stem, number);
    }
  return path;
}

gboolean
orr_stock_save (const OrrStock *self, OrrDocument *scratch, const OrrNode *model, const OrrCaption *caption,
                OrrLosses *losses, OrrJob *job, GError **error)
{
  const OrrStockItem *replaced = orr_stock_find_titled (self, caption->title);
  g_autofree char *folder = orr_stock_dup_own_folder ();
  g_autofree char *key = NULL, *path = NULL;
  g_autoptr (OrrDocument) document = NULL;

  if (!orr_stock_check_title (self, caption->title, replaced, error))
    return FALSE;
  key = replaced ? g_strdup (replaced->key) : choose_key (self, caption->title);
  if (!(document = orr_transplant_extract (scratch, model, key, caption, error)))
    return FALSE;
  if (g_mkdir_with_parents (folder, 0700) != 0)
    return orr_fail (error, ORR_ERROR_WRITE, folder, 0, "%s", g_strerror (errno));
  path = choose_path (self, folder, key, replaced);
  return orr_packing_write (&(OrrPackingList){ document, path }, path, losses, job, error) &&
         (!replaced || g_str_equal (replaced->path, path) || orr_stock_remove (self, replaced, error));
}

static gboolean
check_own (const OrrStockItem *component, GError **error)
{
  return component->is_own ||
         orr_refuse (error, _("“%s” comes with Orrery, and cannot be renamed or removed"), component->title);
}

/* Gives its entry @title, or for NULL takes that away. */
static gboolean
rewrite (const OrrStockItem *component, const char *title, GError **error)
{
  g_autoptr (OrrDocument) copy = orr_document_copy (component->document);
  const OrrNode *about =
      orr_document_lookup (copy, orr_node_find_child (component->definition, &orr_about_type)->id);

  orr_document_begin (copy, NULL, ORR_ORIGIN_IMPORT);
  if (title)
    orr_document_set (copy, about, "title", (OrrDatum){ .text = title });
  else
    orr_document_remove (copy, about);
  orr_document_commit (copy);
  return write_file (copy, component->path, NULL, NULL, error);
}

gboolean
orr_stock_rename (const OrrStock *self, const OrrStockItem *component, const char *title, GError **error)
{
  return check_own (component, error) && orr_stock_check_title (self, title, component, error) &&
         rewrite (component, title, error);
}

gboolean
orr_stock_remove (const OrrStock *self, const OrrStockItem *component, GError **error)
{
  if (!check_own (component, error))
    return FALSE;
  if (shares_file (self, component))
    return rewrite (component, NULL, error);
  return g_unlink (component->path) == 0 ||
         orr_fail (error, ORR_ERROR_WRITE, component->path, 0, "%s", g_strerror (errno));
}
