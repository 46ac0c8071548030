#include "base/orr-text.h"
#include "project/orr-inspect.h"
#include "scene/orr-lookout.h"
#include "scene/orr-stance.h"

static void
append_paths (GString *out, const OrrFrame *frame, guint32 a, guint32 b)
{
  g_autofree char *first = orr_frame_dup_path (frame, a);
  g_autofree char *second = orr_frame_dup_path (frame, b);

  orr_text_append_json (g_string_append_c (out, '['), first);
  orr_text_append_json (g_string_append_c (out, ','), second);
  g_string_append_c (out, ']');
}

void
orr_inspect_append_json_point (GString *out, OrrVec point)
{
  g_string_append_printf (out, "[%s,%s,%s]", orr_number_format_rounded (point.x, 14).text,
                          orr_number_format_rounded (point.y, 14).text,
                          orr_number_format_rounded (point.z, 14).text);
}

static void
append_encounter (GString *out, const OrrFrame *frame, const OrrEncounter *encounter)
{
  static const char *const kinds[] = { "touch", "near", "sensor" };
  const guint32 *actors = encounter->actors;

  g_string_append_printf (out, "\n{\"kind\":\"%s\",\"models\":", kinds[encounter->kind]);
  append_paths (out, frame, orr_stage_get_collider_body (frame->stage, actors[0]),
                orr_stage_get_collider_body (frame->stage, actors[1]));
  append_paths (g_string_append (out, ",\"shapes\":"), frame, actors[0], actors[1]);
  orr_inspect_append_json_point (g_string_append (out, ",\"point\":"),
                                 orr_vec_mix (encounter->points[0], encounter->points[1], 0.5));
  if (encounter->kind == ORR_ENCOUNTER_NEAR)
    g_string_append_printf (out, ",\"distance\":%s,\"clearance\":%s",
                            orr_number_format_rounded (encounter->distance, 12).text,
                            orr_number_format (encounter->clearance).text);
  g_string_append_c (out, '}');
}

void
orr_inspect_append_contacts (GString *out, const OrrFrame *frame, gboolean as_json)
{
  g_autoptr (OrrLookout) lookout = orr_lookout_new ();

  orr_lookout_look (lookout, frame, NULL, NULL);
  for (guint i = 0; i < lookout->encounters->len; i++)
    {
      g_autofree char *line =
          as_json ? NULL : orr_encounter_describe (orr_lookout_get_encounter (lookout, i), frame, TRUE);

      if (as_json)
        append_encounter (g_string_append (out, i > 0 ? "," : ""), frame,
                          orr_lookout_get_encounter (lookout, i));
      else
        g_string_append_printf (out, "%s%s\n", i > 0 ? "" : "\n", line);
    }
}
