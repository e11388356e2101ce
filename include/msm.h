/* msm: multi-scalar multiplication. Made by cbindgen from crates/ffi; do not edit.
 *
 * These rules hold for every function:
 *
 * - It returns a status. `error` may be NULL; otherwise a failure fills it in.
 * - A failure leaves the output untouched.
 * - Input is borrowed for the call, at any alignment, and must not change meanwhile. The output may overlap it.
 * - A pointer may be NULL where its count or size is 0. NULL `options` are the defaults.
 * - Any thread may call, and threads may share a handle until it is freed.
 * - The time depends on the input, except in msm_ecgfp5_public_key and msm_ecgfp5_sign.
 */

#ifndef MSM_H
#define MSM_H

#include <stddef.h>
#include <stdint.h>

/**
 * The outcome of a call. Later versions may add values.
 */
enum msm_status
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    /**
     * Success.
     */
    MSM_OK = 0,
    /**
     * A pointer is NULL where data is needed.
     */
    MSM_ERROR_NULL = 1,
    /**
     * An enum has an unknown value, or a setting is out of range or differs from that of the prepared points.
     */
    MSM_ERROR_ARGUMENT = 2,
    /**
     * The group has no such format, method or operation, or the library was built without it.
     */
    MSM_ERROR_UNSUPPORTED = 3,
    /**
     * Counts do not match, a range passes the last point, a stride is less than an item, or a size overflows.
     */
    MSM_ERROR_LENGTH = 4,
    /**
     * The output is too short.
     */
    MSM_ERROR_BUFFER = 5,
    /**
     * An allocation failed, or the memory limit or the budget is too small.
     */
    MSM_ERROR_MEMORY = 6,
    /**
     * The padding of a point is not zero, or the end of a text to hash is no different from padding.
     */
    MSM_ERROR_PADDING = 7,
    /**
     * The flags of a point are invalid, or contradict its coordinates.
     */
    MSM_ERROR_FLAGS = 8,
    /**
     * A coordinate or a field element is not below the modulus.
     */
    MSM_ERROR_FIELD_RANGE = 9,
    /**
     * A point is not on the curve.
     */
    MSM_ERROR_NOT_ON_CURVE = 10,
    /**
     * A point is not in the subgroup of prime order, and the checks, the method or the format need that.
     */
    MSM_ERROR_NOT_IN_SUBGROUP = 11,
    /**
     * A scalar is not below the group's order.
     */
    MSM_ERROR_SCALAR_RANGE = 12,
    /**
     * A secret key is zero, or a public key is the neutral element.
     */
    MSM_ERROR_KEY = 13,
    /**
     * A signature does not match its key and message.
     */
    MSM_ERROR_SIGNATURE = 14,
    /**
     * A fault in this library or in the system.
     */
    MSM_ERROR_INTERNAL = 15,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum msm_status msm_status;
#else
typedef uint32_t msm_status;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/**
 * A group of prime order. One that the library was built without gives MSM_ERROR_UNSUPPORTED.
 */
enum msm_group
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    MSM_BN254_G1 = 1,
    MSM_BN254_G2 = 2,
    MSM_BLS12_381_G1 = 3,
    MSM_BLS12_381_G2 = 4,
    MSM_BLS12_377_G1 = 5,
    MSM_BLS12_377_G2 = 6,
    MSM_BW6_761_G1 = 7,
    MSM_BW6_761_G2 = 8,
    MSM_ECGFP5 = 9,
    MSM_PALLAS = 10,
    MSM_VESTA = 11,
    MSM_GRUMPKIN = 12,
    MSM_SECP256K1 = 13,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum msm_group msm_group;
#else
typedef uint32_t msm_group;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/**
 * The bytes of an affine point.
 */
