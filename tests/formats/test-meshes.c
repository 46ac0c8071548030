#include "base/orr-error.h"
#include "formats/mesh/orr-image-file.h"
#include "orr-test-png.h"
#include "project/orr-addition.h"

#include <sys/stat.h>

#define assert_near(vec, ...)                                                                                \
  g_assert_cmpfloat (orr_vec_length (orr_vec_sub (vec, (OrrVec){ __VA_ARGS__ })), <, 1e-5)

/* Each of these is 2 wide, 1 deep and 4 high, away from the origin. */
#define OBJ_POINTS "v 5 5 5\nv 7 5 5\nv 5 5 4\nv 5 9 5\n"
#define OBJ OBJ_POINTS "f 1 3 2\nf 1 2 4\nf 2 3 4\nf 3 1 4\n"
#define FACET(a, b, c)                                                                                       \
  "facet normal 0 0 0\nouter loop\nvertex " a "\nvertex " b "\nvertex " c "\nendloop\nendfacet\n"
#define STL                                                                                                  \
  "solid t\n" FACET ("5 5 5", "5 6 5", "7 5 5") FACET ("5 5 5", "7 5 5", "5 5 9")                            \
      FACET ("7 5 5", "5 6 5", "5 5 9") FACET ("5 6 5", "5 5 5", "5 5 9") "endsolid t\n"
#define PLY_HEADER                                                                                           \
  "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty float z\n"          \
  "property uchar red\nproperty uchar green\nproperty uchar blue\nelement face 4\nproperty list uchar int vertex_indices\nend_header\n"
#define PLY                                                                                                  \
  PLY_HEADER                                                                                                 \
  "5 5 5 255 0 0\n7 5 5 0 255 0\n5 6 5 0 0 255\n5 5 9 10 20 30\n3 0 2 1\n3 0 1 3\n3 1 2 3\n3 2 0 3\n"

/* In centimetres, and mirrored by its node. */
#define DAE                                                                                                       \
  "<COLLADA xmlns='http://www.collada.org/2005/11/COLLADASchema' version='1.4.1'>"                                \
  "<asset><unit meter='0.01'/><up_axis>Z_UP</up_axis></asset><library_geometries><geometry id='g'><mesh>"         \
  "<source id='p'><float_array id='a' count='12'>0 0 0 100 0 0 0 100 0 0 0 400</float_array><technique_common>"   \
  "<accessor source='#a' count='4' stride='3'><param name='X' type='float'/><param name='Y' type='float'/>"       \
  "<param name='Z' type='float'/></accessor></technique_common></source>"                                         \
  "<vertices id='v'><input semantic='POSITION' source='#p'/></vertices><triangles count='4'>"                     \
  "<input semantic='VERTEX' source='#v' offset='0'/><p>0 2 1 0 1 3 1 2 3 2 0 3</p></triangles></mesh></geometry>" \
  "</library_geometries><library_visual_scenes><visual_scene id='s'><node><translate>900 0 0</translate>"         \
  "<scale>-2 1 1</scale><instance_geometry url='#g'/></node></visual_scene></library_visual_scenes>"              \
  "<scene><instance_visual_scene url='#s'/></scene></COLLADA>"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>

/* Assimp does not free what it has made of a file that it then refuses. */
const char *
__lsan_default_suppressions (void)
{
  return "leak:libassimp.so\n";
}
#endif

static OrrAsset *
read_file (const char *name, const char *text, OrrRecipe recipe)
{
  g_autofree char *path = text ? orr_test_write (name, text, -1) : orr_test_path (name);

  recipe.shape = recipe.shape ? recipe.shape : ORR_SHAPE_MESH;
  recipe.path = path;
  recipe.texture = recipe.texture ? recipe.texture : "";
  return orr_asset_read (&recipe, NULL);
}

static OrrAsset *
read_painted (const char *name, const char *text)
{
  return read_file (name, text, (OrrRecipe){ .stretch = TRUE, .painted = TRUE });
}

static OrrVec
get_corner (const OrrMesh *mesh, guint index)
{
  return orr_vertex_get_position (orr_mesh_get_corner (mesh, index));
}

