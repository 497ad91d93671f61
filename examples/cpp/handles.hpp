// Turns recomp's handles into owners, and its errors into exceptions.
#pragma once

#include <recomp.h>

#include <memory>
#include <stdexcept>
#include <string>

template <class T> using Owned = std::unique_ptr<T, void (*)(T *)>;

inline void check(RecompStatus status) {
    if (status != RECOMP_OK) throw std::runtime_error(recomp_status_message(status));
}

// Calls a function whose last argument is the error, and throws that.
template <class Function, class... Arguments> void call(Function function, Arguments... arguments) {
    RecompError *raw = nullptr;
    function(arguments..., &raw);
    if (const Owned<RecompError> error{raw, recomp_error_destroy}) {
        throw std::runtime_error(std::string(recomp_error_message(raw)) + "\n" + recomp_error_listing(raw));
    }
}

// The same for one that makes a handle.
template <class T, class Function, class... Arguments>
Owned<T> make(void (*destroy)(T *), Function function, Arguments... arguments) {
    T *handle = nullptr;
    call(function, arguments..., &handle);
    return {handle, destroy};
}

// And for one that makes a handle but has no more to say than its status.
template <class T, class Function, class... Arguments>
Owned<T> make_plain(void (*destroy)(T *), Function function, Arguments... arguments) {
    T *handle = nullptr;
    check(function(arguments..., &handle));
    return {handle, destroy};
}

template <class T> T sized() {
    T value{};
    value.size = sizeof value;
    return value;
}
