// The board around the circuit. It keeps a job's points, streams them once for each window, and counts cycles.
//
// It first writes the window width to standard output, and then answers jobs from standard input until that ends.
// host/src/simulator.rs is the other side. All numbers are little-endian.

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <random>
#include <vector>

#include "Vcyclone_msm.h"
#include "Vcyclone_msm_cyclone_msm.h"

namespace {

using Point = std::array<uint32_t, 36>;
using Sum = std::array<uint32_t, 48>;

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__);

constexpr uint32_t WINDOW_BITS = Vcyclone_msm_cyclone_msm::WINDOW_BITS;
// Far longer than an aggregation or a stall.
constexpr uint64_t PATIENCE = (uint64_t{4} << WINDOW_BITS) + 1'000'000;

// Followed by `terms` points, and by `terms` digits for each window.
struct Job {
    uint64_t terms, windows;
    uint64_t point_stall, digit_stall, result_stall;
};

// One for each window.
struct Answer {
    uint64_t accumulation_cycles, aggregation_cycles, had_bad_digit;
    Sum sum;
};

[[noreturn]] void fail(const char *reason) {
    std::cerr << "simulator: " << reason << '\n';
    std::exit(EXIT_FAILURE);
}

template <typename T> bool receive(T *items, size_t count) {
    return static_cast<bool>(std::cin.read(reinterpret_cast<char *>(items), count * sizeof(T)));
}

template <typename T> void send(const T *items, size_t count) {
    std::cout.write(reinterpret_cast<const char *>(items), count * sizeof(T)).flush();
}

// Holds up half of a port's beats, each for 1 to `longest` cycles.
class Stall {
  public:
    Stall(uint64_t longest, std::mt19937 &random) : longest(longest), random(random) { after_beat(); }

    void after_beat() { left = longest > 0 && random() % 2 ? 1 + random() % longest : 0; }

    // To be called once in each cycle.
    bool is_over() {
        if (left == 0)
            return true;
        left--;
        return false;
    }

  private:
    uint64_t longest, left = 0;
    std::mt19937 &random;
};

class Board {
  public:
    explicit Board(VerilatedContext &context) : circuit(&context) {
        circuit.point_tvalid = circuit.digit_tvalid = circuit.result_tready = 0;
        circuit.aresetn = 0;
        tick();
        circuit.aresetn = 1;
        while (circuit.starting)
            tick();
    }

    std::vector<Answer> run(const Job &job, const std::vector<Point> &points, const std::vector<uint32_t> &digits) {
        Stall point_stall(job.point_stall, random), digit_stall(job.digit_stall, random);
        Stall result_stall(job.result_stall, random);
        std::vector<Answer> answers(job.windows);
        size_t next_point = 0, next_digit = 0, next_result = 0, working_on = 0;
        bool result_waits = false;

        for (uint64_t quiet = 0; next_result < job.windows; quiet++) {
            if (quiet > PATIENCE + job.point_stall + job.digit_stall + job.result_stall)
                fail("the circuit hangs");

            // A port that is not valid carries noise.
            circuit.point_tvalid = point_stall.is_over() && next_point < digits.size();
            for (size_t i = 0; i < Point().size(); i++)
                circuit.point_tdata[i] = circuit.point_tvalid ? points[next_point % job.terms][i] : random();
            circuit.digit_tvalid = digit_stall.is_over() && next_digit < digits.size();
            circuit.digit_tdata = circuit.digit_tvalid ? digits[next_digit] : random();
            circuit.digit_tlast = circuit.digit_tvalid ? (next_digit + 1) % job.terms == 0 : random() % 2;
            circuit.result_tready = result_stall.is_over();

            watch_result(answers[next_result], result_waits);
            result_waits = circuit.result_tvalid && !circuit.result_tready;

            // The circuit's outputs come from registers, so they hold for this cycle whatever its inputs are.
            const auto count_beat = [&](bool is_beat, size_t &next, Stall &stall) {
                if (is_beat) {
                    next++;
                    stall.after_beat();
                    quiet = 0;
                }
            };
            count_beat(circuit.point_tvalid && circuit.point_tready, next_point, point_stall);
            count_beat(circuit.digit_tvalid && circuit.digit_tready, next_digit, digit_stall);
            count_beat(circuit.result_tvalid && circuit.result_tready, next_result, result_stall);

            const bool was_aggregating = circuit.aggregating;
            Answer &answer = answers[working_on];
            (was_aggregating ? answer.aggregation_cycles : answer.accumulation_cycles)++;
            tick();
            if (was_aggregating && !circuit.aggregating && working_on + 1 < job.windows)
                working_on++;
        }
        if (next_point != digits.size() || next_digit != digits.size() || circuit.result_tvalid)
            fail("the circuit gave more results than it took windows");
        return answers;
    }

  private:
    void tick() {
        circuit.aclk = 0;
        circuit.eval();
        circuit.aclk = 1;
        circuit.eval();
    }

    // AXI4-Stream lets no beat change or vanish while it waits.
    void watch_result(Answer &answer, bool has_waited) {
        Sum sum;
        std::copy_n(circuit.result_tdata.data(), sum.size(), sum.begin());
        if (has_waited && (!circuit.result_tvalid || sum != answer.sum || circuit.result_tuser != answer.had_bad_digit))
            fail("a result changed before it was taken");
        answer.sum = sum;
        answer.had_bad_digit = circuit.result_tuser;
    }

    Vcyclone_msm circuit;
    std::mt19937 random;
};

} // namespace

int main() {
    // Registers and memories start as noise, so that a missing reset shows.
    VerilatedContext context;
    context.randReset(2);
    context.randSeed(1);
    Board board(context);

    send(&WINDOW_BITS, 1);
    for (Job job; receive(&job, 1);) {
        std::vector<Point> points(job.terms);
        std::vector<uint32_t> digits(job.terms * job.windows);
        if (!receive(points.data(), points.size()) || !receive(digits.data(), digits.size()))
            fail("a job ends too soon");
        const std::vector<Answer> answers = board.run(job, points, digits);
        send(answers.data(), answers.size());
    }
}
