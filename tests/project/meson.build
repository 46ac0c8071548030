# Tests of project.
