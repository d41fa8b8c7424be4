find_package(OpenCL REQUIRED)
find_package(PkgConfig REQUIRED)
# Eigen is compiled for the oldest processor of its kind. OpenBLAS chooses its matrix kernels when the program starts.
pkg_check_modules(OpenBLAS REQUIRED IMPORTED_TARGET GLOBAL openblas)

add_library(lehr_opencl INTERFACE)
target_link_libraries(lehr_opencl INTERFACE OpenCL::OpenCL)
target_compile_definitions(lehr_opencl INTERFACE CL_HPP_ENABLE_EXCEPTIONS CL_HPP_MINIMUM_OPENCL_VERSION=120
                                                 CL_HPP_TARGET_OPENCL_VERSION=120)
target_link_libraries(lehr_core PRIVATE $<BUILD_INTERFACE:lehr_opencl> OpenCL::OpenCL PkgConfig::OpenBLAS)
target_compile_definitions(lehr_core PRIVATE EIGEN_USE_BLAS)

lehr_add_sources(lehr_core device_pool.cpp background.cpp balancer.cpp blind_moves.cpp candidate_search.cpp file_cache.cpp
                 hardware.cpp pool_member.cpp population.cpp problem.cpp warm_up.cpp weight_layout.cpp worker_threads.cpp)
lehr_add_sources(lehr_core opencl/opencl_engine.cpp opencl/kernel_shape.cpp opencl/kernel_source.cpp
                 opencl/opencl_device.cpp opencl/program_cache.cpp opencl/recent_programs.cpp opencl/command_stream.cpp
                 opencl/native_check.cpp opencl/program_choice.cpp opencl/tape_code.cpp device_list.cpp engine_factory.cpp)
lehr_add_sources(lehr_core host/host_engine.cpp host/batch_pass.cpp host/block_activation.cpp host/block_loss.cpp
                 host/blas_setup.cpp host/blind_chain.cpp host/noise_fit.cpp host/free_run.cpp)
lehr_add_sources(lehr_core quench/quencher.cpp quench/eigenbases.cpp quench/host_quench.cpp quench/quench_tables.cpp
                 quench/opencl_quench.cpp)
lehr_add_sources(lehr_core host/wide_loops.cpp)
if(NOT MSVC) # Its loops vectorise only so.
    set_source_files_properties(host/wide_loops.cpp TARGET_DIRECTORY lehr_core
                                PROPERTIES COMPILE_OPTIONS "-O3;-fopenmp-simd;-fno-math-errno;-fno-trapping-math;-ffp-contract=fast")
endif()
find_package(nanoflann REQUIRED)
target_link_libraries(lehr_core PRIVATE $<BUILD_INTERFACE:nanoflann::nanoflann>)
lehr_add_sources(lehr_core predictor.cpp apply_model.cpp network_outputs.cpp scoring.cpp nearest_row.cpp row_batch.cpp host/host_runner.cpp
                 opencl/opencl_runner.cpp rbm/rbm_engine.cpp)

set(kernels blind blind_layer chains classic dense_solve guided interpreter layer input_stage loss native network operations predict
    quench random rbm tile)
list(TRANSFORM kernels REPLACE ".+" "${PROJECT_SOURCE_DIR}/kernels/\\0.cl")
lehr_embed(lehr_core ${kernels})

add_subdirectory(batch)
