#include "formats/citygml/orr-gml-tags.h"

/* A pattern is as for g_pattern_match_simple(). The first that fits wins. */
typedef struct
{
  const char *pattern;
  OrrGmlTagKind kind;
  OrrGmlRole role;
} Meaning;

/* clang-format off */
static const Meaning gml_meanings[] = {
  { "Polygon", ORR_TAG_POLYGON }, { "PolygonPatch", ORR_TAG_POLYGON }, { "Triangle", ORR_TAG_POLYGON },
  { "Rectangle", ORR_TAG_POLYGON }, { "LinearRing", ORR_TAG_RING }, { "Ring", ORR_TAG_RING },
  { "posList", ORR_TAG_POSITIONS }, { "pos", ORR_TAG_POSITION }, { "coordinates", ORR_TAG_TUPLES },
  { "OrientableSurface", ORR_TAG_ORIENTABLE }, { "*Surface", ORR_TAG_GEOMETRY }, { "*Solid", ORR_TAG_GEOMETRY },
  { "*Curve", ORR_TAG_GEOMETRY }, { "*Point", ORR_TAG_GEOMETRY }, { "*Geometry", ORR_TAG_GEOMETRY },
  { "LineString", ORR_TAG_GEOMETRY }, { "Tin", ORR_TAG_GEOMETRY }, { "*Coverage", ORR_TAG_IGNORED },
  { "boundedBy", ORR_TAG_IGNORED }, { "name", ORR_TAG_NAME }, { "featureMember*", ORR_TAG_MEMBER }, { 0 },
};

static const Meaning city_meanings[] = {
  { "cityObjectMember", ORR_TAG_MEMBER }, { "featureMember", ORR_TAG_MEMBER }, { "member", ORR_TAG_MEMBER },
  { "extent", ORR_TAG_IGNORED }, { "lod?TerrainIntersection*", ORR_TAG_IGNORED }, { "CityObjectRelation", ORR_TAG_IGNORED },
  { "Appearance", ORR_TAG_APPEARANCE }, { "X3DMaterial", ORR_TAG_MATERIAL },
  { "ParameterizedTexture", ORR_TAG_TEXTURE }, { "GeoreferencedTexture", ORR_TAG_TEXTURE },
  { "ImplicitGeometry", ORR_TAG_IMPLICIT }, { "transformationMatrix", ORR_TAG_MATRIX },
  { "referencePoint", ORR_TAG_ANCHOR }, { "libraryObject", ORR_TAG_LIBRARY }, { "*Attribute", ORR_TAG_GENERIC },
  { "*AttributeSet", ORR_TAG_GENERIC }, { 0 },
};

/* These go for the names of classes only, which start with a capital. */
static const Meaning class_meanings[] = {
  { "RoofSurface", ORR_TAG_SURFACE, ORR_ROLE_ROOF }, { "*WallSurface", ORR_TAG_SURFACE, ORR_ROLE_WALL },
  { "*CeilingSurface", ORR_TAG_SURFACE, ORR_ROLE_WALL }, { "GroundSurface", ORR_TAG_SURFACE, ORR_ROLE_FLOOR },
  { "*FloorSurface", ORR_TAG_SURFACE, ORR_ROLE_FLOOR }, { "*ClosureSurface", ORR_TAG_SURFACE, ORR_ROLE_CLOSURE },
  { "Window", ORR_TAG_SURFACE, ORR_ROLE_WINDOW }, { "WindowSurface", ORR_TAG_SURFACE, ORR_ROLE_WINDOW },
  { "Door", ORR_TAG_SURFACE, ORR_ROLE_DOOR }, { "DoorSurface", ORR_TAG_SURFACE, ORR_ROLE_DOOR },
  { "AuxiliaryTraffic*", ORR_TAG_SURFACE, ORR_ROLE_VERGE }, { "Traffic*", ORR_TAG_SURFACE }, { "*Surface", ORR_TAG_SURFACE },
  { "*Relief", ORR_TAG_SURFACE }, { "ClearanceSpace", ORR_TAG_IGNORED },
  { "Building", ORR_TAG_OBJECT }, { "Bridge", ORR_TAG_OBJECT }, { "Tunnel", ORR_TAG_OBJECT }, { "*Part", ORR_TAG_OBJECT },
  { "*Installation", ORR_TAG_OBJECT }, { "*Room", ORR_TAG_OBJECT }, { "HollowSpace", ORR_TAG_OBJECT },
  { "*Furniture", ORR_TAG_OBJECT }, { "*Construct*Element", ORR_TAG_OBJECT }, { "Storey", ORR_TAG_OBJECT },
  { "BuildingUnit", ORR_TAG_OBJECT }, { "Section", ORR_TAG_OBJECT }, { "Intersection", ORR_TAG_OBJECT },
  { "Marking", ORR_TAG_OBJECT }, { "Road", ORR_TAG_OBJECT }, { "Railway", ORR_TAG_OBJECT }, { "Track", ORR_TAG_OBJECT },
  { "Square", ORR_TAG_OBJECT }, { "WaterBody", ORR_TAG_OBJECT }, { "LandUse", ORR_TAG_OBJECT },
  { "PlantCover", ORR_TAG_OBJECT }, { "SolitaryVegetationObject", ORR_TAG_OBJECT }, { "ReliefFeature", ORR_TAG_OBJECT },
  { "GenericCityObject", ORR_TAG_OBJECT }, { "Generic*Space", ORR_TAG_OBJECT }, { "OtherConstruction", ORR_TAG_OBJECT },
  { "CityObjectGroup", ORR_TAG_OBJECT }, { 0 },
};

