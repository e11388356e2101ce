/* One sum on several machines. Each rank streams its share of two files, and MPI_Reduce adds the results.
 *
 *     mpicc sum.c $(pkg-config --cflags --libs msm) -o sum
 *     mpirun -n 3 --map-by node --bind-to none ./sum POINTS SCALARS [POINTS_IN_A_PIECE]
 *
 * Run one rank on each machine, since a rank's threads use all the cores that it may. Unless told not to, Open MPI pins
 * each rank to one core, or with more than two ranks to one socket.
 *
 * POINTS has compressed BLS12-381 G1 points of 48 bytes, and SCALARS has big-endian scalars of 32. Each rank must see
 * both files. Rank 0 prints the compressed sum in hex. */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include <mpi.h>
#include <msm.h>

enum { POINT_SIZE = 48, SCALAR_SIZE = 32, SUM_SIZE = 96, LARGEST_PIECE = 1 << 24 };
static const msm_group GROUP = MSM_BLS12_381_G1;

static int rank, ranks;

/* Ends the whole job, so that no rank waits for this one. */
static void fail(const char *format, ...) {
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    fprintf(stderr, "sum: rank %d: %s\n", rank, message);
    MPI_Abort(MPI_COMM_WORLD, 1);
}

static void check_file(int code, const char *path) {
    char reason[MPI_MAX_ERROR_STRING];
    int length;
    if (code != MPI_SUCCESS && MPI_Error_string(code, reason, &length) == MPI_SUCCESS)
        fail("%s: %s", path, reason);
}

typedef struct {
    const char *path;
    int item_size;
    MPI_File file;
    MPI_Offset count;
    void *piece;
} input;

static input open_input(const char *path, int item_size, long piece_count) {
    input in = {.path = path, .item_size = item_size, .piece = malloc((size_t)piece_count * item_size)};
    MPI_Offset size;
    if (in.piece == NULL)
        fail("no memory for a piece of %s", path);
    check_file(MPI_File_open(MPI_COMM_SELF, path, MPI_MODE_RDONLY, MPI_INFO_NULL, &in.file), path);
    check_file(MPI_File_get_size(in.file, &size), path);
    if (size % item_size != 0)
        fail("%s: %lld bytes are not a whole number of items of %d bytes", path, (long long)size, item_size);
    in.count = size / item_size;
    return in;
}

static void read_piece(const input *in, MPI_Offset first, int count) {
    MPI_Status status;
    int bytes;
    check_file(MPI_File_read_at(in->file, first * in->item_size, in->piece, count * in->item_size, MPI_BYTE, &status),
               in->path);
    MPI_Get_count(&status, MPI_BYTE, &bytes);
    if (bytes != count * in->item_size)
        fail("%s: the file ends too soon", in->path);
}

static void close_input(input *in) {
    MPI_File_close(&in->file);
    free(in->piece);
}

static void sum_own_share(const input *points, const input *scalars, long piece_count, uint8_t sum[SUM_SIZE]) {
    msm_stream *stream;
    msm_error error;
    if (msm_stream_new(GROUP, &stream, NULL, &error) != MSM_OK)
        fail("%s", error.message);
    const MPI_Offset end = points->count * (rank + 1) / ranks;
    for (MPI_Offset first = points->count * rank / ranks; first < end; first += piece_count) {
        const int count = (int)(end - first < piece_count ? end - first : piece_count);
        read_piece(points, first, count);
        read_piece(scalars, first, count);
        const msm_status status = msm_stream_push(
            stream, (msm_points){.data = points->piece, .count = count, .format = MSM_POINTS_ZCASH_COMPRESSED},
            (msm_scalars){.data = scalars->piece, .count = count, .format = MSM_SCALARS_BIG_ENDIAN}, &error);
        if (status != MSM_OK && error.index == SIZE_MAX)
            fail("%s", error.message);
        if (status != MSM_OK)
            fail("%s: item %lld: %s", (status == MSM_ERROR_SCALAR_RANGE ? scalars : points)->path,
                 (long long)(first + error.index), msm_status_message(status));
    }
    if (msm_stream_finish(stream, (msm_output){sum, SUM_SIZE, MSM_POINTS_MONTGOMERY}, &error) != MSM_OK)
        fail("%s", error.message);
    msm_stream_free(stream);
}

/* The ranks' own results need no checks. */
static msm_points sums(const void *data, int count) {
    return (msm_points){.data = data, .count = count, .format = MSM_POINTS_MONTGOMERY, .checks = MSM_CHECK_TRUSTED};
}

static void add_sums(void *in, void *in_and_out, int *count, MPI_Datatype *type) {
    const msm_output out = {in_and_out, (size_t)*count * SUM_SIZE, MSM_POINTS_MONTGOMERY};
    msm_error error;
    (void)type;
    if (msm_points_add(GROUP, sums(in, *count), sums(in_and_out, *count), out, NULL, &error) != MSM_OK)
        fail("%s", error.message);
}

static void print_sum(const uint8_t sum[SUM_SIZE]) {
    uint8_t bytes[POINT_SIZE];
    const msm_output out = {bytes, sizeof bytes, MSM_POINTS_ZCASH_COMPRESSED};
    msm_error error;
    if (msm_points_convert(GROUP, sums(sum, 1), out, NULL, &error) != MSM_OK)
        fail("%s", error.message);
    for (size_t i = 0; i < sizeof bytes; i++)
        printf("%02x", bytes[i]);
    putchar('\n');
    if (fflush(stdout) != 0 || ferror(stdout))
        fail("could not write the sum");
}

int main(int argc, char **argv) {
    /* The library has threads, but only this one calls MPI. */
    int thread_support;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &thread_support);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    char *rest = "";
    const long piece_count = argc == 4 ? strtol(argv[3], &rest, 10) : 1 << 18;
    if (argc < 3 || argc > 4 || *rest != '\0' || piece_count < 1 || piece_count > LARGEST_PIECE)
        fail("usage: sum POINTS SCALARS [POINTS_IN_A_PIECE, from 1 to %d]", LARGEST_PIECE);

    input points = open_input(argv[1], POINT_SIZE, piece_count),
          scalars = open_input(argv[2], SCALAR_SIZE, piece_count);
    if (points.count != scalars.count)
        fail("there are %lld points but %lld scalars", (long long)points.count, (long long)scalars.count);
    uint8_t own[SUM_SIZE], total[SUM_SIZE];
    sum_own_share(&points, &scalars, piece_count, own);
    close_input(&points);
    close_input(&scalars);

    MPI_Datatype point;
    MPI_Op addition;
    MPI_Type_contiguous(SUM_SIZE, MPI_BYTE, &point);
    MPI_Type_commit(&point);
    MPI_Op_create(add_sums, 1, &addition);
    MPI_Reduce(own, total, 1, point, addition, 0, MPI_COMM_WORLD);
    if (rank == 0)
        print_sum(total);
    MPI_Op_free(&addition);
    MPI_Type_free(&point);
    MPI_Finalize();
    return 0;
}
