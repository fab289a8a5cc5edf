/*
 * SimHDF's writer for C99. It is the C++ interface of File.h, call for call.
 *
 *   simhdf_file* file = NULL;
 *   simhdf_dataset* mesh = NULL;
 *   simhdf_open_mpi(MPI_COMM_WORLD, "run.vtkhdf", NULL, &file);
 *   simhdf_add_unstructured_grid(file, NULL, &mesh);
 *   simhdf_begin_step(file, time);
 *   ... simhdf_write_rows and simhdf_write_cells on mesh ...
 *   if (simhdf_end_step(file) != SIMHDF_OK) { puts(simhdf_error_message()); }
 *   simhdf_close(file);
 *
 * Every function that takes a handle is collective, and gives the same status on all ranks. An
 * error drops the unfinished step, and leaves the file as the last finished step left it and the
 * handle usable. A null or closed handle is an error too. In every struct, a member that is zero
 * has its default. docs/solvers.md has the rules in full.
 */
#ifndef SIMHDF_SIMHDF_H
#define SIMHDF_SIMHDF_H

#include <simhdf/config.h>

#include <stdint.h>

#if SIMHDF_USE_MPI
#include <mpi.h>
#endif

#ifdef __cplusplus
extern "C"
{
#endif

  typedef enum simhdf_status
  {
    SIMHDF_OK,
    SIMHDF_ERROR
  } simhdf_status;

  /* Why this thread's last call failed, or "" if it did not. The text lasts until its next call. */
  const char* simhdf_error_message(void);

  /* ---- Files ---- */

  typedef struct simhdf_file simhdf_file;

  enum
  {
    SIMHDF_MESH_AUTO,
    SIMHDF_MESH_STATIC,
    SIMHDF_MESH_FIXED,
    SIMHDF_MESH_MOVING
  };

  enum
  {
    SIMHDF_REPLACE,
    SIMHDF_APPEND,
    SIMHDF_FAIL,
    SIMHDF_RESTART
  };

  enum
  {
    SIMHDF_BACK_END_AUTO,
    SIMHDF_BACK_END_PARALLEL,
    SIMHDF_BACK_END_SERIAL
  };

  /* As in WriteOptions.h. */
  typedef struct simhdf_options
  {
    int mesh_mode;
    int existing_file;
    int compression_level;
    int left_out_is_absent;
    int replace_on_close;
    int arrays_may_change_type;
    int back_end;
    /* Keys and values in turn, and then NULL. */
    const char* const* mpi_hints;
    int64_t largest_chunk;
    void (*warn)(const char* message, void* context);
    /* Cancels the step by giving other than 0. */
    int (*progress)(double fraction, void* context);
    void* context;
  } simhdf_options;

  /* `options` may be NULL. This one is for a process alone, and needs no MPI_Init. */
  simhdf_status simhdf_open(const char* path, const simhdf_options* options, simhdf_file** file);
#if SIMHDF_USE_MPI
  simhdf_status simhdf_open_mpi(
    MPI_Comm ranks, const char* path, const simhdf_options* options, simhdf_file** file);
  simhdf_status simhdf_open_fortran_mpi(
    MPI_Fint ranks, const char* path, const simhdf_options* options, simhdf_file** file);
#endif

  simhdf_status simhdf_begin_step(simhdf_file* file, double time);
  simhdf_status simhdf_begin_step_at_position(simhdf_file* file, double position);
  simhdf_status simhdf_end_step(simhdf_file* file);
  simhdf_status simhdf_commit(simhdf_file* file);
  simhdf_status simhdf_flush(simhdf_file* file);

  /* Both end the handles of the file and its datasets, even if they fail. The first finishes an
   * open step. The second drops it, and is not collective. */
  simhdf_status simhdf_close(simhdf_file* file);
  simhdf_status simhdf_discard(simhdf_file* file);

  /* ---- Datasets ---- */

  typedef struct simhdf_dataset simhdf_dataset;

  /* With a `name`, these add a block of a multi-block file. With NULL, they say what the file
   * itself is. A `grid`, like every box, is six inclusive bounds: x low, x high, y low, y high, z
   * low, z high. `direction` has nine values, by rows, or is NULL. */
  simhdf_status simhdf_add_structured_grid(
    simhdf_file* file, const char* name, const int64_t* grid, simhdf_dataset** dataset);
  simhdf_status simhdf_add_image(simhdf_file* file, const char* name, const int64_t* grid,
    const double* origin, const double* spacing, const double* direction, simhdf_dataset** dataset);
  simhdf_status simhdf_add_rectilinear_grid(
    simhdf_file* file, const char* name, const int64_t* grid, simhdf_dataset** dataset);
  simhdf_status simhdf_add_unstructured_grid(
    simhdf_file* file, const char* name, simhdf_dataset** dataset);

  /* ---- Arrays ---- */

  enum
  {
    SIMHDF_FLOAT64,
    SIMHDF_FLOAT32,
    SIMHDF_INT8,
    SIMHDF_INT16,
    SIMHDF_INT32,
    SIMHDF_INT64,
    SIMHDF_UINT8,
    SIMHDF_UINT16,
    SIMHDF_UINT32,
    SIMHDF_UINT64,
    /* For field arrays only. Each value is a `const char*`. */
    SIMHDF_TEXT
  };

  enum
  {
    SIMHDF_POINT_DATA,
    SIMHDF_CELL_DATA,
    /* The coordinates, which have three components and need no name. */
    SIMHDF_POINTS
  };

  typedef struct simhdf_array
  {
    const char* name;
    /* simhdf_write_field ignores it. */
    int location;
    int type;
    /* 0 stands for 1, or for the points' 3. */
    int components;
    /* NULL, or one for each component. */
    const char* const* component_names;
    /* The active attributes that it is, with spaces between: "Scalars", "Vectors Normals", ... */
    const char* attributes;
    /* Makes it hold for all steps even if it is given inside one. */
    int is_static;
    /* A name for SimHDF's reader to show in place of `name`. */
    const char* label;
  } simhdf_array;

  /* Components vary fastest in `values`, then x, y and z. */
  typedef struct simhdf_box
  {
    const void* values;
    const int64_t* held;
    /* The part to write, which is how a halo is left out. NULL for all that is held. */
    const int64_t* taken;
  } simhdf_box;

  /* `values` are of SIMHDF_INT32 or SIMHDF_INT64. */
  typedef struct simhdf_ids
  {
    const void* values;
    int64_t count;
    int type;
  } simhdf_ids;

  /* As simhdf::Cells in Meshes.h. */
  typedef struct simhdf_cells
  {
    int64_t point_count;
    const uint8_t* types;
    int64_t count;
    simhdf_ids offsets;
    simhdf_ids connectivity;
    simhdf_ids cell_face_offsets;
    simhdf_ids cell_faces;
    simhdf_ids face_offsets;
    simhdf_ids face_connectivity;
    int first_id;
  } simhdf_cells;

  /* For the three types of grid. A rank with nothing to give has no boxes. */
  simhdf_status simhdf_write_boxes(
    simhdf_dataset* dataset, const simhdf_array* array, const simhdf_box* boxes, int64_t count);
  /* For a rectilinear grid. `axes` has three pointers, and `counts` their lengths. Rank 0's count.
   */
  simhdf_status simhdf_write_axes(
    simhdf_dataset* dataset, int type, const void* const* axes, const int64_t* counts);

  /* For an unstructured grid: this rank's part of it. */
  simhdf_status simhdf_write_cells(simhdf_dataset* dataset, const simhdf_cells* cells);
  simhdf_status simhdf_write_rows(
    simhdf_dataset* dataset, const simhdf_array* array, const void* values, int64_t tuples);

  /* Rank 0's values count. */
  simhdf_status simhdf_write_field(
    simhdf_dataset* dataset, const simhdf_array* array, const void* values, int64_t tuples);

#ifdef __cplusplus
}
#endif

#endif