static void
assert_tetrahedron (const OrrAsset *asset, OrrVec half)
{
  OrrBox bounds = ORR_BOX_EMPTY;
  double volume = 0;

  g_assert_no_error (asset->error);
  g_assert_cmpuint (asset->mesh->indices->len, ==, 12);
  assert_near (orr_box_get_size (asset->mesh->source), 2, 1, 4);
  for (guint i = 0; i < 12; i++)
    orr_box_add_point (&bounds, get_corner (asset->mesh, i));
  for (guint i = 0; i < 12; i += 3)
    volume += orr_vec_dot (get_corner (asset->mesh, i),
                           orr_vec_cross (get_corner (asset->mesh, i + 1), get_corner (asset->mesh, i + 2))) /
              6;
  assert_near (bounds.max, half.x, half.y, half.z);
  assert_near (bounds.min, -half.x, -half.y, -half.z);
  g_assert_cmpfloat_with_epsilon (volume, 8 * half.x * half.y * half.z / 6, 1e-6);
}

static const char *const samples[][2] = {
  { "y-up.obj", OBJ }, { "z-up.STL", STL }, { "scan.ply", PLY }, { "part.dae", DAE }
};

static void
test_formats (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (samples); i++)
    {
      g_autoptr (OrrAsset) fitted = read_file (samples[i][0], samples[i][1], (OrrRecipe){ 0 });
      g_autoptr (OrrAsset) filled = read_painted (samples[i][0], samples[i][1]);

      assert_tetrahedron (fitted, (OrrVec){ 0.25, 0.125, 0.5 });
      assert_tetrahedron (filled, (OrrVec){ 0.5, 0.5, 0.5 });
      g_assert_cmpint (fitted->mesh->flags, ==, 0);
      g_assert_cmpint (filled->mesh->flags, ==,
                       g_str_has_suffix (samples[i][0], ".ply") ? ORR_MESH_IS_PAINTED : 0);
    }
}

/* What the dialog foretells from one reading is what another reading gives. */
static void
test_up_axes (void)
{
  static const double heights[][3] = { { 2, 4, 1 }, { 2, 1, 4 }, { 2, 1, 4 }, { 2, 1, 4 } };

  for (guint i = 0; i < G_N_ELEMENTS (samples); i++)
    for (OrrUpAxis up = ORR_UP_X; up <= ORR_UP_Z; up++)
      {
        g_autoptr (OrrAsset) usual = read_painted (samples[i][0], samples[i][1]);
        g_autoptr (OrrAsset) turned = read_file (samples[i][0], NULL, (OrrRecipe){ .up = up });
        OrrBox foretold =
            orr_addition_measure (&(OrrAddition){ usual->recipe->path, .up = up, .unit = 1 }, usual);

        g_assert_cmpfloat_with_epsilon (orr_box_get_size (turned->mesh->source).z, heights[i][up - ORR_UP_X],
                                        1e-5);
        assert_near (orr_vec_sub (foretold.min, turned->mesh->source.min), 0);
        assert_near (orr_vec_sub (foretold.max, turned->mesh->source.max), 0);
      }
}

static OrrColor
get_color (const OrrMesh *mesh, guint part)
{
  return orr_vertex_get_color (orr_mesh_get_corner (mesh, orr_mesh_get_part (mesh, part)->first));
}

#define TEXTURED_OBJ                                                                                         \
  "mtllib Two Parts.mtl\n" OBJ_POINTS "vt 0 0.25\nusemtl glass\nf 1 3 2\nusemtl wood\nf 1/1 2/1 4/1\n"

static OrrAsset *
read_textured (const char *texture)
{
  g_autofree char *materials =
      g_strconcat ("newmtl glass\nKd 1 0.2 0\nd 0.4\nnewmtl wood\nmap_Kd ", texture, "\n", NULL);

  g_free (orr_test_write ("two parts.mtl", materials, -1));
  return read_painted ("parts.obj", TEXTURED_OBJ);
}