enum msm_point_format
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    /**
     * Little-endian Montgomery limbs, with zeros for infinity: blst_p1_affine and blst_p2_affine, gnark-crypto's
     * G1Affine and G2Affine, and the points in snarkjs files.
     */
    MSM_POINTS_MONTGOMERY = 1,
    /**
     * arkworks' serialize_compressed.
     */
    MSM_POINTS_ARKWORKS_COMPRESSED = 2,
    /**
     * arkworks' serialize_uncompressed.
     */
    MSM_POINTS_ARKWORKS_UNCOMPRESSED = 3,
    /**
     * Zcash's form, and blst's compress. Only on the BLS12 curves and BW6-761.
     */
    MSM_POINTS_ZCASH_COMPRESSED = 4,
    /**
     * blst's serialize. On the same curves.
     */
    MSM_POINTS_ZCASH_UNCOMPRESSED = 5,
    /**
     * gnark-crypto's Bytes, which on secp256k1 is not compressed. Not on Pallas and Vesta.
     */
    MSM_POINTS_GNARK_COMPRESSED = 6,
    /**
     * gnark-crypto's RawBytes. On the same curves.
     */
    MSM_POINTS_GNARK_UNCOMPRESSED = 7,
    /**
     * The precompiles: EIP-196 and 197 on BN254, EIP-2537 on BLS12-381, EIP-2539 on BLS12-377, EIP-3026 on BW6-761.
     */
    MSM_POINTS_ETHEREUM = 8,
    /**
     * The 40 bytes of an element of MSM_ECGFP5, which has no other format.
     */
    MSM_POINTS_ECGFP5 = 9,
    /**
     * MSM_BLS12_377_G1 in twisted Edwards form: x and y of arkworks' G1TEAffine, as little-endian Montgomery limbs.
     */
    MSM_POINTS_EDWARDS_MONTGOMERY = 10,
    /**
     * The same as little-endian integers, which is its serialize_uncompressed.
     */
    MSM_POINTS_EDWARDS_UNCOMPRESSED = 11,
    /**
     * Its serialize_compressed.
     */
    MSM_POINTS_EDWARDS_COMPRESSED = 12,
    /**
     * x and y as little-endian integers, with zeros for infinity: halo2curves' to_uncompressed, but for BLS12-381.
     */
    MSM_POINTS_LITTLE_ENDIAN = 13,
    /**
     * to_bytes of halo2curves and pasta_curves. It looks like MSM_POINTS_ARKWORKS_COMPRESSED, but its sign means an
     * odd y. Not on BLS12-377 and BW6-761.
     */
    MSM_POINTS_HALO2_COMPRESSED = 14,
    /**
     * SEC 1's tag 2 or 3, and then x. Infinity is all zeros. Not over FP2.
     */
    MSM_POINTS_SEC1_COMPRESSED = 15,
    /**
     * SEC 1's tag 4, and then x and y. Infinity is all zeros. Not over FP2.
     */
    MSM_POINTS_SEC1_UNCOMPRESSED = 16,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum msm_point_format msm_point_format;
#else
typedef uint32_t msm_point_format;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/**
 * What is checked of each point.
 */
enum msm_checks
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    /**
     * The flags and coordinates are canonical, and the point is on the curve and in the subgroup.
     */
    MSM_CHECK_ALL = 0,
    /**
     * All but the subgroup. Results are exact on the whole curve.
     */
    MSM_CHECK_SKIP_SUBGROUP = 1,
    /**
     * Nothing that costs time. The caller vouches that the points are in the subgroup, and any other gives a
     * meaningless sum. A sum reads uncompressed points once, in place.
     */
    MSM_CHECK_TRUSTED = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum msm_checks msm_checks;
#else
typedef uint32_t msm_checks;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/**
 * The bytes of a scalar, or of an element of a prime field.
 */
enum msm_scalar_format
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    /**
     * Little-endian Montgomery limbs below the order: blst_fr, and gnark-crypto's fr.Element. Not on ecGFp5.
     */
    MSM_SCALARS_MONTGOMERY = 1,
    /**
     * Below the order: arkworks, blst_scalar and snarkjs witnesses.
     */
    MSM_SCALARS_LITTLE_ENDIAN = 2,
    /**
     * Below the order: gnark-crypto's Bytes, and Ethereum's blobs.
     */
    MSM_SCALARS_BIG_ENDIAN = 3,
    /**
     * Any value, which counts modulo the order: the byte strings of blst's multiplications.
     */
    MSM_SCALARS_LITTLE_ENDIAN_REDUCED = 4,
    /**
     * Any value, which counts modulo the order: Ethereum's precompiles.
     */
    MSM_SCALARS_BIG_ENDIAN_REDUCED = 5,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum msm_scalar_format msm_scalar_format;
