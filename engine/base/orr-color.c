#include "base/orr-color.h"

OrrColorParts
orr_color_split (OrrColor color)
{
  return (OrrColorParts){ (color >> 24) / 255.0, (color >> 16 & 0xff) / 255.0, (color >> 8 & 0xff) / 255.0,
                          (color & 0xff) / 255.0 };
}

static OrrColor
to_byte (double part)
{
  return (OrrColor) (CLAMP (part, 0, 1) * 510 + 1) / 2;
}

OrrColor
orr_color_join (OrrColorParts parts)
{
  return to_byte (parts.red) << 24 | to_byte (parts.green) << 16 | to_byte (parts.blue) << 8 |
         to_byte (parts.alpha);
}

OrrColor
orr_color_mix (OrrColor from, OrrColor to, double amount)
{
  int weight = (int) (CLAMP (amount, 0, 1) * 256);
  OrrColor mixed = 0;

  for (int shift = 0; shift < 32; shift += 8)
    mixed |= ((from >> shift & 0xff) * (guint) (256 - weight) + (to >> shift & 0xff) * (guint) weight) >>
             8 << shift;
  return mixed;
}

OrrColor
orr_color_with_alpha (OrrColor color, double alpha)
{
  return (color & 0xffffff00) | to_byte (alpha);
}

OrrColor
orr_color_get_ink (OrrColor background)
{
  OrrColorParts parts = orr_color_split (background);

  return 0.299 * parts.red + 0.587 * parts.green + 0.114 * parts.blue > 0.55 ? ORR_RGB (0x1c1c22)
                                                                             : ORR_RGB (0xffffff);
}

gboolean
orr_color_parse (const char *text, OrrColor *out)
{
  gsize length = strlen (text);
  guint32 rgb = 0;

  if (text[0] != '#' || (length != 4 && length != 7))
    return FALSE;
  for (const char *p = text + 1; *p; p++)
    {
      int digit = g_ascii_xdigit_value (*p);

      if (digit < 0)
        return FALSE;
      rgb = length == 4 ? rgb << 8 | (guint) digit * 0x11 : rgb << 4 | (guint) digit;
    }
  *out = ORR_RGB (rgb);
  return TRUE;
}

OrrDigits
orr_color_format (OrrColor color)
{
  OrrDigits out;

  g_snprintf (out.text, sizeof out.text, "#%06x", color >> 8);
  return out;
}

OrrColor
orr_color_category (guint index)
{
  /* Okabe and Ito's seven, then three of Paul Tol's. */
  static const guint32 colors[] = { 0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7, 0x56b4e9,
                                    0xd55e00, 0xf0e442, 0x332288, 0x882255, 0x999933 };

  return ORR_RGB (colors[index % G_N_ELEMENTS (colors)]);
}

OrrColor
orr_color_scale (double position)
{
  static const guint32 stops[] = { 0xfbf3cf, 0xf9c95c, 0xee8545, 0xcc4568, 0x842a81, 0x2f1a5e };
  double scaled = CLAMP (position, 0, 1) * (G_N_ELEMENTS (stops) - 1);
  guint stop = MIN ((guint) scaled, G_N_ELEMENTS (stops) - 2);

  return orr_color_mix (ORR_RGB (stops[stop]), ORR_RGB (stops[stop + 1]), scaled - stop);
}