static void
test_materials (void)
{
  static const char *const spellings[] = { "maps/wood.png", "Maps\\WOOD.png",
                                           "C:\\Users\\someone\\beside.png" };

  orr_test_write_png ("maps/wood.png", 2, 1, (guint32[]){ 0x102030ff, 0x405060ff }, FALSE);
  orr_test_write_png ("beside.png", 2, 1, (guint32[]){ 0x102030ff, 0x405060ff }, FALSE);
  for (guint i = 0; i < G_N_ELEMENTS (spellings); i++)
    {
      g_autoptr (OrrAsset) asset = read_textured (spellings[i]);
      const OrrMeshPart *wood;

      g_assert_no_error (asset->error);
      g_assert_cmpuint (asset->mesh->parts->len, ==, 2);
      g_assert_cmphex (get_color (asset->mesh, 0), ==, 0xff330066);
      g_assert_true (orr_mesh_get_part (asset->mesh, 0)->is_translucent);
      wood = orr_mesh_get_part (asset->mesh, 1);
      g_assert_false (wood->is_translucent);
      g_assert_cmphex (get_color (asset->mesh, 1), ==, 0xffffffff);
      g_assert_cmpmem (wood->texture->pixels, 8, "\x10\x20\x30\xff\x40\x50\x60\xff", 8);
      g_assert_cmpfloat (orr_mesh_get_corner (asset->mesh, wood->first)->uv[1], ==, 0.75);
    }
}

static void
test_missing_texture_is_a_warning (void)
{
  g_autoptr (OrrAsset) remote = read_textured ("https://example.invalid/wood.png");
  g_autoptr (OrrAsset) missing = read_textured ("wood.png");

  g_assert_nonnull (remote->mesh);
  g_assert_nonnull (strstr (remote->error->message, "never fetched"));
  g_assert_nonnull (missing->mesh);
  g_assert_nonnull (strstr (missing->error->message, "wood.png: there is no such file"));
  g_assert_false (orr_intake_is_stale (&missing->intake));
  orr_test_write_png ("wood.png", 1, 1, (guint32[]){ 0x102030ff }, FALSE);
  g_assert_true (orr_intake_is_stale (&missing->intake));
}

/* One triangle with @material, @n_triangles times over, which the scene shows under two nodes and @n_more. */
static char *
make_gltf (const char *buffer_uri, const char *material, guint n_triangles, guint n_more)
{
  static const float numbers[] = { 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0.25f, 0, 0.25f, 0, 0.25f };
  g_autoptr (GByteArray) png = orr_test_make_png (1, 1, (guint32[]){ 0x11223380 }, FALSE);
  g_autoptr (GByteArray) buffer =
      g_byte_array_append (g_byte_array_new (), (const guint8 *) numbers, sizeof numbers);
  g_autoptr (GString) text = g_string_new ("{'asset':{'version':'2.0'},'scene':0,'scenes':[{'nodes':[0");
  g_autofree char *picture = g_base64_encode (png->data, png->len);
  g_autofree char *data = NULL;

  for (guint i = 0; i < n_triangles; i++)
    g_byte_array_append (buffer, (const guint8 *) "\0\1\2", 3);
  data = g_base64_encode (buffer->data, buffer->len);
  for (guint i = 0; i < n_more; i++)
    g_string_append_printf (text, ",%u", i + 2);
  g_string_append (
      text, "]}],'nodes':[{'mesh':0,'children':[1],'scale':[2,2,2]},{'mesh':0,'translation':[3,0,-1]}");
  for (guint i = 0; i < n_more; i++)
    g_string_append (text, ",{'mesh':0}");
  g_string_append_printf (
      text,
      "],'meshes':[{'primitives':[{'attributes':{'POSITION':0,'TEXCOORD_0':1},'indices':2,'material':0}]}],"
      "'materials':[{%s}],'textures':[{'source':0}],'images':[{'uri':'data:image/png;base64,%s'}],"
      "'accessors':[{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'},"
      "{'bufferView':0,'byteOffset':36,'componentType':5126,'count':3,'type':'VEC2'},"
      "{'bufferView':0,'byteOffset':60,'componentType':5121,'count':%u,'type':'SCALAR'}],"
      "'bufferViews':[{'buffer':0,'byteLength':%u}],'buffers':[{'byteLength':%u,'uri':'%s%s'}]}",
      material, picture, 3 * n_triangles, buffer->len, buffer->len,
      buffer_uri ? buffer_uri : "data:application/octet-stream;base64,", buffer_uri ? "" : data);
  g_free (orr_test_write ("the data.bin", (const char *) buffer->data, buffer->len));
  return g_strdelimit (g_strdup (text->str), "'", '"');
}

#define PAINT "'pbrMetallicRoughness':{'baseColorFactor':[0.2159,1,0,0.6],'baseColorTexture':{'index':0}}"