#else
typedef uint32_t msm_scalar_format;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/**
 * A way to compute a sum. All give the same result.
 */
enum msm_method
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    /**
     * A cost model picks one.
     */
    MSM_METHOD_AUTO = 0,
    /**
     * Pippenger's buckets, filled by batch-affine additions.
     */
    MSM_METHOD_BUCKETS = 1,
    /**
     * Straus's table of small multiples of each point.
     */
    MSM_METHOD_STRAUS = 2,
    /**
     * Buckets in extended Jacobian coordinates.
     */
    MSM_METHOD_XYZZ = 3,
    /**
     * Buckets on a twisted Edwards form, as in EdMSM. Only on MSM_BLS12_377_G1, and only for points of the subgroup:
     * it checks that unless they are trusted.
     */
    MSM_METHOD_EDWARDS = 4,
    /**
     * Buckets with CycloneMSM's delayed scheduler.
     */
    MSM_METHOD_DELAYED = 5,
    /**
     * Buckets with CycloneMSM's greedy scheduler.
     */
    MSM_METHOD_GREEDY = 6,
    /**
     * Luo and Gong's sparse buckets.
     */
    MSM_METHOD_LUO_GONG = 7,
    /**
     * Luo, Fu and Gong's table. Only for msm_prepared_new.
     */
    MSM_METHOD_LFG = 8,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum msm_method msm_method;
#else
typedef uint32_t msm_method;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/**
 * The fastest field arithmetic that a call may use. Like the environment variable MSM_BACKEND, it never selects one
 * that the CPU lacks.
 */
enum msm_backend
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    /**
     * No limit.
     */
    MSM_BACKEND_AUTO = 0,
    /**
     * Plain code.
     */
    MSM_BACKEND_PORTABLE = 1,
    /**
     * Assembly, one element at a time.
     */
    MSM_BACKEND_ASM = 2,
    /**
     * Floating-point lanes.
     */
    MSM_BACKEND_FLOAT = 3,
    /**
     * AVX-512 IFMA lanes.
     */
    MSM_BACKEND_IFMA = 4,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum msm_backend msm_backend;
#else
typedef uint32_t msm_backend;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/**
 * A field. FP is that of G1's coordinates, FP2 that of G2's, and FR that of the scalars. An element of FP2 is c0 and
 * then c1, each in the given format. An element of FP5 has 40 bytes, and only the format MSM_SCALARS_LITTLE_ENDIAN.
 */
enum msm_field
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    MSM_BN254_FP = 1,
    MSM_BN254_FP2 = 2,
    MSM_BN254_FR = 3,
    MSM_BLS12_381_FP = 4,
    MSM_BLS12_381_FP2 = 5,
    MSM_BLS12_381_FR = 6,
    MSM_BLS12_377_FP = 7,
    MSM_BLS12_377_FP2 = 8,
    MSM_BLS12_377_FR = 9,
    MSM_BW6_761_FP = 10,
    MSM_BW6_761_FR = 11,
    MSM_ECGFP5_FP5 = 12,
    MSM_ECGFP5_FR = 13,
    MSM_PALLAS_FP = 14,
    MSM_PALLAS_FR = 15,
    MSM_VESTA_FP = 16,
    MSM_VESTA_FR = 17,
    MSM_GRUMPKIN_FP = 18,
    MSM_GRUMPKIN_FR = 19,
    MSM_SECP256K1_FP = 20,
    MSM_SECP256K1_FR = 21,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum msm_field msm_field;
#else
typedef uint32_t msm_field;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/**
 * Which way a transform goes.
 */
