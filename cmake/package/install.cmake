# The library and its headers, with files for find_package and pkg-config. The prefix may be moved.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/saber)

install(TARGETS saber EXPORT saber INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/saber TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)

install(EXPORT saber NAMESPACE saber:: FILE saberConfig.cmake DESTINATION ${package_dir})
# Every release serves the programs written against an earlier one.
write_basic_package_version_file(saberConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/saberConfigVersion.cmake DESTINATION ${package_dir})

file(RELATIVE_PATH lib_to_include ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(${CMAKE_CURRENT_LIST_DIR}/saber.pc.in saber.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/saber.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