static void
test_gltf (void)
{
  g_autofree char *blended_text = make_gltf (NULL, PAINT ",'alphaMode':'BLEND'", 1, 0);
  g_autofree char *opaque_text = make_gltf ("the%20data.bin", PAINT, 1, 0);
  g_autoptr (OrrAsset) blended = read_painted ("blended.gltf", blended_text);
  g_autoptr (OrrAsset) opaque = read_painted ("opaque.gltf", opaque_text);

  g_assert_no_error (blended->error);
  g_assert_no_error (opaque->error);
  g_assert_cmpuint (blended->mesh->indices->len, ==, 6);
  assert_near (blended->mesh->source.max, 8, 2, 2);
  g_assert_cmpfloat (orr_mesh_get_corner (blended->mesh, 0)->uv[1], ==, 0.25);

  /* A linear 0.2159 is 128 in sRGB. */
  g_assert_cmphex (get_color (blended->mesh, 0), ==, 0x80ff0099);
  g_assert_cmpmem (orr_mesh_get_part (blended->mesh, 0)->texture->pixels, 4, "\x11\x22\x33\x80", 4);
  g_assert_cmphex (get_color (opaque->mesh, 0), ==, 0x80ff00ff);
  g_assert_false (orr_mesh_get_part (opaque->mesh, 0)->is_translucent);
}

static void
append_glb_chunk (GByteArray *file, const char *type, const void *data, gsize size, const char *padding)
{
  g_byte_array_append (file, (const guint8 *) &(guint32){ GUINT32_TO_LE ((size + 3) / 4 * 4) }, 4);
  g_byte_array_append (file, (const guint8 *) type, 4);
  g_byte_array_append (file, data, (guint) size);
  g_byte_array_append (file, (const guint8 *) padding, -size % 4);
}

/* A triangle, 2 wide and 4 high, whose green texture is in the binary chunk. */
static GByteArray *
make_glb (void)
{
  static const float numbers[] = { 0, 0, 0, 2, 0, 0, 0, 4, 0, 0, 0, 1, 0, 0, 1 };
  g_autoptr (GByteArray) buffer = orr_test_make_png (1, 1, (guint32[]){ 0x00ff00ff }, FALSE);
  g_autofree char *text = g_strdup_printf (
      "{'asset':{'version':'2.0'},'scene':0,'scenes':[{'nodes':[0]}],'nodes':[{'mesh':0}],"
      "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'TEXCOORD_0':1},'material':0}]}],"
      "'materials':[{'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}}],'textures':[{'source':0}],"
      "'images':[{'bufferView':1,'mimeType':'image/png'}],"
      "'accessors':[{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'},"
      "{'bufferView':0,'byteOffset':36,'componentType':5126,'count':3,'type':'VEC2'}],"
      "'bufferViews':[{'buffer':0,'byteLength':60},{'buffer':0,'byteOffset':60,'byteLength':%u}],"
      "'buffers':[{'byteLength':%u}]}",
      buffer->len, buffer->len + 60);
  GByteArray *file = g_byte_array_append (g_byte_array_new (), (const guint8 *) "glTF\2\0\0\0size", 12);

  g_byte_array_prepend (buffer, (const guint8 *) numbers, sizeof numbers);
  append_glb_chunk (file, "JSON", g_strdelimit (text, "'", '"'), strlen (text), "   ");
  append_glb_chunk (file, "BIN", buffer->data, buffer->len, "\0\0");
  memcpy (file->data + 8, &(guint32){ GUINT32_TO_LE (file->len) }, 4);
  return file;
}

static OrrAsset *
read_glb (const GByteArray *file, guint size)
{
  g_free (orr_test_write ("sign.glb", (const char *) file->data, size));
  return read_painted ("sign.glb", NULL);
}

static void
test_glb (void)
{
  g_autoptr (GByteArray) file = make_glb ();
  g_autoptr (OrrAsset) whole = read_glb (file, file->len);
  g_autoptr (OrrImage) sketch = NULL;
  guint n_green = 0;

  g_assert_no_error (whole->error);
  assert_near (orr_box_get_size (whole->mesh->source), 2, 0, 4);
  sketch = orr_addition_sketch (&(OrrAddition){ whole->recipe->path }, whole, 32);
  for (gsize i = 0; i < (gsize) sketch->width * sketch->height; i++)
    n_green += sketch->pixels[4 * i] == 0 && sketch->pixels[4 * i + 1] > 100;
  g_assert_cmpuint (n_green, >, 50);

  for (guint size = 0; size < file->len - 4; size += 13)
    {
      g_autoptr (OrrAsset) cut = read_glb (file, size);

      g_assert_null (cut->mesh);
      g_assert_nonnull (strstr (cut->error->message, "sign.glb"));
    }
}

