# Tests of diagram.
