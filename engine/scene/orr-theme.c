#include "scene/orr-theme.h"

const OrrTheme *
orr_theme_get (gboolean dark)
{
  static const OrrTheme light_theme = {
    .ground = ORR_RGB (0xeef0f4),
    .grid = ORR_RGB (0xd9dde5),
    .shadow = 0x1b234052,
    .platforms = { ORR_RGB (0xffffff), ORR_RGB (0xdfe7f3) },
    .plate = ORR_RGB (0xaab1bf),
    .model = ORR_RGB (0x7fa3d1),
    .active = ORR_RGB (0xf5b13d),
    .wire = ORR_RGB (0x939cae),
    .message = ORR_RGB (0xd1440c),
    .selection = ORR_RGB (0x1c71d8),
    .label = 0xffffffe6,
    .ink = ORR_RGB (0x1f2430),
    .dim_ink = ORR_RGB (0x505869),
    .axes = { ORR_RGB (0xe0364a), ORR_RGB (0x26a269), ORR_RGB (0x3577e6) },
    .rig = ORR_RGB (0x8a3fc7),
    .alarm = ORR_RGB (0xd91e2a),
    .caution = ORR_RGB (0xf29a0a),
    .seam = ORR_RGB (0xffe83d),
    .sensor = ORR_RGB (0x0b8fa3),
    .tripped = ORR_RGB (0x12a04a),
  };
  static const OrrTheme dark_theme = {
    .ground = ORR_RGB (0x1d1f25),
    .grid = ORR_RGB (0x2d3039),
    .shadow = 0x00000080,
    .platforms = { ORR_RGB (0x363a45), ORR_RGB (0x474e5e) },
    .plate = ORR_RGB (0x4b505d),
    .model = ORR_RGB (0x6c93c6),
    .active = ORR_RGB (0xf5b13d),
    .wire = ORR_RGB (0x8c95a8),
    .message = ORR_RGB (0xff8a4d),
    .selection = ORR_RGB (0x78aeed),
    .label = 0x17181de0,
    .ink = ORR_RGB (0xf3f4f7),
    .dim_ink = ORR_RGB (0xbcc2cf),
    .axes = { ORR_RGB (0xf8616f), ORR_RGB (0x4fcf8a), ORR_RGB (0x62a0f5) },
    .rig = ORR_RGB (0xcf9cf5),
    .alarm = ORR_RGB (0xf0353f),
    .caution = ORR_RGB (0xffab24),
    .seam = ORR_RGB (0xffe83d),
    .sensor = ORR_RGB (0x3ec7dc),
    .tripped = ORR_RGB (0x47e585),
  };

  return dark ? &dark_theme : &light_theme;
}