enum msm_direction
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    /**
     * From a polynomial's coefficients to its values at the points.
     */
    MSM_FORWARD = 0,
    /**
     * From those values to the coefficients. It takes the same root and offset, and divides by the size.
     */
    MSM_INVERSE = 1,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum msm_direction msm_direction;
#else
typedef uint32_t msm_direction;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/**
 * Where a transform's elements lie. Bit-reversed order saves a pass over the memory.
 */
enum msm_order
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    /**
     * The input and the output are in natural order.
     */
    MSM_ORDER_NATURAL = 0,
    /**
     * The output is bit-reversed, as from gnark-crypto's DIF.
     */
    MSM_ORDER_REVERSED_OUTPUT = 1,
    /**
     * The input is bit-reversed, as for gnark-crypto's DIT.
     */
    MSM_ORDER_REVERSED_INPUT = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum msm_order msm_order;
#else
typedef uint32_t msm_order;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/**
 * A signature scheme on ecGFp5. Keys have 40 bytes and signatures 80. One key can serve both schemes.
 */
enum msm_scheme
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    /**
     * That of the Lighter exchange. A message is the 40 bytes that msm_ecgfp5_hash or msm_ecgfp5_hash_fields gives.
     */
    MSM_SCHEME_LIGHTER = 1,
    /**
     * Schnorr's (R, s) with SHA-512. A message is any bytes.
     */
    MSM_SCHEME_SCHNORR = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum msm_scheme msm_scheme;
#else
typedef uint32_t msm_scheme;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/**
 * Points with a table that makes each sum over them faster. Any number of threads may use it at once.
 */
typedef struct msm_prepared msm_prepared;

/**
 * Working memory that lasts from call to call. A call that finds it in use by another thread allocates its own.
 */
typedef struct msm_scratch msm_scratch;

/**
 * A sum whose input comes in pieces, for input larger than memory. Threads that push take turns.
 */
typedef struct msm_stream msm_stream;

/**
 * Borrowed points. The bytes between them are never read.
 */
typedef struct msm_points {
    /**
     * The first point.
     */
    const void *data;
    /**
     * The number of points.
     */
    size_t count;
    /**
     * The bytes from one point to the next, or 0 if they are packed.
     */
    size_t stride;
    /**
     * Their format.
     */
    msm_point_format format;
    /**
     * 0 checks everything.
     */
    msm_checks checks;
} msm_points;

/**
 * Borrowed scalars. Their range is always checked.
 */
typedef struct msm_scalars {
    /**
     * The first scalar.
     */
    const void *data;
    /**
     * The number of scalars.
     */
    size_t count;
    /**
     * The bytes from one scalar to the next, or 0 if they are packed.
     */
    size_t stride;
    /**
     * Their format.
     */
    msm_scalar_format format;
    /**
     * The bytes of one scalar, or 0 for the usual: 32, but 48 on BW6-761 and 40 on ecGFp5.
     */
    uint32_t size;
} msm_scalars;

/**
 * Room for results, which are packed. The bytes after them stay as they are.
 */
typedef struct msm_output {
    /**
     * The first byte.
     */
    void *data;
    /**
     * The bytes that there is room for.
     */
    size_t size;
    /**
     * The format of the results.
     */
    msm_point_format format;
} msm_output;

/**
 * The settings of a call. Zero is the default of each.
 */
typedef struct msm_options {
    /**
     * The most threads to use. With 1, the call stays on the calling thread and starts none.
     */
    size_t threads;
    /**
     * The most working memory in bytes. The default is 128 MB for each thread, and at least 256 MB.
     */
    size_t memory_limit;
    /**
     * Memory to work in, or NULL.
     */
    struct msm_scratch *scratch;
    /**
     * The method.
     */
    msm_method method;
    /**
     * The bits in a window of the scalars.
     */
    uint32_t window;
    /**
     * The back end.
     */
    msm_backend backend;
} msm_options;

/**
 * The details of a failure.
 */