static void
assert_refused (OrrAsset *asset, const char *cause)
{
  g_assert_null (asset->mesh);
  g_assert_true (g_str_has_prefix (asset->error->message, asset->recipe->path));
  if (!strstr (asset->error->message, cause))
    g_error ("“%s” does not say “%s”", asset->error->message, cause);
  orr_asset_unref (asset);
}

static void
test_bad_meshes (void)
{
  static const char *const texts[] = { "",
                                       "this is no mesh at all\n",
                                       "v 0 0 0\nv 1 1 1\nl 1 2\n",
                                       "v 0 0 0\nv 1 0 0\nf 1 2 9\n",
                                       "v 1 1 1\nv 1 1 1\nv 1 1 1\nf 1 2 3\n",
                                       "v 0 0 0\nv 1e99 0 0\nv 0 1 0\nf 1 2 3\n" };
  g_autofree char *remote = make_gltf ("https://example.invalid/data.bin", "", 1, 0);
  g_autofree char *crowd = make_gltf (NULL, "", 5000, 1000);
  g_autofree char *pipe = orr_test_path ("pipe.obj");

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    assert_refused (read_painted ("bad.obj", texts[i]), "");
  assert_refused (read_painted ("missing.obj", NULL), "no such file");
  assert_refused (read_painted ("remote.gltf", remote), "never fetched");
  assert_refused (read_painted ("crowd.gltf", crowd), "5 million");
  g_assert_cmpint (mkfifo (pipe, 0600), ==, 0);
  assert_refused (read_painted ("pipe.obj", NULL), "not a file");
}

/* Half of a download must end in a mesh or a message. */
static void
test_cut_files (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (samples); i++)
    for (gsize length = 0; length < strlen (samples[i][1]); length++)
      {
        g_autofree char *text = g_strndup (samples[i][1], length);
        g_autoptr (OrrAsset) asset = read_painted (samples[i][0], text);

        g_assert_true (asset->mesh || g_str_has_prefix (asset->error->message, asset->recipe->path));
        g_assert_true (!asset->mesh || !g_str_has_suffix (samples[i][0], ".ply") ||
                       length == strlen (PLY) - 1);
      }
}

static double
find_height (const OrrMesh *terrain, double x, double y)
{
  return 1.5 - orr_mesh_hit (terrain, (OrrRay){ { x, y, 1 }, { 0, 0, -1 } });
}

static void
test_terrain (void)
{
  g_autoptr (OrrAsset) deep = NULL;
  g_autoptr (OrrAsset) shallow = NULL;

  /* All of these are one level in eight bits. */
  orr_test_write_png ("deep.png", 3, 2, (guint32[]){ 1030, 1040, 1130, 1080, 1050, 1055 }, TRUE);
  orr_test_write_png ("shallow.png", 3, 1, (guint32[]){ 0x202020ff, 0x404040ff, 0xa0a0a0ff }, FALSE);
  deep = read_file ("deep.png", NULL, (OrrRecipe){ ORR_SHAPE_TERRAIN });
  shallow = read_file ("shallow.png", NULL, (OrrRecipe){ ORR_SHAPE_TERRAIN });
  g_assert_cmpfloat_with_epsilon (find_height (deep->mesh, 0, 0.5), 0.1, 1e-6);
  g_assert_cmpfloat_with_epsilon (find_height (deep->mesh, 0.5, 0.5), 1, 1e-6);
  g_assert_cmpfloat_with_epsilon (find_height (deep->mesh, -0.5, -0.5), 0.5, 1e-6);
  g_assert_cmpfloat_with_epsilon (find_height (deep->mesh, 0, 0), 0.15, 1e-6);
  g_assert_cmpfloat_with_epsilon (find_height (shallow->mesh, 0, 0.2), 0.25, 1e-6);
}

