#pragma once

#include "estimate/question.h"

namespace storedinfo {

// Two smooth series hold few independent values, and so seem to share information. Rotating the
// source within its sessions keeps that part alone. This is the estimate less its mean over
// rotations, with a standard error that is at least their spread.
Estimate cross_information(const Question& question, Workers& workers);

}  // namespace storedinfo