typedef struct msm_error {
    /**
     * The place of the first bad point, scalar, element or signature, from 0. SIZE_MAX for any other failure.
     */
    size_t index;
    /**
     * The cause, as a string.
     */
    char message[248];
} msm_error;

/**
 * One sum of a batch.
 */
typedef struct msm_job {
    /**
     * The index of the point that the first scalar multiplies.
     */
    size_t first_point;
    /**
     * The scalars of the points from there on.
     */
    struct msm_scalars scalars;
} msm_job;

/**
 * What prepared points hold.
 */
typedef struct msm_prepared_info {
    /**
     * The number of points.
     */
    size_t count;
    /**
     * Their memory, which is never more than the budget.
     */
    size_t bytes;
    /**
     * The shifted copies of each point, itself included. 0 means that there is no table.
     */
    size_t copies;
    /**
     * The method that the table is for.
     */
    msm_method method;
} msm_prepared_info;

/**
 * A transform on the points offset * root^k, for k below the size.
 */
typedef struct msm_transform {
    /**
     * A power of two that divides p - 1.
     */
    size_t size;
    /**
     * An element whose order is the size, or NULL to use the generator.
     */
    const void *root;
    /**
     * Without a root, this number to the power (p - 1) / size is the root. It must not be a square in the field.
     */
    uint64_t generator;
    /**
     * An element that is not zero, or NULL for 1.
     */
    const void *offset;
    /**
     * The format of the root, the offset and the values. It cannot be one of the reduced ones.
     */
    msm_scalar_format format;
    /**
     * The direction.
     */
    msm_direction direction;
    /**
     * The order.
     */
    msm_order order;
} msm_transform;

/**
 * A signature, with what it signs.
 */
typedef struct msm_signed {
    /**
     * 40 bytes.
     */
    const uint8_t *public_key;
    /**
     * The message.
     */
    const void *message;
    /**
     * The bytes of the message.
     */
    size_t message_size;
    /**
     * 80 bytes.
     */
    const uint8_t *signature;
} msm_signed;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * Writes the sum of scalars[i] times points[i]. The counts must be equal, and no points give infinity.
 * Every point is checked, even where its scalar is zero.
 */
msm_status msm_compute(msm_group group,
                       struct msm_points points,
                       struct msm_scalars scalars,
                       struct msm_output out,
                       const struct msm_options *options,
                       struct msm_error *error);

/**
 * Writes one sum for each job. Jobs may share points, which are checked once. Small sums share lanes and threads, so
 * this is faster than a call for each. In an error, the scalars of all jobs count as one list.
 */
msm_status msm_compute_batch(msm_group group,
                             struct msm_points points,
                             const struct msm_job *jobs,
                             size_t job_count,
                             struct msm_output out,
                             const struct msm_options *options,
                             struct msm_error *error);

/**
 * Checks points, and makes the fastest table of at most `budget` bytes. It does not refer to `points` afterwards.
 * A budget of 0 means 1 KB a point, and at most 256 MB unless the points alone take more; over FP2, twice that.
 * The table keeps the back end, the method and the window of `options`. On MSM_ECGFP5 it only keeps decoded points.
 */
msm_status msm_prepared_new(msm_group group,
                            struct msm_points points,
                            size_t budget,
                            struct msm_prepared **prepared,
                            const struct msm_options *options,
                            struct msm_error *error);

/**
 * Writes the sum of scalars[i] times the prepared point first_point + i. The scalars may end before the points do.
 */
msm_status msm_prepared_compute(const struct msm_prepared *prepared,
                                size_t first_point,
                                struct msm_scalars scalars,
                                struct msm_output out,
                                const struct msm_options *options,
                                struct msm_error *error);

/**
 * msm_compute_batch over prepared points.
 */
msm_status msm_prepared_compute_batch(const struct msm_prepared *prepared,
                                      const struct msm_job *jobs,
                                      size_t job_count,
                                      struct msm_output out,
                                      const struct msm_options *options,
                                      struct msm_error *error);

/**
 * Tells what prepared points hold.
 */
