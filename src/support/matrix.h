#pragma once

#include <cstdlib>

// Armadillo without R's headers, and silent, so that it can run on any thread.
#define ARMA_32BIT_WORD
#define ARMA_DONT_USE_WRAPPER
#define ARMA_DONT_PRINT_EXCEPTIONS
#define ARMA_WARN_LEVEL 0

// Its own aligned allocation takes longer than most sums on such small tables.
#define ARMA_ALIEN_MEM_ALLOC_FUNCTION std::malloc
#define ARMA_ALIEN_MEM_FREE_FUNCTION std::free

#include <armadillo>
