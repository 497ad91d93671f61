cmake_minimum_required(VERSION 3.18)
project(emulator LANGUAGES CXX)

find_package(recomp 0.2 REQUIRED)
find_package(Threads REQUIRED)
find_package(Vulkan REQUIRED)

add_executable(emulator emulator.cpp)
target_compile_features(emulator PRIVATE cxx_std_17)
target_link_libraries(emulator PRIVATE recomp::static Threads::Threads Vulkan::Vulkan)