msm_status msm_prepared_describe(const struct msm_prepared *prepared,
                                 struct msm_prepared_info *info,
                                 struct msm_error *error);

/**
 * Frees prepared points. NULL is allowed.
 */
void msm_prepared_free(struct msm_prepared *prepared);

/**
 * Starts an empty sum. It keeps a copy of the options, and has its own memory in place of their scratch.
 */
msm_status msm_stream_new(msm_group group,
                          struct msm_stream **stream,
                          const struct msm_options *options,
                          struct msm_error *error);

/**
 * Adds a piece. A failure leaves the sum as it was, and its index counts from the start of the piece.
 */
msm_status msm_stream_push(struct msm_stream *stream,
                           struct msm_points points,
                           struct msm_scalars scalars,
                           struct msm_error *error);

/**
 * Writes the sum of the pieces, and empties the stream for another sum.
 */
msm_status msm_stream_finish(struct msm_stream *stream, struct msm_output out, struct msm_error *error);

/**
 * Frees a stream, finished or not. NULL is allowed.
 */
void msm_stream_free(struct msm_stream *stream);

/**
 * Gives the bytes of one point.
 */
msm_status msm_point_size(msm_group group, msm_point_format format, size_t *size, struct msm_error *error);

/**
 * Checks points, in lanes and threads. After that, sums can take them as MSM_CHECK_TRUSTED.
 */
msm_status msm_points_check(msm_group group,
                            struct msm_points points,
                            const struct msm_options *options,
                            struct msm_error *error);

/**
 * Checks points, and writes them in another format.
 */
msm_status msm_points_convert(msm_group group,
                              struct msm_points points,
                              struct msm_output out,
                              const struct msm_options *options,
                              struct msm_error *error);

/**
 * Writes a[i] + b[i] for each i. The counts must be equal. The sum is right for any points of the curve.
 */
msm_status msm_points_add(msm_group group,
                          struct msm_points a,
                          struct msm_points b,
                          struct msm_output out,
                          const struct msm_options *options,
                          struct msm_error *error);

/**
 * Writes twice each point.
 */
msm_status msm_points_double(msm_group group,
                             struct msm_points points,
                             struct msm_output out,
                             const struct msm_options *options,
                             struct msm_error *error);

/**
 * Writes scalars[i] times the point, for each i. `point` has one point.
 * This call and the next five take any group but MSM_ECGFP5.
 */
msm_status msm_batch_mul(msm_group group,
                         struct msm_points point,
                         struct msm_scalars scalars,
                         struct msm_output out,
                         const struct msm_options *options,
                         struct msm_error *error);

/**
 * Writes scalars[i] times points[i], for each i. The counts must be equal.
 */
msm_status msm_mul_each(msm_group group,
                        struct msm_points points,
                        struct msm_scalars scalars,
                        struct msm_output out,
                        const struct msm_options *options,
                        struct msm_error *error);

/**
 * Writes the scalar times points[i], for each i. `scalar` has one scalar.
 */
msm_status msm_mul_all(msm_group group,
                       struct msm_points points,
                       struct msm_scalars scalar,
                       struct msm_output out,
                       const struct msm_options *options,
                       struct msm_error *error);

/**
 * Writes low[i] plus the scalar times high[i], for each i. The counts must be equal, and `scalar` has one scalar.
 */
msm_status msm_fold(msm_group group,
                    struct msm_points low,
                    struct msm_points high,
                    struct msm_scalars scalar,
                    struct msm_output out,
                    const struct msm_options *options,
                    struct msm_error *error);

/**
 * Writes, for each k, the sum of (offset * root^k)^j times points[j]. The count is a power of two.
 * `domain` has the root of unity, whose order is that count, and may have the offset after it, which is otherwise 1.
 * The points must be in the subgroup, so they are tested for it unless they are MSM_CHECK_TRUSTED.
 */
msm_status msm_points_fft(msm_group group,
                          struct msm_points points,
                          struct msm_scalars domain,
                          struct msm_output out,
                          const struct msm_options *options,
                          struct msm_error *error);

