# The program, the RTL, the package for find_package(weft), and a .deb of them all. Each layer
# installs its own library and headers.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/weft)
# SystemC is often outside the system's folders.
set_target_properties(weft PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS weft EXPORT weft)
install(DIRECTORY rtl DESTINATION ${CMAKE_INSTALL_DATADIR}/weft PATTERN formal EXCLUDE)
install(DIRECTORY docs examples DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES README.md CHANGELOG.md LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(EXPORT weft NAMESPACE weft:: FILE weft-targets.cmake DESTINATION ${package_folder})
configure_package_config_file(cmake/weft-config.cmake.in weft-config.cmake
  INSTALL_DESTINATION ${package_folder} PATH_VARS CMAKE_INSTALL_DATADIR)
write_basic_package_version_file(weft-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/weft-config.cmake ${PROJECT_BINARY_DIR}/weft-config-version.cmake
              cmake/weft_suite.cmake cmake/weft_systemc.cmake
  DESTINATION ${package_folder})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Weft project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION electronics)
# The libraries are static, so what links to them needs all that they were built with.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++, verilator, pkg-config, libsystemc-dev, \
libboost-context-dev, libboost-filesystem-dev, libboost-iostreams-dev, libfmt-dev, libhwy-dev, \
libmetis-dev, libtomlplusplus-dev, nlohmann-json3-dev")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "cmake, gtkwave, yosys")
include(CPack)
