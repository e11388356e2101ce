// What a caller's process may do around the library: threads, forks, floating-point modes, small stacks and guard
// pages.
#include <cfenv>
#include <filesystem>
#include <fstream>
#include <mutex>
#include <thread>

#include <pthread.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support.hpp"

/// By default the sanitizer aborts where malloc would fail.
extern "C" const char *__asan_default_options() {
    return "allocator_may_return_null=1";
}

namespace {

/// The child has no pool yet, and a deadlock in it ends as a failure.
void in_child(const std::function<void()> &test) {
    fflush(nullptr);
    const pid_t child = fork();
    if (child == 0) {
        alarm(300);
        test();
        fflush(nullptr);
        _exit(testing::Test::HasFailure());
    }
    int status = -1;
    waitpid(child, &status, 0);
    EXPECT_EQ(status, 0);
}

void in_threads(size_t count, const std::function<void()> &test) {
    std::vector<std::thread> threads;
    while (threads.size() < count)
        threads.emplace_back(test);
    for (std::thread &thread : threads)
        thread.join();
}

ptrdiff_t running_threads() {
    return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {});
}

/// Enough work for the pool.
const Sum &large() {
    static const Sum sum(group(MSM_BN254_G1), 3000);
    return sum;
}

msm_options with_threads(size_t count) {
    msm_options options{};
    options.threads = count;
    return options;
}

/// The sums k·G on ecGFp5, which are the public keys of k.
void expect_ecgfp5_sum(size_t count, const msm_options &options) {
    const auto multiple = [](const Int &factor) {
        Bytes key(40);
        if (factor > 0) {
            EXPECT_EQ(msm_ecgfp5_public_key(little_endian(factor, 40).data(), key.data(), nullptr), MSM_OK);
        }
        return key;
    };
    Bytes points, scalars;
    Int total;
    for (size_t i = 1; i <= count; i++) {
        const Int factor = random_below(Int(1) << 290);
        points = std::move(points) + multiple(i);
        scalars = std::move(scalars) + little_endian(factor, 40);
        total += factor * i;
    }
    EXPECT_EQ(compute(MSM_ECGFP5, points_in(points, count, MSM_POINTS_ECGFP5),
                      {scalars.data(), count, 0, MSM_SCALARS_LITTLE_ENDIAN, 0}, options, MSM_POINTS_ECGFP5)
                  .value(),
              multiple(total));
}

/// A copy that ends where an unreadable page begins.
class Guarded {
    const size_t page = sysconf(_SC_PAGESIZE), length;
    uint8_t *const start;

  public:
    uint8_t *const data;

    explicit Guarded(const Bytes &bytes)
        : length((bytes.size() / page + 2) * page),
          start(static_cast<uint8_t *>(
              mmap(nullptr, length, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0))),
          data(start + length - page - bytes.size()) {
        std::copy(bytes.begin(), bytes.end(), data);
        EXPECT_EQ(mprotect(start + length - page, page, PROT_NONE), 0);
    }
    ~Guarded() { munmap(start, length); }
};

} // namespace

TEST(Process, AChildAndAGrandchildComputeAfterThreadedCalls) {
    const Sum &sum = large();
    const auto threaded_call = [&] {
        EXPECT_EQ(running_threads(), 1);
        EXPECT_EQ(sum.compute().value(), sum.expected);
        EXPECT_EQ(running_threads(), 1 + 3);
    };
    in_child([&] {
        setenv("RAYON_NUM_THREADS", "3", 1);
        threaded_call();
        in_child([&] {
            threaded_call();
            in_child(threaded_call);
        });
        EXPECT_EQ(sum.compute().value(), sum.expected);
    });
}

TEST(Process, SmallCallsAndALimitOfOneStartNoThreads) {
    const Sum &sum = large(), small = sum.part(0, 2);
    in_child([&] {
        const msm_options one = with_threads(1);
        EXPECT_EQ(small.compute().value(), small.expected);
        EXPECT_EQ(sum.compute(one, MSM_CHECK_ALL).value(), sum.expected);
        Bytes room(sum.point_bytes.size());
        const msm_output out = {room.data(), room.size(), MSM_POINTS_MONTGOMERY};
        EXPECT_EQ(msm_points_double(sum.group.id, sum.points(), out, &one, nullptr), MSM_OK);
        EXPECT_EQ(msm_field_invert(MSM_BN254_FP, MSM_SCALARS_MONTGOMERY, room.data(), 6000, room.data(), room.size(),
                                   nullptr),
                  MSM_OK);
        msm_prepared *prepared = nullptr;
        EXPECT_EQ(msm_prepared_new(sum.group.id, sum.points(), 0, &prepared, &one, nullptr), MSM_OK);
        EXPECT_EQ(msm_prepared_compute(prepared, 0, sum.scalars(), out, &one, nullptr), MSM_OK);
        EXPECT_EQ(running_threads(), 1);
    });
}

