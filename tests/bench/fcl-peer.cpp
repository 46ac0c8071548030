#include "fcl-peer.h"

#include <fcl/geometry/bvh/BVH_model.h>
#include <fcl/narrowphase/collision.h>
#include <fcl/narrowphase/distance.h>

struct FclPeer
{
  std::unique_ptr<fcl::CollisionGeometryd> model;
};

namespace
{

template <typename Volume>
FclPeer *
build (const std::vector<fcl::Vector3d> &points, const std::vector<fcl::Triangle> &triangles)
{
  auto model = std::make_unique<fcl::BVHModel<Volume>> ();

  model->beginModel (static_cast<int> (triangles.size ()), static_cast<int> (points.size ()));
  model->addSubModel (points, triangles);
  model->endModel ();
  return new FclPeer{ std::move (model) };
}

fcl::Transform3d
place (const double pose[7])
{
  return fcl::Translation3d (pose[0], pose[1], pose[2]) *
         fcl::Quaterniond (pose[6], pose[3], pose[4], pose[5]);
}

}

FclPeer *
fcl_peer_new (FclVolume volume, const float *points, guint n_points, const guint32 *indices,
              guint n_triangles)
{
  std::vector<fcl::Vector3d> vertices (n_points);
  std::vector<fcl::Triangle> triangles (n_triangles);

  for (gsize i = 0; i < n_points; i++)
    vertices[i] = { points[3 * i], points[3 * i + 1], points[3 * i + 2] };
  for (gsize i = 0; i < n_triangles; i++)
    triangles[i].set (indices[3 * i], indices[3 * i + 1], indices[3 * i + 2]);
  return volume == FCL_PEER_OBB   ? build<fcl::OBBd> (vertices, triangles)
         : volume == FCL_PEER_RSS ? build<fcl::RSSd> (vertices, triangles)
                                  : build<fcl::OBBRSSd> (vertices, triangles);
}

void
fcl_peer_free (FclPeer *self)
{
  delete self;
}

gsize
fcl_peer_collide (const FclPeer *a, const FclPeer *b, const double pose[7], gsize limit)
{
  fcl::CollisionResultd result;

  return fcl::collide (a->model.get (), fcl::Transform3d::Identity (), b->model.get (), place (pose),
                       fcl::CollisionRequestd (limit), result);
}

double
fcl_peer_measure (const FclPeer *a, const FclPeer *b, const double pose[7])
{
  fcl::DistanceResultd result;

  return fcl::distance (a->model.get (), fcl::Transform3d::Identity (), b->model.get (), place (pose),
                        fcl::DistanceRequestd (true), result);
}
