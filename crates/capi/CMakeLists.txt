# Builds the C library with cargo, and installs it with its header and its CMake and pkg-config files:
#
#     cmake -S crates/capi -B build && cmake --build build && cmake --install build --prefix DIR
cmake_minimum_required(VERSION 3.18)

file(STRINGS include/recomp.h version REGEX "^#define RECOMP_VERSION_(MAJOR|MINOR|PATCH) ")
string(REGEX MATCHALL "[0-9]+" version "${version}")
list(JOIN version . version)
project(recomp VERSION ${version} LANGUAGES C)

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

find_program(CARGO cargo HINTS "$ENV{HOME}/.cargo/bin" "$ENV{USERPROFILE}/.cargo/bin" REQUIRED)
set(RECOMP_CARGO_PROFILE release CACHE STRING "The cargo profile: release or dev")
set(RECOMP_CARGO_TARGET_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where cargo builds")
set(RECOMP_CARGO_ARGUMENTS "" CACHE STRING "A list of more arguments for cargo build, such as --offline")

string(REGEX REPLACE "^dev$" debug built "${RECOMP_CARGO_PROFILE}")
set(built "${RECOMP_CARGO_TARGET_DIR}/${built}")
set(static_library ${CMAKE_STATIC_LIBRARY_PREFIX}recomp_c${CMAKE_STATIC_LIBRARY_SUFFIX})

# What Rust's standard library needs, where it is linked statically.
if(WIN32)
    set(system_libraries ws2_32 userenv ntdll bcrypt)
elseif(APPLE)
    set(system_libraries iconv)
else()
    set(system_libraries pthread dl m)
endif()

add_custom_target(cargo ALL USES_TERMINAL VERBATIM
    COMMAND "${CARGO}" build --manifest-path "${PROJECT_SOURCE_DIR}/Cargo.toml"
        --profile ${RECOMP_CARGO_PROFILE} --target-dir "${RECOMP_CARGO_TARGET_DIR}" ${RECOMP_CARGO_ARGUMENTS})

if(WIN32)
    set(shared_folder ${CMAKE_INSTALL_BINDIR})
    set(shared_library recomp_c.dll)
    if(MSVC)
        set(import_library recomp_c.dll.lib)
    else()
        set(import_library librecomp_c.dll.a)
    endif()
    install(FILES "${built}/${import_library}" TYPE LIB)
else()
    set(shared_folder ${CMAKE_INSTALL_LIBDIR})
    set(shared_library librecomp_c${CMAKE_SHARED_LIBRARY_SUFFIX})
endif()
install(PROGRAMS "${built}/${shared_library}" DESTINATION ${shared_folder})
install(FILES "${built}/${static_library}" TYPE LIB)
install(FILES include/recomp.h TYPE INCLUDE)
install(FILES csharp/Recomp.cs DESTINATION ${CMAKE_INSTALL_DATADIR}/recomp)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})

# Both descriptions find the prefix from their own place, so an installation can be moved.
set(cmake_folder ${CMAKE_INSTALL_LIBDIR}/cmake/recomp)
configure_package_config_file(cmake/recompConfig.cmake.in recompConfig.cmake INSTALL_DESTINATION ${cmake_folder}
    PATH_VARS CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR shared_folder)
write_basic_package_version_file(recompConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES "${PROJECT_BINARY_DIR}/recompConfig.cmake" "${PROJECT_BINARY_DIR}/recompConfigVersion.cmake"
    DESTINATION ${cmake_folder})

file(RELATIVE_PATH pc_to_include "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
list(JOIN system_libraries " -l" pc_libraries)
configure_file(cmake/recomp.pc.in recomp.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/recomp.pc" DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