TEST(Process, ManyThreadsAndFewPoints) {
    std::vector<Sum> sums = {large()};
    for (size_t count = 1; count <= 300; count += 1 + count / 4)
        sums.emplace_back(group(MSM_BLS12_381_G1), count);
    for (const char *size : {"96", "256"})
        in_child([&] {
            setenv("RAYON_NUM_THREADS", size, 1);
            for (const Sum &sum : sums)
                for (const size_t limit : {0, 3})
                    EXPECT_EQ(sum.compute(with_threads(limit), MSM_CHECK_ALL).value(), sum.expected);
            EXPECT_EQ(running_threads(), 1 + atoi(size));
        });
}

TEST(Process, CallersThatHoldOneLock) {
    const Sum &sum = large();
    in_child([&] {
        std::mutex mutex;
        in_threads(4, [&] {
            const std::lock_guard lock(mutex);
            for (const size_t limit : {0, 1})
                EXPECT_EQ(sum.compute(with_threads(limit)).value(), sum.expected);
        });
    });
}

TEST(Process, ThreadsShareHandles) {
    const Sum &sum = large();
    msm_options options{};
    msm_prepared *prepared = nullptr;
    msm_stream *stream = nullptr;
    ASSERT_EQ(msm_scratch_new(&options.scratch, nullptr), MSM_OK);
    ASSERT_EQ(msm_prepared_new(sum.group.id, sum.points(), 0, &prepared, &options, nullptr), MSM_OK);
    ASSERT_EQ(msm_stream_new(sum.group.id, &stream, &options, nullptr), MSM_OK);
    const auto output = [&](const Call &call) { return watch(64, MSM_POINTS_MONTGOMERY, call).value(); };
    in_threads(4, [&] {
        EXPECT_EQ(sum.compute(options).value(), sum.expected);
        EXPECT_EQ(msm_stream_push(stream, sum.points(), sum.scalars(), nullptr), MSM_OK);
        const Call tabled = [&](msm_output out, msm_error *error) {
            return msm_prepared_compute(prepared, 0, sum.scalars(), out, &options, error);
        };
        EXPECT_EQ(output(tabled), sum.expected);
    });
    msm_scratch_free(options.scratch);
    const Bytes doubled = twice(sum.group.id, points_in(sum.expected, 1)).value();
    EXPECT_EQ(output([&](msm_output out, msm_error *error) { return msm_stream_finish(stream, out, error); }),
              twice(sum.group.id, points_in(doubled, 1)).value());
    msm_prepared_free(prepared);
    msm_stream_free(stream);
}

