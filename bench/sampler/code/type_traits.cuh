/* Stands in for <cuda/std/type_traits>, of which cuRAND uses only these two. The real one would take three
 * quarters of a compilation, in the stage of NVRTC that runs on one thread at a time. */
#pragma once

namespace cuda::std {
template <bool Condition, class Type = void> struct enable_if {};
template <class Type> struct enable_if<true, Type> { typedef Type type; };

template <class First, class Second> struct is_same { static constexpr bool value = false; };
template <class Type> struct is_same<Type, Type> { static constexpr bool value = true; };
} // namespace cuda::std
