/* A C solver with a restart: heat spreads along a rod of hexahedra, which the ranks divide.
 *
 *   [mpirun -n RANKS] heated-rod FILE.vtkhdf FIRST_STEP END_STEP
 *
 * Run it again from an earlier step, on any number of ranks: the file keeps the steps before that
 * one, and drops those of the first run that come after. */

#include <simhdf/simhdf.h>

#include <stdio.h>
#include <stdlib.h>

enum
{
  cellsInRod = 12,
  hexahedron = 12 /* VTK's code for it. */
};

/* This rank's cells, with a square of four points at each end of each. */
typedef struct Part
{
  int64_t cellCount;
  int64_t pointCount;
  double points[(cellsInRod + 1) * 4][3];
  int32_t connectivity[cellsInRod][8];
  int32_t offsets[cellsInRod + 1];
  uint8_t types[cellsInRod];
} Part;

static Part partOf(int rank, int ranks)
{
  const int first = cellsInRod * rank / ranks;
  Part part = {.cellCount = cellsInRod * (rank + 1) / ranks - first};
  part.pointCount = part.cellCount > 0 ? 4 * (part.cellCount + 1) : 0;
  for (int point = 0; point < part.pointCount; ++point)
  {
    const int square = point / 4;
    part.points[point][0] = first + square;
    part.points[point][1] = point % 4 == 1 || point % 4 == 2;
    part.points[point][2] = point % 4 >= 2;
  }
  for (int cell = 0; cell < part.cellCount; ++cell)
  {
    for (int corner = 0; corner < 8; ++corner)
    {
      part.connectivity[cell][corner] = 4 * cell + corner;
    }
    part.offsets[cell + 1] = 8 * (cell + 1);
    part.types[cell] = hexahedron;
  }
  return part;
}

/* The three functions below give other than 0 as soon as a call has failed. */
static int writeMesh(simhdf_dataset* mesh, const Part* part)
{
  const simhdf_array points = {.location = SIMHDF_POINTS, .type = SIMHDF_FLOAT64};
  const simhdf_cells cells = {.point_count = part->pointCount,
    .types = part->types,
    .count = part->cellCount,
    .offsets = {part->offsets, part->cellCount + 1, SIMHDF_INT32},
    .connectivity = {part->connectivity, 8 * part->cellCount, SIMHDF_INT32}};
  return simhdf_write_rows(mesh, &points, part->points, part->pointCount) ||
    simhdf_write_cells(mesh, &cells);
}

static int writeStep(simhdf_file* file, simhdf_dataset* mesh, const Part* part, double time)
{
  const simhdf_array temperature = {.name = "temperature", .type = SIMHDF_FLOAT64};
  double values[(cellsInRod + 1) * 4] = {0};
  for (int point = 0; point < part->pointCount; ++point)
  {
    values[point] = time / (1 + part->points[point][0]);
  }
  return simhdf_begin_step(file, time) ||
    simhdf_write_rows(mesh, &temperature, values, part->pointCount) || simhdf_end_step(file);
}

static int simulate(simhdf_file* file, const Part* part, long firstStep, long endStep)
{
  simhdf_dataset* mesh = NULL;
  int failed = simhdf_add_unstructured_grid(file, NULL, &mesh) || writeMesh(mesh, part);
  for (long step = firstStep; step < endStep && !failed; ++step)
  {
    failed = writeStep(file, mesh, part, 0.1 * (double)step);
  }
  return failed || simhdf_close(file);
}

int main(int argc, char** argv)
{
  if (argc != 4)
  {
    fputs("usage: heated-rod FILE.vtkhdf FIRST_STEP END_STEP\n", stderr);
    return 2;
  }
  const simhdf_options options = {.existing_file = SIMHDF_RESTART, .compression_level = 1};
  simhdf_file* file = NULL;
  int rank = 0;
  int ranks = 1;
#if SIMHDF_USE_MPI
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  int failed = simhdf_open_mpi(MPI_COMM_WORLD, argv[1], &options, &file);
#else
  int failed = simhdf_open(argv[1], &options, &file);
#endif
  const Part part = partOf(rank, ranks);
  failed = failed || simulate(file, &part, strtol(argv[2], NULL, 10), strtol(argv[3], NULL, 10));
  /* Every rank gets the same error, so one can report it and none needs MPI_Abort. */
  if (failed && rank == 0)
  {
    fputs(simhdf_error_message(), stderr);
    fputs("\n", stderr);
  }
#if SIMHDF_USE_MPI
  MPI_Finalize();
#endif
  return failed;
}
