/* The G1 and G2 MSM precompiles of EIP-2537.
 *
 *     cc eip2537.c $(pkg-config --cflags --libs msm) -o eip2537
 *     ./eip2537 g1 < inputs
 *
 * Each line of the input is one call in hex. Each line of the output is its result in hex, or "error: " and the reason.
 * Blank lines are skipped, and "0x" is the empty call. The exit status is 1 if any call gave an error. */
#define _POSIX_C_SOURCE 200809L

#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <msm.h>

enum { G1_SIZE = 128, G2_SIZE = 256, SCALAR_SIZE = 32 };

/* Cuts off a byte-order mark and the white space at both ends. */
static char *trim(char *text, size_t *length) {
    const char *end = text + *length;
    if (strncmp(text, "\xef\xbb\xbf", 3) == 0)
        text += 3;
    while (text < end && isspace((unsigned char)*text))
        text++;
    while (text < end && isspace((unsigned char)end[-1]))
        end--;
    *length = (size_t)(end - text);
    return text;
}

/* Turns hex, with or without "0x", into bytes in place. Returns whether it is hex. */
static bool decode_hex(char *text, size_t *length) {
    const char *digit = text, *end = text + *length;
    if (end - digit >= 2 && digit[0] == '0' && tolower((unsigned char)digit[1]) == 'x')
        digit += 2;
    for (*length = 0; end - digit >= 2; digit += 2) {
        const char pair[] = {digit[0], digit[1], '\0'};
        if (!isxdigit((unsigned char)pair[0]) || !isxdigit((unsigned char)pair[1]))
            return false;
        ((unsigned char *)text)[(*length)++] = (unsigned char)strtoul(pair, NULL, 16);
    }
    return digit == end;
}

/* Prints the result of a call in hex, or its error. Returns whether it has a result. */
static bool run_precompile(msm_group group, size_t point_size, char *input, size_t length) {
    if (!decode_hex(input, &length)) {
        puts("error: the input is not whole bytes in hex");
        return false;
    }
    const size_t stride = point_size + SCALAR_SIZE, count = length / stride;
    if (length == 0 || length % stride != 0) {
        printf("error: the length is %zu bytes, which is not a positive multiple of %zu\n", length, stride);
        return false;
    }
    /* Points and scalars alternate, and the library reads them where they are. It checks each point by default. */
    const msm_points points = {.data = input, .count = count, .stride = stride, .format = MSM_POINTS_ETHEREUM};
    const msm_scalars scalars = {
        .data = input + point_size, .count = count, .stride = stride, .format = MSM_SCALARS_BIG_ENDIAN_REDUCED};
    unsigned char sum[G2_SIZE];
    const msm_output out = {.data = sum, .size = sizeof sum, .format = MSM_POINTS_ETHEREUM};
    msm_error error;
    if (msm_compute(group, points, scalars, out, NULL, &error) != MSM_OK) {
        printf("error: %s\n", error.message);
        return false;
    }
    for (size_t i = 0; i < point_size; i++)
        printf("%02x", sum[i]);
    putchar('\n');
    return true;
}

int main(int argc, char **argv) {
    if (argc != 2 || (strcmp(argv[1], "g1") != 0 && strcmp(argv[1], "g2") != 0)) {
        fputs("usage: eip2537 g1|g2 < inputs\n", stderr);
        return 2;
    }
    const bool is_g1 = strcmp(argv[1], "g1") == 0;
    bool all_succeeded = true;
    char *line = NULL;
    size_t capacity = 0;
    for (ssize_t line_length; (line_length = getline(&line, &capacity, stdin)) >= 0;) {
        size_t length = (size_t)line_length;
        char *call = trim(line, &length);
        if (length > 0)
            all_succeeded &=
                run_precompile(is_g1 ? MSM_BLS12_381_G1 : MSM_BLS12_381_G2, is_g1 ? G1_SIZE : G2_SIZE, call, length);
        fflush(stdout);
    }
    free(line);
    if (!feof(stdin) || ferror(stdout)) {
        perror("eip2537");
        return 1;
    }
    return all_succeeded ? 0 : 1;
}
