# Two components: "library" for find_package(Lehr), and "programs", which is what the .deb holds.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/Lehr)

function(lehr_install_library name)
    set_target_properties(lehr_${name} PROPERTIES EXPORT_NAME ${name})
    install(TARGETS lehr_${name} EXPORT lehr-${name} COMPONENT library INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(EXPORT lehr-${name} NAMESPACE lehr:: DESTINATION ${package_dir} COMPONENT library)
    list(TRANSFORM ARGN PREPEND core/include/lehr/)
    install(FILES ${ARGN} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/lehr COMPONENT library)
endfunction()

lehr_install_library(core error.h lehr.h scores.h warning.h)
write_basic_package_version_file(LehrConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/LehrConfig.cmake ${PROJECT_BINARY_DIR}/LehrConfigVersion.cmake DESTINATION ${package_dir}
        COMPONENT library)
if(NOT LEHR_WITH_QT)
    return()
endif()
lehr_install_library(io io.h)

install(TARGETS lehr lehr-cli COMPONENT programs)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/lehr COMPONENT programs PATTERN *.sh EXCLUDE)
install(FILES README.md CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/lehr COMPONENT programs)
install(FILES resources/examples/README.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/lehr RENAME example-credits.md
        COMPONENT programs)
if(NOT LINUX)
    return()
endif()

install(FILES resources/linux/copyright DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/lehr COMPONENT programs)
# These libraries are only headers, so their code is in the programs and their notices must go with them.
foreach(package libeigen3-dev libboost1.74-dev libcli11-dev libfast-float-dev libnanoflann-dev
                nlohmann-json3-dev opencl-clhpp-headers)
    install(FILES /usr/share/doc/${package}/copyright DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/lehr/notices
            RENAME ${package} COMPONENT programs OPTIONAL)
endforeach()
install(FILES resources/linux/lehr.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications COMPONENT programs)
install(FILES resources/linux/lehr.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages COMPONENT programs)
install(FILES resources/lehr.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps COMPONENT programs)
foreach(page lehr.1 lehr-cli.1)
    set(source ${PROJECT_SOURCE_DIR}/resources/linux/${page})
    file(ARCHIVE_CREATE OUTPUT ${PROJECT_BINARY_DIR}/${page}.gz PATHS ${source} FORMAT raw COMPRESSION GZip)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
    install(FILES ${PROJECT_BINARY_DIR}/${page}.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT programs)
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} Lehr programs /)
set(CPACK_PACKAGE_NAME lehr)
set(CPACK_PACKAGE_CONTACT "The Lehr maintainers")
set(CPACK_PACKAGE_DESCRIPTION "Lehr fits a network to a CSV file, on graphics cards and processors, and exports
it as C, Python, ONNX or a formula. It has a window and a command line.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What dpkg-shlibdeps cannot see: Qt loads its plugins at run time, and Lehr calls OpenBLAS from several threads.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, libopenblas0-pthread")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "pocl-opencl-icd | opencl-icd, fonts-inter")
include(CPack)
