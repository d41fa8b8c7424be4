lehr_add_sources(lehr_core descent.cpp batch_job.cpp host_batch_engine.cpp matrix_engine.cpp matrix_layout.cpp
                 matrix_source.cpp)

set(kernels head layers tile)
list(TRANSFORM kernels REPLACE ".+" "${PROJECT_SOURCE_DIR}/kernels/matrix_\\0.cl")
lehr_embed(lehr_core ${kernels})