TEST(Process, AFailedAllocationIsAnError) {
    in_child([] {
        // Points at infinity that take no memory, until the library wants a copy.
        const size_t count = size_t(1) << 35, size = 64 * count;
        void *const zeros = mmap(nullptr, size, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        ASSERT_NE(zeros, MAP_FAILED);
        const msm_points points = {zeros, count, 0, MSM_POINTS_MONTGOMERY, MSM_CHECK_TRUSTED};
        const msm_output out = {zeros, size, MSM_POINTS_MONTGOMERY};
        msm_prepared *prepared = nullptr;
        EXPECT_EQ(msm_points_convert(MSM_BN254_G1, points, out, nullptr, nullptr), MSM_ERROR_MEMORY);
        EXPECT_EQ(msm_prepared_new(MSM_BN254_G1, points, 0, &prepared, nullptr, nullptr), MSM_ERROR_MEMORY);
        EXPECT_EQ(
            msm_field_square(MSM_BN254_FP, MSM_SCALARS_LITTLE_ENDIAN_REDUCED, zeros, 2 * count, zeros, size, nullptr),
            MSM_ERROR_MEMORY);
    });
}

TEST(Process, FloatingPointTrapsStayOnAndNeverFire) {
    const Sum &sum = large(), small = sum.part(0, 40), none = sum.part(0, 0);
    in_child([&] {
        // The pool starts while they are on.
        setenv("RAYON_NUM_THREADS", "3", 1);
        feclearexcept(FE_ALL_EXCEPT);
        if (feenableexcept(FE_ALL_EXCEPT) == -1)
            GTEST_SKIP() << "this CPU has no floating-point traps";
        for (const msm_options &options : each_backend()) {
            for (const Sum *each : {&sum, &small, &none}) {
                EXPECT_EQ(each->compute(options, MSM_CHECK_ALL).value(), each->expected);
                const msm_job job = {0, each->scalars()};
                msm_prepared *prepared = nullptr;
                msm_stream *stream = nullptr;
                ASSERT_EQ(msm_prepared_new(each->group.id, each->points(), 0, &prepared, &options, nullptr), MSM_OK);
                ASSERT_EQ(msm_stream_new(each->group.id, &stream, &options, nullptr), MSM_OK);
                ASSERT_EQ(msm_stream_push(stream, each->points(), job.scalars, nullptr), MSM_OK);
                const Call calls[] = {[&](msm_output out, msm_error *e) { return msm_stream_finish(stream, out, e); },
                                      [&](msm_output out, msm_error *e) {
                                          return msm_prepared_compute_batch(prepared, &job, 1, out, &options, e);
                                      }};
                for (const Call &call : calls)
                    EXPECT_EQ(watch(64, MSM_POINTS_MONTGOMERY, call).value(), each->expected);
            }
            for (const size_t count : {0, 200})
                expect_ecgfp5_sum(count, options);
        }
        EXPECT_EQ(fetestexcept(FE_ALL_EXCEPT), 0);
        EXPECT_EQ(fedisableexcept(FE_ALL_EXCEPT), FE_ALL_EXCEPT);
        EXPECT_EQ(sum.compute().value(), sum.expected);
        EXPECT_EQ(running_threads(), 1 + 3);
    });
}

TEST(Process, ACallerThatWasPinnedGetsThreadsOnAllItsCpus) {
    const Sum &sum = large();
    cpu_set_t all, one;
    ASSERT_EQ(sched_getaffinity(0, sizeof all, &all), 0);
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    // The variable makes even the pinned call start threads.
    for (const bool is_sized : {false, true})
        in_child([&] {
            if (is_sized)
                setenv("RAYON_NUM_THREADS", "2", 1);
            for (const cpu_set_t &cpus : {one, all}) {
                ASSERT_EQ(sched_setaffinity(0, sizeof cpus, &cpus), 0);
                EXPECT_EQ(sum.compute().value(), sum.expected);
            }
            int unpinned = 0;
            for (const auto &task : std::filesystem::directory_iterator("/proc/self/task")) {
                cpu_set_t cpus;
                unpinned += sched_getaffinity(std::stoi(task.path().filename()), sizeof cpus, &cpus) == 0 &&
                            CPU_EQUAL(&cpus, &all);
            }
            EXPECT_GE(unpinned, std::min(CPU_COUNT(&all), 2));
        });
}

TEST(Process, HugePageAdviceEndsWithTheMemoryThatItWasFor) {
    const auto advised_mappings = [] {
        std::ifstream file("/proc/self/smaps");
        size_t count = 0;
        for (std::string line; std::getline(file, line);)
            count += line.rfind("VmFlags:", 0) == 0 && line.find(" hg") != line.npos;
        return count;
    };
    const Sum &sum = large();
    const size_t before = advised_mappings();
    // So wide a window needs megabytes of buckets.
    msm_options options = with_method(MSM_METHOD_BUCKETS, 17);
    options.threads = 1;
    ASSERT_EQ(msm_scratch_new(&options.scratch, nullptr), MSM_OK);
    EXPECT_EQ(sum.compute(options).value(), sum.expected);
    const size_t during = advised_mappings();
    msm_scratch_free(options.scratch);
    if (during == before)
        GTEST_SKIP() << "this system takes no advice on huge pages";
    EXPECT_EQ(advised_mappings(), before);
}

TEST(Process, UnreadablePagesBetweenItems) {
    const Sum sum(group(MSM_BLS12_381_G1), 9);
    const size_t page = sysconf(_SC_PAGESIZE), stride = 2 * page, length = 9 * stride;
    const auto start =
        static_cast<uint8_t *>(mmap(nullptr, length, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
    for (size_t i = 0; i < 9; i++) {
        std::copy_n(&sum.scalar_bytes[32 * i], 32, start + i * stride);
        std::copy_n(&sum.point_bytes[96 * i], 96, start + i * stride + page - 96);
        ASSERT_EQ(mprotect(start + i * stride + page, page, PROT_NONE), 0);
    }
    const msm_scalars scalars = {start, 9, stride, MSM_SCALARS_LITTLE_ENDIAN, 0};
    for (const msm_checks checks : {MSM_CHECK_ALL, MSM_CHECK_TRUSTED})
        EXPECT_EQ(compute(sum.group.id, {start + page - 96, 9, stride, MSM_POINTS_MONTGOMERY, checks}, scalars).value(),
                  sum.expected);
    munmap(start, length);
}

TEST_P(EachGroup, AnyRoundingMode) {
    const Sum sum(g, 70);
    const Bytes compressed = convert(g.id, sum.points(), MSM_POINTS_ARKWORKS_COMPRESSED).value();
    const msm_points points = points_in(compressed, 70, MSM_POINTS_ARKWORKS_COMPRESSED);
    msm_options options{};
    options.backend = MSM_BACKEND_FLOAT;
    // The stream starts in the usual mode, and the pool in another.
    in_child([&] {
        msm_stream *stream = nullptr;
        ASSERT_EQ(msm_stream_new(g.id, &stream, &options, nullptr), MSM_OK);
        for (const int mode : {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO}) {
            ASSERT_EQ(fesetround(mode), 0);
            EXPECT_EQ(compute(g.id, points, sum.scalars(), options).value(), sum.expected) << mode;
            EXPECT_EQ(msm_stream_push(stream, sum.points(MSM_CHECK_TRUSTED), sum.scalars(), nullptr), MSM_OK);
            const Call finish = [&](msm_output out, msm_error *error) { return msm_stream_finish(stream, out, error); };
            EXPECT_EQ(watch(sum.expected.size(), MSM_POINTS_MONTGOMERY, finish).value(), sum.expected) << mode;
            EXPECT_EQ(fegetround(), mode);
        }
    });
}

TEST_P(EachGroup, AStackOf128KB) {
    const Sum sums[] = {{g, 1}, {g, 5}, {g, 100}};
    std::function<void()> test = [&] {
        for (const Sum &sum : sums)
            for (msm_options options : {with_method(MSM_METHOD_AUTO), with_method(MSM_METHOD_XYZZ)}) {
                options.threads = 1;
                const Bytes compressed =
                    convert(g.id, sum.points(MSM_CHECK_TRUSTED), MSM_POINTS_ARKWORKS_COMPRESSED).value();
                const msm_points points = points_in(compressed, sum.known.size(), MSM_POINTS_ARKWORKS_COMPRESSED);
                EXPECT_EQ(compute(g.id, points, sum.scalars(), options).value(), sum.expected);
                msm_prepared *prepared = nullptr;
                EXPECT_EQ(msm_prepared_new(g.id, sum.points(MSM_CHECK_TRUSTED), 0, &prepared, &options, nullptr),
                          MSM_OK);
                msm_prepared_free(prepared);
            }
    };
    in_child([&] {
        pthread_attr_t attributes;
        pthread_t thread;
        const auto run = [](void *test) -> void * {
            (*static_cast<std::function<void()> *>(test))();
            return nullptr;
        };
        ASSERT_EQ(pthread_attr_init(&attributes), 0);
        ASSERT_EQ(pthread_attr_setstacksize(&attributes, 128 << 10), 0);
        ASSERT_EQ(pthread_create(&thread, &attributes, run, &test), 0);
        pthread_join(thread, nullptr);
    });
}

TEST_P(EachGroup, InputThatEndsAtAnUnreadablePage) {
    for (const size_t count : {1, 19}) {
        const Sum sum(g, count);
        const Guarded scalar_bytes(sum.scalar_bytes);
        msm_scalars scalars = sum.scalars();
        scalars.data = scalar_bytes.data;
        for (const msm_point_format format :
             {MSM_POINTS_MONTGOMERY, MSM_POINTS_ARKWORKS_COMPRESSED, MSM_POINTS_ETHEREUM}) {
            const Guarded point_bytes(convert(g.id, sum.points(), format).value());
            for (const msm_checks checks : {MSM_CHECK_ALL, MSM_CHECK_TRUSTED})
                EXPECT_EQ(compute(g.id, {point_bytes.data, count, 0, format, checks}, scalars).value(), sum.expected);
        }
    }
}
