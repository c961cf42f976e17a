//! Runs hot code with the bit instructions that this processor has.
//!
//! A default x86-64 build may not even count bits in one instruction. Only code inlined into the
//! closure benefits, which is why kernels mark their hot methods `#[inline(always)]`.

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub fn tuned<R, F: FnOnce() -> R>(work: F) -> R {
    work()
}
