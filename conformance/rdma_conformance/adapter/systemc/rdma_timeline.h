// Keeps the suite's clock and the kernel's together: kernel time = epoch + suite time, in nanoseconds.
//
// The suite's clock moves only in `advance`, but an adapter's function may wait. The kernel is then ahead. What the
// model does meanwhile is held until the suite has caught up, and a frame that the suite delivers meanwhile goes in
// late. So the model can seem slower than it is, but never faster. Until a vector's first stimulus or output the
// epoch moves instead, so that setting a vector up costs nothing.
#ifndef RDMA_TIMELINE_H
#define RDMA_TIMELINE_H

#include <algorithm>
#include <cstdint>
#include <functional>
#include <map>
#include <systemc>

namespace rdma {

class timeline {
   public:
    using output = std::function<void(uint64_t suite_time)>;

    uint64_t epoch = 0;
    uint64_t now = 0;  // The suite's time.

    static uint64_t kernel_ns(const sc_core::sc_time &delay = sc_core::SC_ZERO_TIME) {
        return (sc_core::sc_time_stamp() + delay).value() / ticks_in_a_ns();
    }

    void hold(uint64_t at, output emit) {
        held_.emplace(at, std::move(emit));
        has_started_ = true;
        has_output_.notify(sc_core::SC_ZERO_TIME);
    }

    void begin_vector() {
        sc_core::wait(time_until(kernel_ns() + 1));
        held_.clear();
        now = 0;
        has_started_ = false;
        epoch = kernel_ns();
    }

    // From here on the epoch is fixed.
    void start() { has_started_ = true; }

    // Call after each operation. Returns whether the epoch has moved.
    bool skip_set_up_time() {
        if (has_started_ || epoch == kernel_ns()) return false;
        epoch = kernel_ns();
        return true;
    }

    // Run until that time of the suite's, or until the first output, and emit all output up to there.
    void advance(uint64_t until) {
        if (until > 0) start();
        finish_this_instant();
        while (kernel_ns() < stop_time(until)) {
            sc_core::wait(time_until(stop_time(until)), has_output_);
            finish_this_instant();
        }
        now = stop_time(until) - epoch;
        for (auto first = held_.begin(); first != held_.end() && first->first <= epoch + now;) {
            first->second(first->first - epoch);
            first = held_.erase(first);
        }
    }

   private:
    static uint64_t ticks_in_a_ns() { return sc_core::sc_time(1, sc_core::SC_NS).value(); }

    static sc_core::sc_time time_until(uint64_t ns) {
        return sc_core::sc_time::from_value(ns * ticks_in_a_ns()) - sc_core::sc_time_stamp();
    }

    static void finish_this_instant() {
        while (sc_core::sc_pending_activity_at_current_time()) sc_core::wait(sc_core::SC_ZERO_TIME);
    }

    uint64_t stop_time(uint64_t until) const {
        return held_.empty() ? epoch + until : std::min(epoch + until, held_.begin()->first);
    }

    bool has_started_ = false;
    std::multimap<uint64_t, output> held_;
    sc_core::sc_event has_output_;
};

}  // namespace rdma

#endif
