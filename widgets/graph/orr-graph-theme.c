#include "orr-graph-theme.h"

#include "orr-compat.h"

void
orr_graph_theme_apply (OrrPlotter *pen, GtkWidget *widget)
{
  gboolean dark = adw_style_manager_get_dark (adw_style_manager_get_default ());

  pen->paper = orr_widget_get_named_color (widget, "view_bg_color");
  pen->ink = orr_color_mix (pen->paper, orr_widget_get_ink (widget) | 0xff, 0.88);
  pen->card = orr_color_mix (pen->paper, pen->ink, dark ? 0.1 : 0.035);
  pen->faint = orr_color_mix (pen->paper, pen->ink, 0.66);
  pen->line = orr_color_mix (pen->paper, pen->ink, 0.52);
  pen->accent = orr_widget_get_named_color (widget, "accent_color");
  pen->error = orr_widget_get_named_color (widget, "error_color");
  pen->glow = dark ? ORR_RGB (0xffb340) : ORR_RGB (0xe66100);
  pen->ready = dark ? ORR_RGB (0x57e389) : ORR_RGB (0x1b8553);
}
