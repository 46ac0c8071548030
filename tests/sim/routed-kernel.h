#pragma once

#include "model/orr-xml.h"
#include "sim/orr-routes.h"

/* A document with a kernel and its routes, and no behaviour until a test starts some. */
typedef struct
{
  OrrDocument *document;
  OrrPopulation *population;
  OrrKernel *kernel;
  OrrRoutes *routes;
  GPtrArray *problems;
} Rig;

static inline OrrDocument *
parse_elements (const char *elements)
{
  g_autofree char *text = g_strconcat ("<orrery>", elements, "</orrery>", NULL);
  g_autoptr (GPtrArray) problems = orr_problems_new ();
  g_autoptr (GError) error = NULL;
  OrrDocument *document = orr_xml_parse (orr_span (text), "test.orrery", "/", problems, &error);

  g_assert_no_error (error);
  g_assert_cmpstr (problems->len ? ((OrrProblem *) problems->pdata[0])->message : NULL, ==, NULL);
  return document;
}

/* Both the hooks and @on_link are given @self. */
static inline void
rig_init (Rig *self, const char *elements, gboolean is_parallel, OrrLinkFunc on_link)
{
  self->document = parse_elements (elements);
  self->problems = orr_problems_new ();
  self->population = orr_population_new (self->document, self->problems);
  self->kernel = orr_kernel_new (is_parallel, &(OrrKernelHooks){ .data = self });
  self->routes = orr_routes_new (self->population, self->kernel, on_link, self);
  g_assert_cmpuint (self->problems->len, ==, 0);
  orr_routes_add_models (self->routes);
}

static inline void
rig_clear (Rig *self)
{
  orr_routes_free (self->routes);
  orr_kernel_free (self->kernel);
  orr_population_free (self->population);
  g_ptr_array_unref (self->problems);
  orr_document_free (self->document);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Rig, rig_clear)