#define PLAIN(hex) ORR_RGB (hex), ORR_RGB (hex)
#define WALL ORR_RGB (0xece6da)

static const OrrGmlStyle styles[] = {
  { "Building", WALL, ORR_RGB (0x8d95a3), TRUE }, { "Solitary", PLAIN (0x6a9c5a), TRUE }, { "PlantCover", PLAIN (0x86b06e) },
  { "Relief", PLAIN (0xb4c29a) }, { "TINRelief", PLAIN (0xb4c29a) }, { "LandUse", PLAIN (0xcdd0b4) },
  { "Water", PLAIN (0x7fb0d6) }, { "Marking", PLAIN (0xf2f2ee) }, { "Road", PLAIN (0x7d828a) },
  { "Section", PLAIN (0x7d828a) }, { "Intersection", PLAIN (0x7d828a) }, { "Transportation", PLAIN (0x7d828a) },
  { "Square", PLAIN (0xb8b4ab) }, { "Railway", PLAIN (0x8c8178) }, { "Track", PLAIN (0xb5a68c) },
  { "CityObjectGroup", PLAIN (0xbfc3c9) }, { "", PLAIN (0xbfc3c9), TRUE },
};

static const OrrColor role_colors[] = {
  [ORR_ROLE_WALL] = WALL, [ORR_ROLE_ROOF] = ORR_RGB (0xb8664f), [ORR_ROLE_FLOOR] = ORR_RGB (0x9d9a94),
  [ORR_ROLE_WINDOW] = ORR_RGB (0x7fa3bd), [ORR_ROLE_DOOR] = ORR_RGB (0x7a5a42), [ORR_ROLE_VERGE] = ORR_RGB (0xa3b38c),
  [ORR_ROLE_CLOSURE] = 0,
};
/* clang-format on */

static const Meaning *
find_meaning (const Meaning *meanings, const char *name)
{
  while (meanings->pattern && !g_pattern_match_simple (meanings->pattern, name))
    meanings++;
  return meanings;
}

OrrGmlTag
orr_gml_classify (const char *name, gboolean is_of_gml)
{
  const Meaning *meaning = find_meaning (is_of_gml ? gml_meanings : city_meanings, name);

  if (meaning->pattern || is_of_gml)
    return (OrrGmlTag){ meaning->kind, ORR_ROLE_NONE, -1 };
  if (g_str_has_prefix (name, "lod") && g_ascii_isdigit (name[3]) && !g_str_has_suffix (name, "Type"))
    return (OrrGmlTag){ ORR_TAG_GEOMETRY, ORR_ROLE_NONE, name[3] - '0' };
  if (g_ascii_isupper (*name))
    meaning = find_meaning (class_meanings, name);
  return (OrrGmlTag){ meaning->kind, meaning->role, -1 };
}

const OrrGmlStyle *
orr_gml_find_style (const char *type)
{
  const OrrGmlStyle *style = styles;

  while (!g_str_has_prefix (type, style->prefix))
    style++;
  return style;
}

OrrColor
orr_gml_choose_color (const OrrGmlStyle *style, OrrGmlRole role, OrrVec normal, guint32 variant)
{
  static const OrrColor walls[] = { WALL, ORR_RGB (0xfbf7ef), ORR_RGB (0xf5e3c8), ORR_RGB (0xe2e6ea),
                                    ORR_RGB (0xf0dcd0) };
  OrrColor color = role_colors[role] ? role_colors[role] : fabs (normal.z) > 0.3 ? style->top : style->side;

  return color == WALL ? walls[variant % G_N_ELEMENTS (walls)] : color;
}
