/* A field for tests, of a source that is drawn on the host, and read there. */
#pragma once
#include "volume/field/psi.h"

typedef struct {
    Device *device;
    PsiLaw law;
    Voxels voxels;
    Psi *psi;
    float *density; /* on the host */
    float *source;
    PsiView view; /* as of the last test_field_look */
    float *nodes, *shells;
} TestField;

/* An empty grid about the origin. A G or c of 0 is taken as 1. */
TestField test_field_open(PsiLaw law, int side, float cell_m);
void test_field_close(TestField *test);

/* These add to the density, with true fractions of cells. Lengths are in cells, from the middle. */
void test_field_ball(TestField *test, Vec3d center, double radius, double density);
void test_field_box(TestField *test, Vec3d center, Vec3d size, double density);

/* Each sends the density, and ends with a look. */
void test_field_solve(TestField *test);
void test_field_change(TestField *test);

void test_field_look(TestField *test);

/* The sum over all cells as points, at a place in metres that is no cell's centre. */
PsiReading test_field_sum(const TestField *test, Vec3d at_m);

/* Of the history's solve at `index`. Returns their count. */
int test_field_residuals(const TestField *test, int index, double *residuals);

/* Spread evenly over the sphere. */
Vec3d test_direction(int index, int count);

double test_gap(Vec3d a, Vec3d b);

/* A uniform ball's, with G = 1. */
PsiReading test_ball_field(Vec3d center, double radius, double density, Vec3d at);
