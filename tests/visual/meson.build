# Tests of visual.
