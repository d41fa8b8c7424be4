#pragma once

#if defined(__SSE2__) || defined(_M_X64)
#include <xmmintrin.h>
#endif

namespace lehr {

/// While it lives, this thread takes denormal floats as 0, as the kernels do. Decayed weights and the squares of
/// vanishing gradients end up there, and x86 processors are up to a hundred times slower on them.
class FlushDenormals {
public:
#if defined(__SSE2__) || defined(_M_X64)
    FlushDenormals() { _mm_setcsr(m_saved | 0x8040U); }
    ~FlushDenormals() { _mm_setcsr(m_saved); }

private:
    unsigned m_saved = _mm_getcsr();
#endif
};

} // namespace lehr
