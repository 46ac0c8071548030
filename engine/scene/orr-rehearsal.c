#include "scene/orr-rehearsal.h"

#include "base/orr-problems.h"
#include "sim/orr-routes.h"
#include "trace/orr-recorder.h"

static void
add_link (gpointer recorder, guint32 from, const char *from_port, gboolean from_input, guint32 to,
          const char *to_port, gboolean to_input)
{
  orr_recorder_add_link (recorder, from, from_port, from_input, to, to_port, to_input);
}

OrrTrace *
orr_rehearse (const OrrPopulation *population)
{
  g_autoptr (OrrRecorder) recorder = orr_recorder_new (population, G_MAXSIZE / 2);
  g_autoptr (OrrKernel) kernel = orr_kernel_new (FALSE, &(OrrKernelHooks){ 0 });
  g_autoptr (OrrRoutes) routes = orr_routes_new (population, kernel, add_link, recorder);
  g_autoptr (GPtrArray) problems = orr_problems_new ();

  orr_routes_add_models (routes);
  orr_routes_connect (routes, problems);
  return orr_recorder_snapshot (recorder, &(OrrEnding){ 0 }, 0);
}
