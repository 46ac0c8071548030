#include "osg-peer.h"

#include <osgUtil/CullVisitor>
#include <vector>

struct OsgPeer
{
  osg::ref_ptr<osg::Group> root = new osg::Group;
  osg::ref_ptr<osgUtil::CullVisitor> visitor = new osgUtil::CullVisitor;
  osg::ref_ptr<osgUtil::StateGraph> states = new osgUtil::StateGraph;
  osg::ref_ptr<osgUtil::RenderStage> stage = new osgUtil::RenderStage;
  osg::ref_ptr<osg::Viewport> viewport = new osg::Viewport (0, 0, 1280, 720);
};

static osg::Vec3d
load (const double *parts)
{
  return { parts[0], parts[1], parts[2] };
}

OsgPeer *
osg_peer_new (const OsgNode *nodes, guint count)
{
  OsgPeer *self = new OsgPeer;
  std::vector<bool> has_children (count);
  std::vector<osg::Group *> groups (count);

  for (guint i = 0; i < count; i++)
    if (nodes[i].parent < count)
      has_children[nodes[i].parent] = true;
  for (guint i = 0; i < count; i++)
    {
      osg::Group *holder = nodes[i].parent < count ? groups[nodes[i].parent] : self->root.get ();

      if (has_children[i])
        {
          holder->addChild (groups[i] = new osg::Group);
          holder = groups[i];
        }
      if (nodes[i].min[0] <= nodes[i].max[0])
        {
          osg::Drawable *geometry = new osg::Drawable;

          geometry->setInitialBound (osg::BoundingBox (load (nodes[i].min), load (nodes[i].max)));
          holder->addChild (geometry);
        }
    }
  self->root->getBound ();
  self->visitor->setCullingMode (osg::CullSettings::VIEW_FRUSTUM_SIDES_CULLING);
  self->visitor->setComputeNearFarMode (osg::CullSettings::DO_NOT_COMPUTE_NEAR_FAR);
  return self;
}

void
osg_peer_free (OsgPeer *self)
{
  delete self;
}

guint
osg_peer_cull (OsgPeer *self, const OsgView *view)
{
  osgUtil::CullVisitor &visitor = *self->visitor;
  osg::Vec3d eye = load (view->eye);

  visitor.reset ();
  self->states->clean ();
  self->stage->reset ();
  visitor.setStateGraph (self->states);
  visitor.setRenderStage (self->stage);
  visitor.pushViewport (self->viewport);
  visitor.pushProjectionMatrix (
      new osg::RefMatrix (osg::Matrix::perspective (view->field, view->aspect, 0.1, 1e6)));
  visitor.pushModelViewMatrix (
      new osg::RefMatrix (osg::Matrix::lookAt (eye, eye + load (view->forward), load (view->up))),
      osg::Transform::ABSOLUTE_RF);
  self->root->accept (visitor);
  visitor.popModelViewMatrix ();
  visitor.popProjectionMatrix ();
  visitor.popViewport ();
  return self->states->_leaves.size ();
}
