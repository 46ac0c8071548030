"""Robots of our own, as URDF text."""


def link(name, inside=""):
    return f'<link name="{name}">{inside}</link>'


def shape(geometry, kind="visual", origin="", material=""):
    return f"<{kind}><origin {origin}/><geometry>{geometry}</geometry>{material}</{kind}>"


def joint(name, kind, parent, child, inside=""):
    return f'<joint name="{name}" type="{kind}"><parent link="{parent}"/><child link="{child}"/>{inside}</joint>'


def robot(*parts):
    """Its first part is on line 2, and so on."""
    return "\n".join(['<robot name="bot">', *parts, "</robot>"])


BAR = "".join(shape('<box size="1.1 0.1 0.1"/>', kind, 'xyz="0.5 0 0"') for kind in ("visual", "collision"))
FINGER = shape('<box size="0.1 0.02 0.1"/>')
TURN = '<axis xyz="0 0 1"/><limit lower="-3" upper="3" velocity="0.5"/>'

# Two links of a metre that turn in a level plane, and a gripper.
ARM = robot(
    link("base", shape('<cylinder radius="0.2" length="0.5"/>', "collision", 'xyz="0 0 0.25"')),
    link("upper", BAR), link("fore", BAR), link("tool0"), link("left", FINGER), link("right", FINGER),
    joint("shoulder", "revolute", "base", "upper", '<origin xyz="0 0 0.5"/>' + TURN),
    joint("elbow", "revolute", "upper", "fore", '<origin xyz="1 0 0" rpy="0 0 1.5707963267948966"/>' + TURN),
    joint("mount", "fixed", "fore", "tool0", '<origin xyz="1 0 0"/>'),
    joint("grip", "prismatic", "tool0", "left", '<axis xyz="0 1 0"/><limit upper="0.1" velocity="0.05"/>'),
    joint("other", "prismatic", "tool0", "right",
          '<axis xyz="0 1 0"/><limit upper="0.1"/><mimic joint="grip" multiplier="-2" offset="-0.01"/>'))
