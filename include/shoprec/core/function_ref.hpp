#pragma once

#include <type_traits>

namespace shoprec::detail {

template <class Signature>
class FunctionRef;

/// Borrows a callable for the length of a call. Each kind of callable costs the host one small
/// function to compile, where a std::function costs more than a dozen.
template <class Result, class... Arguments>
class FunctionRef<Result(Arguments...)> {
 public:
  template <class Callable>
    requires std::is_class_v<Callable>
  // NOLINTNEXTLINE(*-explicit-*): it stands for the callable.
  FunctionRef(const Callable& callable) : callable_(&callable), call_(&call<Callable>) {}

  Result operator()(Arguments... arguments) const { return call_(callable_, arguments...); }

 private:
  template <class Callable>
  static Result call(const void* callable, Arguments... arguments) {
    return (*static_cast<const Callable*>(callable))(arguments...);
  }

  const void* callable_;
  Result (*call_)(const void*, Arguments...);
};

}  // namespace shoprec::detail
