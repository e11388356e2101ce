# find_package(msm) gives the shared library msm::msm and the static library msm::static.
if(NOT TARGET msm::msm)
    get_filename_component(_msm_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
    add_library(msm::msm SHARED IMPORTED)
    add_library(msm::static STATIC IMPORTED)
    set_target_properties(msm::msm msm::static PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${_msm_prefix}/include")
    set_target_properties(msm::msm PROPERTIES
        IMPORTED_LOCATION "${_msm_prefix}/lib/libmsm.so"
        IMPORTED_SONAME libmsm.so)
    set_target_properties(msm::static PROPERTIES
        IMPORTED_LOCATION "${_msm_prefix}/lib/libmsm.a"
        INTERFACE_LINK_LIBRARIES "pthread;${CMAKE_DL_LIBS};m")
    unset(_msm_prefix)
endif()