/**
 * The inverse of msm_points_fft with the same domain. It turns a reference string to Lagrange form.
 */
msm_status msm_points_ifft(msm_group group,
                           struct msm_points points,
                           struct msm_scalars domain,
                           struct msm_output out,
                           const struct msm_options *options,
                           struct msm_error *error);

/**
 * Writes a[i] times b[i] for `count` packed elements. `out` has room for `out_size` bytes.
 */
msm_status msm_field_mul(msm_field field,
                         msm_scalar_format format,
                         const void *a,
                         const void *b,
                         size_t count,
                         void *out,
                         size_t out_size,
                         struct msm_error *error);

/**
 * Writes the square of each of `count` packed elements.
 */
msm_status msm_field_square(msm_field field,
                            msm_scalar_format format,
                            const void *a,
                            size_t count,
                            void *out,
                            size_t out_size,
                            struct msm_error *error);

/**
 * Writes the inverse of each of `count` packed elements. The inverse of zero is zero.
 */
msm_status msm_field_invert(msm_field field,
                            msm_scalar_format format,
                            const void *a,
                            size_t count,
                            void *out,
                            size_t out_size,
                            struct msm_error *error);

/**
 * Transforms `count` vectors of a prime field in place. They lie back to back, each with `transform.size` packed
 * elements. Unless `values` is aligned to 8 bytes, the call works in a copy.
 */
msm_status msm_fft(msm_field field,
                   struct msm_transform transform,
                   void *values,
                   size_t count,
                   const struct msm_options *options,
                   struct msm_error *error);

/**
 * Makes empty scratch memory. It grows to the largest call that it serves.
 */
msm_status msm_scratch_new(struct msm_scratch **scratch, struct msm_error *error);

/**
 * Frees scratch memory. NULL is allowed.
 */
void msm_scratch_free(struct msm_scratch *scratch);

/**
 * The back end that calls use by default, as a static string: "ifma", "float", "asm" or "portable".
 */
const char *msm_backend_name(void);

/**
 * Writes the public key of a secret key, which is a little-endian integer from 1 to below the group's order.
 */
msm_status msm_ecgfp5_public_key(const uint8_t secret_key[40], uint8_t public_key[40], struct msm_error *error);

/**
 * Lighter's Poseidon2 hash of text, such as an authentication token. Each 8 bytes are a little-endian element below
 * 2^64 - 2^32 + 1, as they are in any text, and the last is filled with zeros. The length is not hashed, so a text that
 * would hash like a shorter one gives MSM_ERROR_PADDING: one that ends in a zero byte, or was crafted to that end.
 */
msm_status msm_ecgfp5_hash(const void *data, size_t size, uint8_t hash[40], struct msm_error *error);

/**
 * Lighter's Poseidon2 hash of the fields of a transaction, each below 2^64 - 2^32 + 1. The count is not hashed, and
 * lists of different lengths can collide, so the fields must determine it, as the type of a transaction does.
 */
msm_status msm_ecgfp5_hash_fields(const uint64_t *fields, size_t count, uint8_t hash[40], struct msm_error *error);

/**
 * Signs a message. The nonce is a hash of the key, the message and `randomness`, which is 32 bytes or NULL.
 */
msm_status msm_ecgfp5_sign(msm_scheme scheme,
                           const uint8_t secret_key[40],
                           const void *message,
                           size_t message_size,
                           const uint8_t *randomness,
                           uint8_t signature[80],
                           struct msm_error *error);

/**
 * Returns MSM_OK if all of `count` signatures are valid, and otherwise the failure of the first that is not. Many at
 * once are several times faster each. `verdicts` is NULL, or gets the status of each signature, whether or not all are
 * valid.
 */
msm_status msm_ecgfp5_verify(msm_scheme scheme,
                             const struct msm_signed *signatures,
                             size_t count,
                             msm_status *verdicts,
                             const struct msm_options *options,
                             struct msm_error *error);

/**
 * What a status means, as a static string. Never NULL.
 */
const char *msm_status_message(msm_status status);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* MSM_H */
