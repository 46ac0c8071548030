<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/shaders">
    <file>cell-sheet.glsl</file>
    <file>cell-walk.glsl</file>
    <file>ground.glsl</file>
    <file>line.glsl</file>
    <file>outline.glsl</file>
    <file>solid.glsl</file>
    <file>sprite.glsl</file>
  </gresource>
<gresource prefix="/examples">
    <file alias="city.orrery" compressed="true">../examples/city.orrery</file>
  </gresource>
</gresources>
