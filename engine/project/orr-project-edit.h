#pragma once

#include "model/orr-tree-edit.h"
#include "project/orr-project.h"

/* An edit of the project's document that knows what its log has. */
OrrTreeEdit orr_project_start_tree_edit (OrrProject *self);
