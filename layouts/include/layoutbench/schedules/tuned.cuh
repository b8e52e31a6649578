#pragma once

// Every tuned schedule, in namespace layoutbench::tuned. patterns.hpp states their contracts.
#include <layoutbench/schedules/for_each.cuh>
#include <layoutbench/schedules/for_rows.cuh>
#include <layoutbench/schedules/rectangular.cuh>
#include <layoutbench/schedules/reduce_rows.cuh>

namespace layoutbench::tuned {

// Memory sets the pace of random reads: several to a thread gain nothing over one.
using textbook::for_indices;

}  // namespace layoutbench::tuned