static void
test_large_pictures_are_scaled_down (void)
{
  enum
  {
    WIDTH = 2 * ORR_MAX_TEXTURE_SIDE
  };
  g_autofree guint32 *ramp = g_new (guint32, WIDTH);
  g_autoptr (OrrAsset) terrain = NULL;
  g_autoptr (OrrAsset) plan = NULL;

  for (guint i = 0; i < WIDTH; i++)
    ramp[i] = i;
  orr_test_write_png ("ramp.png", WIDTH, 1, ramp, TRUE);
  terrain = read_file ("ramp.png", NULL, (OrrRecipe){ ORR_SHAPE_TERRAIN });
  plan = read_file ("ramp.png", NULL, (OrrRecipe){ ORR_SHAPE_FLOOR_PLAN });
  g_assert_cmpuint (terrain->mesh->vertices->len, <, 3000);
  g_assert_cmpfloat_with_epsilon (find_height (terrain->mesh, 0.2, 0), 0.7, 0.002);
  g_assert_no_error (plan->error);
  g_assert_cmpuint (orr_mesh_get_part (plan->mesh, 0)->texture->width, ==, ORR_MAX_TEXTURE_SIDE);
}

static void
test_bad_pictures (void)
{
  for (int deep = 0; deep < 2; deep++)
    {
      OrrRecipe recipe = { deep ? ORR_SHAPE_TERRAIN : ORR_SHAPE_BACKDROP };
      g_autoptr (GByteArray) png = orr_test_make_png (2, 2, (guint32[]){ 1, 2, 3, 4 }, deep);

      orr_test_write_png ("huge.png", 20000, 6000, NULL, deep);
      assert_refused (read_file ("huge.png", NULL, recipe), "100 million");
      assert_refused (read_file ("page.png", "<svg xmlns='http://www.w3.org/2000/svg'/>", recipe),
                      "not a PNG or JPEG");
      for (guint length = 0; length < png->len - 8; length++)
        {
          g_free (orr_test_write ("cut.png", (const char *) png->data, length));
          assert_refused (read_file ("cut.png", NULL, recipe), "");
        }
    }
}

/* The makers give the base of this arm in metres, once as COLLADA and once as a rough STL hull. */
static void
test_real_files_agree (void)
{
  g_autofree char *visual = orr_test_shared_path ("urdf/kuka_kr16_support/meshes/kr16_2/visual/link_1.dae");
  g_autofree char *hull =
      visual ? orr_test_shared_path ("urdf/kuka_kr16_support/meshes/kr16_2/collision/link_1.stl") : NULL;
  g_autoptr (OrrAsset) a =
      hull ? orr_asset_read (&(OrrRecipe){ ORR_SHAPE_MESH, visual, "", .painted = TRUE }, NULL) : NULL;
  g_autoptr (OrrAsset) b =
      hull ? orr_asset_read (&(OrrRecipe){ ORR_SHAPE_MESH, hull, "", .painted = TRUE }, NULL) : NULL;

  if (!hull)
    return;
  g_assert_cmpfloat (orr_vec_length (orr_vec_sub (a->mesh->source.min, b->mesh->source.min)), <, 0.02);
  g_assert_cmpfloat (orr_vec_length (orr_vec_sub (a->mesh->source.max, b->mesh->source.max)), <, 0.02);
  g_assert_cmpint (a->mesh->flags, ==, ORR_MESH_IS_PAINTED);
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/meshes/formats", test_formats);
  g_test_add_func ("/meshes/up-axes", test_up_axes);
  g_test_add_func ("/meshes/materials", test_materials);
  g_test_add_func ("/meshes/missing-texture-is-a-warning", test_missing_texture_is_a_warning);
  g_test_add_func ("/meshes/gltf", test_gltf);
  g_test_add_func ("/meshes/glb", test_glb);
  g_test_add_func ("/meshes/bad-meshes", test_bad_meshes);
  g_test_add_func ("/meshes/terrain", test_terrain);
  g_test_add_func ("/meshes/large-pictures-are-scaled-down", test_large_pictures_are_scaled_down);
  g_test_add_func ("/meshes/bad-pictures", test_bad_pictures);
  g_test_add_func ("/meshes/real-files-agree", test_real_files_agree);
  g_test_add_func ("/meshes/cut-files", test_cut_files);
  return g_test_run ();
}
